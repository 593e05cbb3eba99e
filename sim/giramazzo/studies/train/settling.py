"""A judge learns some rules in stages, until one more stage leaves its figures where they were.

Nothing here depends on a command's seed, games or threads, so what is learnt can be cached. Nor do
the seeds depend on the rules, so a change that no game meets gives the very same player.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.kernel.machine.layout import LANES
from giramazzo.kernel.result_rows import ROW_COLUMNS, WHOLE_WIN
from giramazzo.policy.definition import Policy, parameters_for, refitted
from giramazzo.policy.line_up import contestant, seated
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.build_id import build_id
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import digest_of
from giramazzo.runner.scenario import Intervention, Scenario
from giramazzo.runner.storage import user_cache
from giramazzo.settings import Rules
from giramazzo.studies.common.settings_in_play import in_play
from giramazzo.studies.train.opponents import OpponentPool
from giramazzo.studies.train.policy_gradient.courses import GAMES_A_STEP, Course, going_on
from giramazzo.studies.train.policy_gradient.side_by_side import train_all
from giramazzo.studies.train.policy_gradient.trainee import Trainee
from giramazzo.translation import _

# The steps of each stage. From the second on, a stage doubles what has been played.
STAGES = (160, 160, 320, 640, 1280)
SCREENING = (64,)
# The batches of games that show a player's figures, and what it wins against its earlier self.
CHECK_BATCHES = 24
# A stage has left the figures alone if it moved the rounds by less than this part of them, and each
# seat's wins by less than this share.
_ROUNDS, _SEAT = 0.03, 0.02
# A judge who gained this share over par goes on even so. After a longer stage it takes more.
_GAIN = 0.007
# Games of more turns than this get fewer steps, so that learning takes a bounded time.
_USUAL_TURNS = 400
# Judges in one pass, for each thread: few enough to hold their optimisers in memory.
_AT_ONCE = 8
_CHECK_SEED = 2**63
# The judges' stages on the rulebook, which every comparison with it needs: `tools/practice.py`.
SHIPPED = Path(__file__).with_name("rulebook_practice")


class Figures(NamedTuple):
    rounds: float
    seats: Sequence[float]


class Drill(NamedTuple):
    """One stage for an experiment, after which nobody asks whether the figures have settled."""

    # In screenings.
    length: float
    intervention: Intervention | None = None
    # Whether it learns alone, among copies of itself that stay as they were.
    is_alone: bool = False


@dataclass(frozen=True)
class Pupil:
    """A judge on its way through the stages."""

    policy: Policy
    rules: Rules
    players: int
    seed: int
    games: int = 0
    # Whether its last stage left its figures alone, and what it gained against its earlier self.
    settled: bool = False
    gain: float = 0.0
    # The share of a stage that it has time for, and its figures so far. Both come from playing.
    share: float = 1.0
    figures: Figures | None = None
    # A digest of its first weights, where those are not the judge's own.
    origin: str = ""
    drill: Drill | None = None

    def scenario(self, *field: Policy) -> Scenario:
        """Alone at the table, or as one against a field."""
        players = [contestant(each, self.players) for each in (self.policy, *field)]
        return Scenario(self.rules, seated(players, (0, *[len(field)] * (self.players - 1))))


def _means(scenario: Scenario, batches: int, columns: Sequence[str]) -> list[float]:
    table = scenario.table()
    seatings = len(table.seatings)
    schedule = schedule_of(0, -(-batches // seatings) * seatings * LANES, seatings)
    rows = table.play(_CHECK_SEED, schedule)
    return [int(rows[:, ROW_COLUMNS[name]].sum()) / rows[:, 0].size for name in columns]


def _batches(pupil: Pupil) -> int:
    return max(round(CHECK_BATCHES * pupil.share), 1)


def _figures(pupil: Pupil) -> Figures:
    columns = ["rounds", *(f"wins.{seat}" for seat in range(pupil.players))]
    rounds, *wins = _means(pupil.scenario(), _batches(pupil), columns)
    return Figures(rounds, [each / WHOLE_WIN for each in wins])


def _started(_tables: Sequence[SeatedTable], pupil: Pupil) -> Pupil:
    if pupil.figures:
        return pupil
    scenario = pupil.scenario()
    turns = _means(scenario, 1, ["rounds"])[0] * scenario.settings.play.laps * pupil.players
    pupil = replace(pupil, share=min(_USUAL_TURNS / turns, 1))
    return pupil if pupil.drill else replace(pupil, figures=_figures(pupil))


def _checked(_tables: Sequence[SeatedTable], both: tuple[Pupil, Pupil]) -> Pupil:
    before, after = both
    if after.drill:
        return after
    assert before.figures
    then, now = before.figures, _figures(after)
    columns = ["policy_wins.0", "finished"]
    wins, finished = _means(after.scenario(before.policy), _batches(after), columns)
    seats = max(abs(a - b) for a, b in zip(now.seats, then.seats, strict=True))
    settled = abs(now.rounds - then.rounds) < _ROUNDS * then.rounds and seats < _SEAT
    gain = wins / WHOLE_WIN - finished / after.players
    return replace(after, figures=now, settled=settled, gain=gain)


def _is_done(pupil: Pupil, stages: Sequence[int]) -> bool:
    """`stages` are those before the next."""
    return pupil.settled and pupil.gain < _GAIN * math.sqrt(stages[-1] / stages[0])


def _course(steps: int, share: float = 1) -> Course:
    return going_on(max(round(steps * share), 1), has_critic=True)


def _trainee(pupil: Pupil, stages: Sequence[int]) -> Trainee:
    drill = pupil.drill or Drill(1)
    course = _course(stages[-1], pupil.share * drill.length)
    against = contestant(pupil.policy, pupil.players) if drill.is_alone else None
    pool = OpponentPool(pupil.rules, pupil.players, against, intervention=drill.intervention)
    return Trainee(pupil.policy, pool, course, 100 * pupil.seed + len(stages))


def _lesson(pupil: Pupil, stages: Sequence[int]) -> str:
    settings, target = in_play(pupil.scenario())
    who = pupil.policy.name, pupil.seed, pupil.players, pupil.origin
    how = list(map(_course, stages)), CHECK_BATCHES, repr(pupil.drill)
    titles = {"__all__": {"title"}}
    rules = settings.model_dump(
        exclude={"new_actions": titles, "new_events": titles, "new_scoring": titles}
    )
    return digest_of([who, rules, target, how])


def _key(pupil: Pupil, stages: Sequence[int]) -> str:
    """The build covers the learner's code, and the judges' first weights."""
    return digest_of([build_id(), np.__version__, _lesson(pupil, stages)])


def _recalled(pupil: Pupil, stages: Sequence[int]) -> Any:
    shipped = user_cache.recall(_lesson(pupil, stages), SHIPPED)
    return shipped or user_cache.recall(_key(pupil, stages))


def _stored(pupil: Pupil) -> list[Any]:
    policy, players = pupil.policy, pupil.players
    weights = parameters_for(policy, players), policy._critics[players]
    return [*weights, pupil.games, pupil.settled, pupil.gain, pupil.share, pupil.figures]


def _restored(pupil: Pupil, stored: Sequence[Any]) -> Pupil:
    weights, critic, games, settled, gain, share, figures = stored
    pupil = replace(pupil, policy=refitted(pupil.policy, pupil.players, weights, critic))
    found = figures and Figures(*figures)
    return replace(pupil, games=games, settled=settled, gain=gain, share=share, figures=found)


def _keep(executor: Executor, key: str, pupil: Pupil) -> None:
    try:
        user_cache.keep(key, _stored(pupil))
    except OSError as error:
        warning = _(
            "What the judges learn cannot be kept in {folder} ({cause}), so they will learn it "
            "again next time. GIRAMAZZO_CACHE can name another folder."
        )
        executor.progress.say(
            warning.format(folder=user_cache.cache_folder(), cause=error.strerror)
        )


def _stage(executor: Executor, pupils: Sequence[Pupil], stages: Sequence[int]) -> list[Pupil]:
    """The last of `stages`, which the cache lacks."""
    # The tasks make their own tables: the job's only has the policy compiled.
    job = [pupils[0].scenario()]
    found = list(executor.each(job, _started, pupils))
    trainees = [_trainee(each, stages) for each in found]
    executor.progress.expect(sum(x.course.steps - stages[-1] for x in trainees) * GAMES_A_STEP)
    for finished in train_all(executor, trainees):
        pairs = []
        for place, policy in finished.items():
            games = found[place].games + trainees[place].course.steps * GAMES_A_STEP
            pairs.append((found[place], replace(found[place], policy=policy, games=games)))
        for place, after in zip(finished, list(executor.each(job, _checked, pairs)), strict=True):
            found[place] = after
            _keep(executor, _key(after, stages), after)
    return found


def settle(executor: Executor, pupils: Sequence[Pupil], stages: Sequence[int]) -> list[Pupil]:
    """Each of them once it has settled and gains little, or after the last stage."""
    found, size = list(pupils), _AT_ONCE * executor.threads
    for count in range(1, len(stages) + 1):
        missing = []
        for place, pupil in enumerate(found):
            if _is_done(pupil, stages[: count - 1]):
                continue
            if stored := _recalled(pupil, stages[:count]):
                found[place] = _restored(pupil, stored)
            else:
                missing.append(place)
        executor.progress.expect(len(missing) * stages[count - 1] * GAMES_A_STEP)
        for start in range(0, len(missing), size):
            note = _("The judges are learning these rules first. They will remember next time.")
            executor.progress.say(note)
            some = missing[start : start + size]
            learnt = _stage(executor, [found[place] for place in some], stages[:count])
            for place, pupil in zip(some, learnt, strict=True):
                found[place] = pupil
    return found
