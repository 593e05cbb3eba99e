"""How a figure responds across a sweep, and whether other players see it respond alike."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from giramazzo.stats.differences import unpaired_difference
from giramazzo.stats.figure_definitions import SEAT_GAP, Path
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import pool_difference, pool_figure, pool_gap_difference, pool_seat_gap
from giramazzo.studies.common.figure_names import is_share
from giramazzo.studies.common.verdicts import Verdict, is_final, judge
from giramazzo.studies.sweep.grid import Grid

_RUNNERS_UP = 3


class Trend(Enum):
    RISES = auto()
    FALLS = auto()
    # It moves, but not one way along one setting.
    VARIES = auto()
    # Surely, but by about the least that matters.
    SLIGHT = auto()
    # On how people play.
    DEPENDS = auto()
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


def _pooled(grid: Grid, matchup: int, figure: Path, point: int) -> Estimate:
    """A panel's figure, with the parts that the grid does not keep."""
    own, table = grid.own(point, matchup, figure), grid.plan.matchups[matchup]
    if figure != SEAT_GAP:
        return pool_figure(own, is_share(figure, [table.scenario]))
    seats = [grid.own(point, matchup, ("win_by_seat", seat)) for seat in range(table.players)]
    return pool_seat_gap(own, seats)


def change_between(grid: Grid, matchup: int, figure: Path, between: tuple[int, int]) -> Estimate:
    """The second point's figure less the first's. A panel's is pooled from each judge's own."""
    before, after = (grid.own(at, matchup, figure) for at in between)
    own = list(map(unpaired_difference, before, after))
    if matchup not in grid.by_judge:
        return own[0]
    table = grid.plan.matchups[matchup]
    learnt = table.players in grid.learnt
    if figure == SEAT_GAP:
        first, second = (_pooled(grid, matchup, figure, at) for at in between)
        return pool_gap_difference(own, first, second, learnt)
    return pool_difference(own, before, after, is_share(figure, [table.scenario]), learnt)


def _verdict(
    grid: Grid, matchup: int, figure: Path, between: tuple[int, int], times: float = 1
) -> tuple[Verdict, float]:
    if np.isnan(grid.sound_means(matchup, figure)[list(between)]).any():
        return Verdict.TOO_CLOSE, 0.0
    change, least = change_between(grid, matchup, figure, between), grid.enough[matchup, figure]
    final = matchup in grid.by_judge and all(
        is_final(_pooled(grid, matchup, figure, at), least) for at in between
    )
    verdict = judge(change, times * least, grid.plan.games, len(grid.points) - 1, final)
    return verdict, change.mean or 0.0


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


def _widest_that_holds(
    grid: Grid, matchup: int, figure: Path, rising: Sequence[int]
) -> tuple[int, int]:
    """The judges may be at odds over the lowest or the highest point, and agree on the next."""
    means = grid.means(matchup, figure)
    pairs = itertools.product(rising[:_RUNNERS_UP], rising[-_RUNNERS_UP:])
    widest = sorted(pairs, key=lambda pair: means[pair[0]] - means[pair[1]])
    holding = (
        (low, high)
        for low, high in widest
        if means[low] < means[high] and _matters(grid, matchup, figure, (low, high), 1)
    )
    return next(holding, (rising[0], rising[-1]))


def _direction(grid: Grid, matchup: int, figure: Path, swing: float) -> Trend:
    """Screened points are set only against each other, since full learning may shift them all."""
    means = grid.sound_means(matchup, figure)
    known = np.flatnonzero(~np.isnan(means)).tolist()
    lines = [means[[at for at in known if not grid.is_screened(at, matchup)] or known]]
    if grid.screening is not None and any(grid.is_screened(at, matchup) for at in known):
        lines.append(grid.screening[known, matchup, grid.kept.index(figure), 0])
    for trend, sign in ((Trend.RISES, 1), (Trend.FALLS, -1)):
        dips = (np.fmax.accumulate(sign * line) - sign * line for line in lines)
        if all(np.nan_to_num(each).max() <= swing / 5 for each in dips):
            return trend
    return Trend.VARIES


def response_of(grid: Grid, matchup: int, figure: Path) -> Response:
    """Once a screening is over, it rests on the points that were judged in full."""
    means = grid.sound_means(matchup, figure)
    if grid.screening is not None:
        screened = [grid.is_screened(point, matchup) for point in range(len(means))]
        means = np.where(screened, np.nan, means)
    known = np.flatnonzero(~np.isnan(means)).tolist()
    if len(known) < 2:
        cut_short = grid.cut_short(matchup).any()
        return Response(figure, matchup, Trend.CUT_SHORT if cut_short else Trend.UNKNOWN)
    extremes = int(np.nanargmin(means)), int(np.nanargmax(means))
    if len({grid.same_as[point, matchup] for point in known}) == 1:
        return Response(figure, matchup, Trend.UNTOUCHED, extremes)
    if matchup in grid.by_judge:
        extremes = _widest_that_holds(grid, matchup, figure, sorted(known, key=means.item))
    verdict, swing = _verdict(grid, matchup, figure, extremes)
    if verdict is Verdict.TOO_SMALL:
        return Response(figure, matchup, Trend.TOO_SMALL, extremes)
    size = swing / grid.enough[matchup, figure]
    if verdict is not Verdict.MATTERS:
        is_real = _matters(grid, matchup, figure, extremes, 0)
        if verdict is Verdict.DEPENDS and not is_real:
            return Response(figure, matchup, Trend.DEPENDS, (min(extremes), max(extremes)), size)
        return Response(
            figure, matchup, Trend.SLIGHT if is_real else Trend.TOO_CLOSE, extremes, size
        )
    if len(grid.axes) == 1 and grid.axes[0].is_numeric:
        trend, ends = _direction(grid, matchup, figure, swing), (known[0], known[-1])
        # The sentence names the ends, so a panel must bear out the change between those.
        holds = matchup not in grid.by_judge or _matters(grid, matchup, figure, ends, 0)
        if trend is not Trend.VARIES and holds:
            return Response(figure, matchup, trend, ends, size)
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
