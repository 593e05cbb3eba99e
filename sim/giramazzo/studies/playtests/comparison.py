"""What a log's games show, set beside the simulated ones."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from statistics import NormalDist, fmean

import numpy as np

from giramazzo.settings.playtest_log.reader import RealGame
from giramazzo.stats import agreement
from giramazzo.stats.agreement import FIGURES, Departure, Games, Simulated
from giramazzo.stats.intervals import ERROR_RATE, Estimate, z_score
from giramazzo.stats.pace_fit import PaceFit
from giramazzo.studies.common.skill_levels import Level
from giramazzo.studies.playtests.simulation import LINE_UPS, SimulatedTable, TableKey, table_of
from giramazzo.studies.playtests.timing import turns_in

# The players whom people are expected to lie among.
EXPECTED = (Level.GOOD, Level.CARELESS)
_ENDS = (ERROR_RATE / 2, 1 - ERROR_RATE / 2)


class Agreement(Enum):
    """Its value is what `--json` says."""

    AGREES = "agrees"
    # Not with good or careless players, but with greedy or random ones.
    WEAKER = "weaker_players"
    DISAGREES = "disagrees"
    # No game has a figure to compare.
    UNKNOWN = "unknown"


def figures_in(game: RealGame) -> list[float]:
    known = game.rounds, game.winning_points, game.margin, game.winning_seat
    return [math.nan if each is None else each for each in known]


def _range(values: Games) -> Estimate:
    low, high = np.quantile(values, _ENDS, method="inverted_cdf")
    return Estimate(float(values.mean()), float(low), float(high))


class Ranges:
    """The average, and the range of 19 games in 20, of the judges' games at one table."""

    def __init__(self, table: SimulatedTable, turns: int, fit: PaceFit | None) -> None:
        good = table.levels[Level.GOOD]
        self.figures = {name: _range(good.values(FIGURES.index(name))) for name in FIGURES[:3]}
        self.points = [_range(each) for each in table.ends_at(Level.GOOD)[:, 2:].T]
        winners = good.values(FIGURES.index("winner"))
        self.wins = [
            float((winners == seat + 1).sum()) / len(good.games) for seat in range(table.players)
        ]
        if fit:
            # A table is quicker in one game than in the next, besides playing more rounds or fewer.
            steps = (np.arange(200) + 0.5) / 200
            rounds = np.quantile(good.values(0), steps, method="inverted_cdf")
            spread = math.hypot(fit.scatter, fit.pace.doubt(turns) / z_score())
            paces = np.exp([NormalDist(-(spread**2) / 2, spread).inv_cdf(x) for x in steps])
            minutes = np.outer(rounds, paces).ravel() * fit.pace.seconds(turns) / 60
            self.figures["minutes"] = _range(minutes)


@dataclass(frozen=True)
class Comparison:
    games: Sequence[RealGame]
    tables: Mapping[TableKey, SimulatedTable]
    fit: PaceFit | None = None
    # A part of a log is one of so many tests, which share the false alarms.
    among: int = 1

    @cached_property
    def _table_of(self) -> dict[int, SimulatedTable]:
        return {game.row: self.tables[table_of(game)] for game in self.games}

    @cached_property
    def unmatched(self) -> list[RealGame]:
        """Those of a version that the judges do not finish."""
        return [each for each in self.games if Level.GOOD not in self._table_of[each.row].levels]

    @cached_property
    def ranges(self) -> dict[int, Ranges]:
        """By row."""
        matched = [each for each in self.games if each not in self.unmatched]
        by_table = {table_of(each): each for each in matched}
        found = {at: Ranges(self.tables[at], turns_in(x), self.fit) for at, x in by_table.items()}
        return {each.row: found[table_of(each)] for each in matched}

    @cached_property
    def compared(self) -> list[RealGame]:
        """Minutes set the pace, so they cannot also test the simulation."""
        known = (each for each in self.games if not np.isnan(figures_in(each)).all())
        return [each for each in known if each not in self.unmatched]

    @cached_property
    def real(self) -> Games:
        return np.array(list(map(figures_in, self.compared))).reshape(-1, len(FIGURES))

    @cached_property
    def levels(self) -> dict[Level, list[Simulated]]:
        """For each game that is compared. A level counts if it finishes all their versions."""
        tables = [self._table_of[each.row] for each in self.compared]
        shared = (level for level in LINE_UPS if all(level in each.levels for each in tables))
        return {level: [each.levels[level] for each in tables] for level in shared}

    @cached_property
    def versions(self) -> list["Comparison"]:
        """If there are several, each is also tested alone, or the others could hide it."""
        keys = dict.fromkeys(table_of(each)[0] for each in self.compared)
        parts = [[each for each in self.compared if table_of(each)[0] == key] for key in keys]
        return [Comparison(x, self.tables, among=2 * len(parts)) for x in parts if len(parts) > 1]

    def _clear(self, levels: Sequence[Level]) -> list[tuple["Comparison", Departure]]:
        """Each with the games that show it: one version's, or else all of them."""
        found = [
            (part, x) for part in self.versions for x in part._departures(levels) if x.is_clear
        ]
        told = {each.figure for _part, each in found}
        whole = (x for x in self._departures(levels) if x.is_clear and x.figure not in told)
        return [*found, *((self, each) for each in whole)]

    @cached_property
    def differences(self) -> list[tuple["Comparison", Departure]]:
        return self._clear(EXPECTED)

    def _departures(self, levels: Sequence[Level]) -> list[Departure]:
        names = [name for level in levels if level in self.levels for name in LINE_UPS[level]]
        tables = [self._table_of[each.row] for each in self.compared]
        line_ups = [[each.line_ups[name] for each in tables] for name in names]
        return agreement.departures(self.real, line_ups, 2 if self.versions else self.among)

    @cached_property
    def departures(self) -> list[Departure]:
        return self._departures(EXPECTED)

    @cached_property
    def weaker(self) -> list[Level]:
        """The other levels that the games agree with."""
        others = (level for level in self.levels if level not in EXPECTED)
        return [each for each in others if not self._clear([each])]

    @property
    def verdict(self) -> Agreement:
        if not self.compared:
            return Agreement.UNKNOWN
        if not self.differences:
            return Agreement.AGREES
        return Agreement.WEAKER if self.weaker else Agreement.DISAGREES

    @cached_property
    def like(self) -> list[Level]:
        """The levels that are not ruled out, the likeliest first. None if the games fit none."""
        if self.verdict in (Agreement.UNKNOWN, Agreement.DISAGREES):
            return []
        # Where the test has ruled the expected players out, they are not offered again.
        levels = self.weaker if self.verdict is Agreement.WEAKER else list(self.levels)
        fits = {each: agreement.log_likelihood(self.real, self.levels[each]) for each in levels}
        least = max(fits.values()) - math.log(agreement.ODDS)
        return sorted((each for each in fits if fits[each] > least), key=lambda each: -fits[each])

    @cached_property
    def games_to_tell(self) -> int | None:
        """In all, to part the two likeliest levels. None if there is no such number."""
        if len(self.like) < 2:
            return None
        needed = agreement.games_to_tell(self.real, *(self.levels[x] for x in self.like[:2]))
        return needed and max(needed, math.ceil(1.5 * len(self.compared)))

    def _known(self, figure: str, level: Level) -> list[Games]:
        at = FIGURES.index(figure)
        pairs = zip(self.levels[level], self.real[:, at], strict=True)
        return [own.values(at) for own, value in pairs if not math.isnan(value)]

    def real_average(self, figure: str) -> float:
        return float(np.nanmean(self.real[:, FIGURES.index(figure)]))

    def deviation(self, figure: str, level: Level = Level.GOOD) -> float:
        """The standard deviation of one simulated game."""
        return math.sqrt(fmean(each.var() for each in self._known(figure, level)))

    def average(self, figure: str, level: Level) -> Estimate:
        """Of as many simulated games as have this figure in the log, with its 95% range."""
        own = self._known(figure, level)
        mean = fmean(each.mean() for each in own)
        half = z_score() * self.deviation(figure, level) / math.sqrt(len(own))
        return Estimate(mean, max(mean - half, 0.0), mean + half)
