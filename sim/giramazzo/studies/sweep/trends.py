"""How a figure responds across a sweep, and whether other players see it respond alike."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import UNFINISHED
from giramazzo.studies.common.verdicts import MOST_UNFINISHED, Verdict, judge
from giramazzo.studies.sweep.grid import Grid


class Trend(Enum):
    RISES = auto()
    FALLS = auto()
    # It moves, but not one way along one setting.
    VARIES = auto()
    # Surely, but by about the least that matters.
    SLIGHT = auto()
    TOO_CLOSE = auto()
    TOO_SMALL = auto()
    UNTOUCHED = auto()
    # Fewer than two points inform it.
    UNKNOWN = auto()
    # The same, because too many games did not finish.
    CUT_SHORT = auto()

    @property
    def moves(self) -> bool:
        return self in (Trend.RISES, Trend.FALLS, Trend.VARIES)


class Dissent(Enum):
    OPPOSITE = auto()
    STILL = auto()
    MOVES = auto()


@dataclass(frozen=True)
class Response:
    figure: Path
    matchup: int
    trend: Trend
    # Two points: the ends if it rises or falls, otherwise the lowest and the highest.
    between: tuple[int, int] = (0, 0)
    # How many times over its whole swing is large enough to matter.
    size: float = 0.0
    # With several axes, the one along which it moves most.
    main_axis: int | None = None


def _verdict(
    grid: Grid, matchup: int, figure: Path, between: tuple[int, int], times: float = 1
) -> tuple[Verdict, float]:
    """The two points' errors are added as if their luck differed, which errs on the wide side."""
    first, second = (grid.values[at, matchup, grid.kept.index(figure)] for at in between)
    change = float(second[0] - first[0])
    if np.isnan(grid.sound_means(matchup, figure)[list(between)]).any():
        return Verdict.TOO_CLOSE, 0.0
    half = math.hypot(first[2] - first[1], second[2] - second[1]) / 2
    difference, least = Estimate(change, change - half, change + half), grid.enough[matchup, figure]
    return judge(difference, times * least, grid.plan.games, len(grid.points) - 1), change


def _matters(
    grid: Grid, matchup: int, figure: Path, between: tuple[int, int], times: float
) -> bool:
    return _verdict(grid, matchup, figure, between, times)[0] is Verdict.MATTERS


def _main_axis(grid: Grid, matchup: int, figure: Path) -> int | None:
    means = np.ma.masked_invalid(grid.sound_means(matchup, figure))
    table = means.reshape([len(axis.values) for axis in grid.axes])
    swings = [(table.max(n) - table.min(n)).mean() for n in range(table.ndim)]
    *others, widest = sorted(swings)
    return swings.index(widest) if others and widest > 1.5 * others[-1] else None


def response_of(grid: Grid, matchup: int, figure: Path) -> Response:
    means = grid.sound_means(matchup, figure)
    known = np.flatnonzero(~np.isnan(means)).tolist()
    if len(known) < 2:
        cut_short = (grid.means(matchup, UNFINISHED) > MOST_UNFINISHED).any()
        return Response(figure, matchup, Trend.CUT_SHORT if cut_short else Trend.UNKNOWN)
    extremes = int(np.nanargmin(means)), int(np.nanargmax(means))
    if len({grid.same_as[point, matchup] for point in known}) == 1:
        return Response(figure, matchup, Trend.UNTOUCHED, extremes)
    verdict, swing = _verdict(grid, matchup, figure, extremes)
    if verdict is Verdict.TOO_SMALL:
        return Response(figure, matchup, Trend.TOO_SMALL, extremes)
    if verdict is Verdict.TOO_CLOSE:
        is_real = _matters(grid, matchup, figure, extremes, 0)
        return Response(figure, matchup, Trend.SLIGHT if is_real else Trend.TOO_CLOSE, extremes)
    size = swing / grid.enough[matchup, figure]
    if len(grid.axes) == 1 and grid.axes[0].is_numeric:
        for trend, line in ((Trend.RISES, means[known]), (Trend.FALLS, -means[known])):
            if (np.maximum.accumulate(line) - line).max() <= swing / 5:
                return Response(figure, matchup, trend, (known[0], known[-1]), size)
    return Response(
        figure, matchup, Trend.VARIES, extremes, size, _main_axis(grid, matchup, figure)
    )


def dissent_from(grid: Grid, witness: Response) -> Mapping[int, Dissent]:
    """By matchup. One side has to move twice as far as matters, so that a hair does not divide."""
    found, figure = {}, witness.figure
    for other in grid.matchups_with(grid.plan.matchups[witness.matchup].players)[1:]:
        if witness.trend.moves:
            clear, change = _verdict(grid, witness.matchup, figure, witness.between, 2)
            verdict, their_change = _verdict(grid, other, figure, witness.between)
            if verdict is Verdict.MATTERS and change * their_change < 0:
                found[other] = Dissent.OPPOSITE
            elif verdict is Verdict.TOO_SMALL and clear is Verdict.MATTERS:
                found[other] = Dissent.STILL
        elif witness.trend is Trend.TOO_SMALL:
            theirs = response_of(grid, other, figure)
            if theirs.trend.moves and _matters(grid, other, figure, theirs.between, 2):
                found[other] = Dissent.MOVES
    return found
