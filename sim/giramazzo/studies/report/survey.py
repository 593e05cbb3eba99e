"""The games behind the report: every matchup measured, then the experiments."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import UNFINISHED, UNFINISHED_THAT_MATTERS
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.common.verdicts import (
    FEWEST_GAMES,
    Verdict,
    finished_games,
    is_cut_short,
    judge,
)
from giramazzo.studies.report.scoring_sample import Scorings, watch_scorings

# A seat is favoured when it wins this share of the games more than the worst seat does.
SEAT_GAP_THAT_MATTERS = 0.05
_FEWEST = 2000

T = TypeVar("T")
# Plays the games that one question needs beyond the matchups, and returns what it found.
Experiment = Callable[[Executor, "Survey"], T]


@dataclass(frozen=True)
class Played(Matchup):
    measured: Measurement

    def estimate(self, *path: str | int) -> Estimate:
        return self.measured.estimates[path]

    def mean(self, *path: str | int) -> float:
        """0 where no game informs it."""
        return self.estimate(*path).mean or 0.0

    @property
    def finished(self) -> int:
        return finished_games(self.measured)

    @property
    def stalls(self) -> bool:
        return self.mean(*UNFINISHED) >= UNFINISHED_THAT_MATTERS


@dataclass(frozen=True)
class Surveyed(Played):
    scorings: Scorings

    def knows(self, *figure: str | int) -> bool:
        """Whether enough watched games inform this figure of `scorings.tally`."""
        return self.scorings.tally.games(*figure) >= FEWEST_GAMES

    @property
    def seats_by_wins(self) -> list[int]:
        """The best first."""
        return sorted(range(self.players), key=lambda seat: -self.mean("win_by_seat", seat))

    @property
    def seat_verdict(self) -> Verdict:
        if not self.seats_are_comparable or is_cut_short(self.measured):
            return Verdict.TOO_CLOSE
        return judge(self.estimate(*SEAT_GAP), SEAT_GAP_THAT_MATTERS, self.finished)

    def tiers(self, group: str) -> tuple[int, ...]:
        at: tuple[int, ...] = getattr(self.scenario.settings.scoring, group).at
        return at


def _sample_of(games: int, share: float) -> int:
    """A share of a matchup's games, so that all scales with them, but never uselessly few."""
    return max(round(games * share), min(games, _FEWEST))


def _without(found: Any, counts: Container[int]) -> Any:
    """An experiment returns a list of things with `players`, a dict by them, or a named tuple of
    such. Anything else is for no one number of players."""
    match found:
        case list():
            return [each for each in found if each.players not in counts]
        case dict():
            return {players: each for players, each in found.items() if players not in counts}
        case tuple():
            return type(found)(*(_without(each, counts) for each in found))
    return found


@dataclass(frozen=True)
class Survey:
    plan: Plan
    matchups: list[Surveyed]
    # For each matchup: the games whose scorings were watched.
    watched: int
    _found: dict[Experiment[Any], Any] = field(default_factory=dict)

    def of(self, experiment: Experiment[T]) -> T:
        """Its result. An experiment may ask for one that is played before it."""
        found: T = self._found[experiment]
        return found

    def without(self, counts: Container[int]) -> "Survey":
        """As if these numbers of players had not been played."""
        plan = replace(self.plan, matchups=tuple(_without(list(self.plan.matchups), counts)))
        found = {experiment: _without(each, counts) for experiment, each in self._found.items()}
        return Survey(plan, _without(self.matchups, counts), self.watched, found)

    def sample(self, share: float) -> int:
        return _sample_of(self.plan.games, share)

    @property
    def witnesses(self) -> list[Surveyed]:
        return [matchups[0] for matchups in self.by_players().values()]

    def by_players(self) -> dict[int, list[Surveyed]]:
        """The witness comes first in each."""
        counts = self.plan.player_counts
        return {n: [each for each in self.matchups if each.players == n] for n in counts}

    def judges(self, players: int) -> list[Surveyed]:
        """The witness and, if it is good, the other good line-ups: a finding gives their range."""
        witness, *others = self.by_players()[players]
        peers = [each for each in others if level_of(each) is level_of(witness) is Level.GOOD]
        return [witness, *peers]

    def others(self, players: int) -> list[Surveyed]:
        judges = {each.name for each in self.judges(players)}
        return [each for each in self.by_players()[players] if each.name not in judges]

    @property
    def all_judges(self) -> list[Surveyed]:
        return [each for players in self.plan.player_counts for each in self.judges(players)]


@dataclass(frozen=True)
class JudgeResult:
    """What an experiment found for one judge."""

    judge: Surveyed

    @property
    def players(self) -> int:
        return self.judge.players

    @property
    def name(self) -> str:
        return self.judge.name


Counted = TypeVar("Counted", bound=Matchup | JudgeResult)


def by_count(items: Iterable[Counted]) -> dict[int, list[Counted]]:
    """By the number of players."""
    found: dict[int, list[Counted]] = {}
    for item in items:
        found.setdefault(item.players, []).append(item)
    return found


def player_counts(matchups: Iterable[Matchup]) -> list[int]:
    return sorted({each.players for each in matchups})


def played(executor: Executor, matchup: Matchup, games: int, seed: int) -> Played:
    executor.progress.expect(games)
    (measured,) = measure(executor, [matchup.scenario], games, seed)
    return Played(matchup.name, matchup.scenario, measured, typed=matchup.typed)


def survey(executor: Executor, plan: Plan, experiments: Iterable[Experiment[Any]] = ()) -> Survey:
    seed, watched = plan.seed, _sample_of(plan.games, 0.04)
    executor.progress.expect(watched * len(plan.matchups))
    matchups = [
        Surveyed(
            each.name,
            each.scenario,
            played(executor, each, plan.games, seed).measured,
            watch_scorings(executor, each.scenario, watched, seed),
            typed=each.typed,
        )
        for each in plan.matchups
    ]
    found = Survey(plan, matchups, watched)
    for experiment in experiments:
        found._found[experiment] = experiment(executor, found)
    return found
