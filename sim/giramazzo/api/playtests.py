"""`playtests`: do real games agree with the simulation, and how fast do people play?"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Unpack

from giramazzo.api.common import option_checks
from giramazzo.api.common.default_folder import default_folder, plain_name
from giramazzo.api.common.option_declarations import File, PlaytestOptions, RulesGiven
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_request import folder_for, holding
from giramazzo.api.common.study_result import StudyResult
from giramazzo.errors import InputError
from giramazzo.invocation import for_caller, our_command
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.playtests.page import empty_log_page, playtests_blocks, playtests_page
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.command_line import command_line, typed_path
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import digest_of
from giramazzo.runner.storage.study_folder import Question
from giramazzo.settings.playtest_log.reader import Log, read_log
from giramazzo.settings.playtest_log.writer import write_empty_log
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.playtests.comparison import Comparison
from giramazzo.studies.playtests.simulation import LINE_UPS, Sample, simulate
from giramazzo.studies.playtests.timing import timing_of
from giramazzo.translation import _, language, number

# For each line-up. Every game is kept, and the real ones are far too few to repay more.
GAMES, MOST_GAMES = 4_000, 100_000
_PARTS = ("seconds_per_turn", "seconds_per_scoring")


class Playtests(StudyResult):
    """`page` is the file that was written. After `new`, there is only the empty `log`."""

    def __init__(
        self, log: Path, summary: dict[str, Any], content: Page, said: list[Block]
    ) -> None:
        super().__init__({"log": str(log), **summary})
        self.log, self._made, self._said = log, content, said

    @property
    def games(self) -> int:
        """How many real games the log holds."""
        return int(self._summary["games"])

    @property
    def pace(self) -> dict[str, dict[str, float | None]]:
        """`seconds_per_turn` and `seconds_per_scoring`: each None if no game was timed."""
        return dict(self.to_dict()["pace"])

    @property
    def agreement(self) -> str:
        """One of "agrees", "weaker_players", "disagrees" and "unknown"."""
        return str(self._summary["agreement"])

    def _make_page(self) -> Page:
        return self._made

    def _blocks(self) -> Iterator[Block]:
        return iter(self._said)


def _summary(found: Comparison, far: list[int], unread: list[str]) -> dict[str, Any]:
    pace = found.fit.pace if found.fit else None
    return {
        "games": len(found.games),
        "pace": pace.intervals() if pace else {name: Estimate()._asdict() for name in _PARTS},
        "timed": pace.games if pace else 0,
        "held": bool(pace and pace.is_held),
        "far": far,
        "agreement": found.verdict.value,
        "differs": list(dict.fromkeys(each.figure for _games, each in found.differences)),
        "like": [LINE_UPS[each][0] for each in found.like],
        "unread": unread,
    }


def _started(path: File) -> Playtests:
    log = write_empty_log(path)
    sentence = _("An empty log is in {path}. Give each game a row, and then run:")
    said: list[Block] = [Line(sentence.format(path=log))]
    said.append(Line(our_command("playtests", typed_path(log)), "command"))
    return Playtests(log, _summary(Comparison([], {}), [], []), empty_log_page(log), said)


def _sample_from(options: PlaytestOptions) -> Sample:
    games = option_checks.games_from(options["games"], options["precision"], GAMES)
    if not FEWEST_GAMES <= games <= MOST_GAMES:
        message = _("For playtests, --games must come to between {least} and {most}, not {games}.")
        counts = {"least": FEWEST_GAMES, "most": MOST_GAMES, "games": games}
        raise InputError(for_caller(message).format(**{k: number(n) for k, n in counts.items()}))
    learn = option_checks.retrain_from(options["retrain"]) is not False
    return Sample(games, option_checks.seed_from(options["seed"]), learn)


def _question(log: Log, sample: Sample) -> Question:
    """A log that has grown is the same question, so its page is just brought up to date."""
    unnamed = [each.rules.to_dict() for each in log.games if not each.version][:1]
    asked = [str(log.path.resolve()), unnamed, sample[:3], language()]
    seed = f"-seed-{sample.seed}" if sample.seed else ""
    return Question(digest_of(asked), f"{sample.games}-games{seed}-{language()}")


@public
def playtests(
    log: File | None = None,
    rules: RulesGiven = None,
    *,
    new: File | None = None,
    **options: Unpack[PlaytestOptions],
) -> Playtests:
    """Set a log of real games beside simulated ones, and measure the pace. The log is only read.

    A game with no version was played by `rules`. `games` is for each simulated line-up.
    With `new` in place of `log`, it writes an empty log to that .xlsx or .csv file.
    """
    if new is not None and log is None:
        return _started(new)
    if new is not None or log is None:
        message = _("Give either a log to read, or --new and the name of an empty one to write.")
        raise InputError(for_caller(message))
    sample, threads = _sample_from(options), option_checks.threads_from(options["threads"])
    in_force = option_checks.rules_from(rules)
    read = read_log(log, in_force)
    stem = plain_name(read.path.stem)
    name = "playtests" if stem in ("", "playtests") else f"{stem}-playtests"
    folder = folder_for(options["out"], "playtests") or default_folder(name, "playtests")
    typed: list[tuple[str, object]] = [("games", sample.games)] if sample.games != GAMES else []
    typed += [("seed", sample.seed), *[("no-retrain", True)] * (not sample.learn)]
    command = command_line("playtests", in_force, typed, [typed_path(read.path)])
    with holding(folder):
        scheduler, checkpoints = options["scheduler"], folder.checkpoints
        with Executor(threads, scheduler=scheduler, checkpoints=checkpoints) as executor:
            tables = simulate(executor, read.games, sample)
            timing = timing_of(executor, read.games, sample.learn)
        found = Comparison(read.games, tables, timing.fit)
        page = playtests_page(read, found, timing, sample, command)
        far = [timing.games[place].row for place in timing.fit.far] if timing.fit else []
        summary = _summary(found, far, list(read.unread))
        result = Playtests(read.path, summary, page, list(playtests_blocks(page)))
        return result._saved(folder, question=_question(read, sample))
