"""The estimates of one run's figures."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE
from giramazzo.stats.figure_definitions import (
    SEAT_GAP,
    Linearised,
    Minutes,
    Path,
    Ratio,
    Spread,
    seat_difference,
)
from giramazzo.stats.intervals import Estimate, of_amount, of_share, quantile
from giramazzo.stats.lazy_estimates import Estimates
from giramazzo.stats.paced import Doubt, with_doubt
from giramazzo.stats.sums_of_products import Pair, Products, Sums, variance

Figures = Mapping[Path, Ratio]
Columns = tuple[str, ...]


def seats_of(figures: Figures) -> range:
    return range(sum(path[0] == "win_by_seat" for path in figures))


def column_groups(figures: Figures) -> dict[Path, Columns]:
    """For each figure, the columns that its error is made of."""
    wins = "finished", *(f"wins.{seat}" for seat in seats_of(figures))
    return {path: figure.columns for path, figure in figures.items()} | {SEAT_GAP: wins}


def _pairs(groups: Iterable[Columns]) -> Iterator[Pair]:
    yield "one", "one"
    for columns in groups:
        yield from ((column, "one") for column in columns)
        yield from itertools.combinations_with_replacement(sorted(set(columns)), 2)


@lru_cache(maxsize=64)
def _products_within(groups: tuple[Columns, ...]) -> Products:
    return Products(_pairs(groups))


def products_for(figures: Figures) -> Products:
    return _products_within(tuple(column_groups(figures).values()))


def _error_of(sums: Sums, figure: Linearised) -> tuple[float, int]:
    """The variance of a figure, and its degrees of freedom."""
    squares, totals = sums.squares(figure.weights), sums.totals_by_seating(figure.weights)
    return variance(squares, totals, sums.games_by_seating, figure.scale)


def _estimate(figure: Ratio, sums: Sums) -> Estimate:
    measured = figure.measure(sums)
    if measured is None:
        return Estimate()
    value, games = measured.value, int(sums.total({figure.informed_by: 1}))
    spread, freedom = _error_of(sums, measured)
    freedom = min(freedom, games - 1)
    if figure.is_share:
        return of_share(float(value), spread, freedom, games)
    found = of_amount(float(value), spread, freedom, games, figure.step)
    if isinstance(figure, Spread) and not value:
        # The games that might last a round more or less add to the square of the spread.
        return found._replace(high=math.sqrt(found.high or 0))
    if isinstance(figure, Minutes):
        return with_doubt(found, Doubt(relative=figure.pace.doubt(figure.turns)))
    return found


def seat_gaps(sums: Sums, seats: range) -> dict[tuple[int, int], Estimate]:
    """Each seat's win share less each other's, in simultaneous (Bonferroni) intervals.

    An interval for the best seat less the worst alone would call a fair game unfair too often.
    """
    finished, gaps = int(sums.total({"finished": 1})), {}
    for pair in itertools.permutations(seats, 2):
        if measured := seat_difference(*pair).measure(sums):
            spread, freedom = _error_of(sums, measured)
            z = quantile(min(freedom, finished - 1), math.comb(len(seats), 2))
            gap, half = float(measured.value), max(z * math.sqrt(spread), z * z / finished)
            gaps[pair] = Estimate(gap, gap - half, min(gap + half, 1.0))
    return gaps


def _seat_gap(sums: Sums, seats: range) -> Estimate:
    gaps = seat_gaps(sums, seats).values()
    return Estimate(*(max(0.0, *bounds) for bounds in zip(*gaps, strict=True)))


def estimates_of(figures: Figures, sums: Sums) -> Estimates:
    thunks = {path: partial(_estimate, figure, sums) for path, figure in figures.items()}
    return exact_if_alone(thunks | {SEAT_GAP: partial(_seat_gap, sums, seats_of(figures))}, figures)


def exact_if_alone(
    thunks: Mapping[Path, Callable[[], Estimate]], paths: Iterable[Path]
) -> Estimates:
    """Alone at the table, a policy wins exactly its par."""
    policies = {path for path in paths if path[0] == "win_by_policy"}
    if len(policies) != 1:
        return Estimates(thunks)
    (path,) = policies
    return Estimates({**thunks, path: lambda: Estimate(*[thunks[path]().mean] * 3)})


def nested(estimates: Mapping[Path, Estimate]) -> dict[str, Any]:
    """The figures as they stand in JSON."""
    tree: dict[str, Any] = {}
    for path, estimate in estimates.items():
        branch: Any = tree
        for part, following in itertools.pairwise(path):
            branch = branch.setdefault(part, [] if isinstance(following, int) else {})
        if isinstance(path[-1], int):
            branch.append(estimate._asdict())
        else:
            branch[path[-1]] = estimate._asdict()
    # The rulebook's groups are there even if they have no tiers.
    for name in ("thresholds", "reached", "reached_in_game"):
        tree[name] = {group.name: [] for group in RULEBOOK_CATALOGUE.groups} | tree.get(name, {})
    return tree
