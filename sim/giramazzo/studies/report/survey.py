"""The games behind the report: every matchup measured, then the experiments."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol, Self, TypeVar

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.settings.error_wording import unused_name
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import UNFINISHED, UNFINISHED_THAT_MATTERS
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.common.verdicts import FEWEST_GAMES, Verdict, is_cut_short
from giramazzo.studies.panel.learning import Row
from giramazzo.studies.panel.line_ups import panel_of
from giramazzo.studies.panel.measuring import measure_ready
from giramazzo.studies.panel.pooling import judges_of
from giramazzo.studies.report.cast import Cast, Seat, taught
from giramazzo.studies.report.limits import throughout
from giramazzo.studies.report.scoring_sample import Scorings, pooled_scorings, watch_scorings
from giramazzo.studies.report.shared_games import measure_shared, shared

# A seat is favoured when it wins this share of the games more than the worst seat does.
SEAT_GAP_THAT_MATTERS = 0.05
_FEWEST = 2000
# The name of the pooled line-up in the tables.
PANEL = "panel"

T = TypeVar("T")
# Plays the games that one question needs beyond the matchups, and returns what it found.
Experiment = Callable[[Executor, "Survey"], T]


@dataclass(frozen=True)
class Played(Matchup):
    """A panel has the scenario and the typed form of its first judge."""

    measured: Measurement
    cast: Cast = field(kw_only=True)
    # Of a panel, each judge's own.
    members: Sequence[Self] = field(default=(), kw_only=True)

    @property
    def heard(self) -> Sequence[Self]:
        """A panel's judges, or else this line-up."""
        return self.members or [self]

    @property
    def has_unlearnt_rules(self) -> bool:
        return self.catalogue.has_new_rules and not self.cast.ready.learnt

    def estimate(self, *path: str | int) -> Estimate:
        return self.measured.estimates[path]

    def mean(self, *path: str | int) -> float:
        """0 where no game informs it."""
        return self.estimate(*path).mean or 0.0

    def doubled(self, games: int) -> int:
        """For a panel, whose judges need more games between them to show how far they differ."""
        return 2 * games if self.members else games

    @property
    def finished(self) -> int:
        """Of a panel, on average: it is 0 only if no judge finished a game."""
        return round(self.measured.games * (1 - self.mean(*UNFINISHED)))

    @property
    def stalls(self) -> bool:
        """For any of its judges."""
        return any(each.mean(*UNFINISHED) >= UNFINISHED_THAT_MATTERS for each in self.heard)

    @property
    def is_cut_short(self) -> bool:
        """For any of its judges."""
        return is_cut_short(self.measured)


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
        if not self.seats_are_comparable or self.is_cut_short:
            return Verdict.TOO_CLOSE
        return throughout(self.estimate(*SEAT_GAP), SEAT_GAP_THAT_MATTERS, self.finished)

    def tiers(self, group: str) -> tuple[int, ...]:
        return self.catalogue.group(group).at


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


class _Tabled(Protocol):
    @property
    def players(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def members(self) -> Sequence[Self]: ...


Tabled = TypeVar("Tabled", bound=_Tabled)


@dataclass(frozen=True)
class Survey:
    plan: Plan
    # A panel stands in the witness's place, and for every line-up that is one of its judges.
    matchups: list[Surveyed]
    _found: dict[Experiment[Any], Any] = field(default_factory=dict)

    def of(self, experiment: Experiment[T]) -> T:
        """Its result. An experiment may ask for one that is played before it."""
        found: T = self._found[experiment]
        return found

    def without(self, counts: Container[int]) -> "Survey":
        """As if these numbers of players had not been played."""
        if not any(players in counts for players in self.plan.player_counts):
            return self
        plan = replace(self.plan, matchups=tuple(_without(list(self.plan.matchups), counts)))
        found = {experiment: _without(each, counts) for experiment, each in self._found.items()}
        return Survey(plan, _without(self.matchups, counts), found)

    def tabled(self, results: Iterable[Tabled]) -> list[Tabled]:
        """With each judge's own: the plan's line-ups, then the further judges, then the panel."""
        every = [own for each in results for own in (*each.members, each)]
        names = list(dict.fromkeys([*self.plan.line_ups, *(each.name for each in every)]))
        return sorted(every, key=lambda each: (each.players, names.index(each.name)))

    @property
    def line_ups(self) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.matchups))

    @property
    def panels(self) -> list[Surveyed]:
        return [each for each in self.matchups if each.members]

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
        """The witness and, if it is good, any other good line-up that the user named."""
        witness, *others = (each for each in self.matchups if each.players == players)
        peers = [each for each in others if level_of(each) is level_of(witness) is Level.GOOD]
        return [witness, *peers]

    def others(self, players: int) -> list[Surveyed]:
        judges = {each.name for each in self.judges(players)}
        return [each for each in self.by_players()[players] if each.name not in judges]

    @cached_property
    def all_judges(self) -> list[Surveyed]:
        return [each for players in self.plan.player_counts for each in self.judges(players)]


@dataclass(frozen=True)
class JudgeResult:
    """What an experiment found for one line-up, or for the panel."""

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


def played(executor: Executor, judge: Played, seat: Seat, games: int, seed: int) -> Played:
    """The table that `seat` makes. A panel's judges share the games, each at its own such table."""
    cast = judge.cast.seated(seat)

    def at(table: Matchup, measured: Measurement) -> Played:
        return Played(table.name, table.scenario, measured, typed=table.typed, cast=cast)

    tables = list(map(seat, judge.heard))
    (measured,) = measure_shared(executor, [[each.scenario] for each in tables], games, seed)
    members = list(map(at, tables, judges_of(measured))) if judge.members else []
    return replace(at(seat(judge), measured), members=members)


def _surveyed(executor: Executor, plan: Plan, cast: Cast) -> Surveyed:
    tables = cast.tables()
    # Given a number of games, a line-up of the plan plays them all, and has the figures of `run`.
    named = [place + 1 for place, each in enumerate(tables) if each.name in plan.line_ups]
    in_full = max(named) if plan.games_are_given else 0
    (measured,) = measure_ready(executor, cast.ready, plan.games, plan.seed, in_full)

    def watch(table: Matchup, games: int, seed: int) -> Scorings:
        return watch_scorings(executor, table.scenario, games, seed)

    watched = _sample_of(plan.games, 0.04) * min(len(tables), 2)
    scorings = shared(tables, watched, plan.seed, watch)
    first, *others = members = [
        Surveyed(each.name, each.scenario, *found, typed=each.typed, cast=cast)
        for each, found in zip(tables, zip(judges_of(measured), scorings, strict=True), strict=True)
    ]
    if not others:
        return first
    name, together = unused_name(PANEL, plan.line_ups), pooled_scorings(scorings)
    return replace(first, name=name, measured=measured, scorings=together, members=members)


def survey(
    executor: Executor,
    plan: Plan,
    experiments: Iterable[Experiment[Any]] = (),
    after: Survey | None = None,
) -> Survey:
    """The judges go on from what they learnt for `after`, which had the same line-ups."""
    given = []
    for witness, *others in by_count(plan.matchups).values():
        heard = [each.name for each in panel_of(witness)]
        given += [(witness, True), *((each, False) for each in others if each.name not in heard)]
    rows = [Row([each.scenario], first) for each, first in given]
    ready = taught(executor, plan, rows, [x.cast.ready for x in after.matchups] if after else ())
    casts = [Cast(*each, own) for each, own in zip(given, ready, strict=True)]
    found = Survey(plan, [_surveyed(executor, plan, cast) for cast in casts])
    for experiment in experiments:
        found._found[experiment] = experiment(executor, found)
    return found
