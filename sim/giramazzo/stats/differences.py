"""A variant's figures less the base's: paired differences, on common random numbers."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from giramazzo.stats.estimates import (
    Columns,
    Figures,
    column_groups,
    exact_if_alone,
    seat_gaps,
    seats_of,
)
from giramazzo.stats.figure_definitions import SEAT_GAP, Minutes, Ratio, seat_difference
from giramazzo.stats.intervals import Estimate, quantile
from giramazzo.stats.lazy_estimates import Estimates
from giramazzo.stats.paced import Doubt, with_doubt
from giramazzo.stats.sums_of_products import Products, Sums, variance


@lru_cache(maxsize=64)
def _products_between(groups: tuple[tuple[Columns, Columns], ...]) -> Products:
    return Products(pair for both in groups for pair in itertools.product(*both))


def products_across(base: Figures, variant: Figures) -> Products:
    left, right = column_groups(base), column_groups(variant)
    return _products_between(tuple((left[path], right[path]) for path in left if path in right))


@dataclass(frozen=True)
class Paired:
    """The sums of each scenario, and of the products of one's columns with the other's."""

    base: Sums
    variant: Sums
    across: Sums

    @cached_property
    def differs(self) -> bool:
        """Whether any game came out differently, in any respect."""
        columns = [{left: 1} for left, right in self.across.products.index if left == right]
        return any(
            self.base.squares(each) + self.variant.squares(each)
            != 2 * self.across.across(each, each)
            for each in columns
        )

    def difference(self, before: Ratio, after: Ratio, comparisons: int = 1) -> Estimate:
        """The paired t interval: Var(new - old) = Var(old) + Var(new) - 2 Cov(old, new)."""
        old, new = before.measure(self.base), after.measure(self.variant)
        if old is None or new is None:
            return Estimate()
        # Over their common scale.
        left = {column: weight * new.scale for column, weight in old.weights.items()}
        right = {column: weight * old.scale for column, weight in new.weights.items()}
        squares = self.base.squares(left) + self.variant.squares(right)
        squares -= 2 * self.across.across(left, right)
        sides = self.variant.totals_by_seating(right), self.base.totals_by_seating(left)
        totals = [a - b for a, b in zip(*sides, strict=True)]
        scale = old.scale * new.scale
        spread, freedom = variance(squares, totals, self.base.games_by_seating, scale)
        if self.differs:
            # Where few games differ in this figure, or none, their variance says too little.
            # Count one more that goes up and one that goes down.
            spread += 2 * (after.step / int(self.base.total({before.informed_by: 1}))) ** 2
        mean = float(new.value - old.value)
        half = quantile(freedom, comparisons) * math.sqrt(spread)
        found = Estimate(mean, mean - half, mean + half)
        if isinstance(before, Minutes) and isinstance(after, Minutes):
            return with_doubt(found, self._doubt(before, after))
        return found

    def _doubt(self, before: Minutes, after: Minutes) -> Doubt:
        """One pace holds on both sides, so its error is that of the turns and scorings gained."""
        if before.turns == after.turns:
            return Doubt(relative=after.pace.doubt(after.turns))
        old, new = (float(x.total({"rounds": 1})) / x.games for x in (self.base, self.variant))
        turns = new * after.turns - old * before.turns
        return Doubt(absolute=after.pace.reach(turns, new - old) / 60)

    def seat_gap(self, seats: range) -> Estimate:
        """The widest gap may lie between other seats in the variant, so each pair that could be
        the widest in one scenario is set against each that could be in the other."""
        old, new = seat_gaps(self.base, seats), seat_gaps(self.variant, seats)
        if not old or not new:
            return Estimate()
        before, after = _could_be_widest(old), _could_be_widest(new)
        comparisons = max(len(before), len(after))
        found = {
            (a, b): self.difference(seat_difference(*a), seat_difference(*b), comparisons)
            for a, b in itertools.product(before, after)
        }
        mean = found[before[0], after[0]].mean or 0.0
        low = min(max(found[a, b].low or 0.0 for b in after) for a in before)
        high = max(min(found[a, b].high or 0.0 for a in before) for b in after)
        return Estimate(mean, min(low, mean), max(high, mean))


def _could_be_widest(gaps: dict[tuple[int, int], Estimate]) -> list[tuple[int, int]]:
    """The widest first."""
    floor = max(0.0, *(gap.low or 0.0 for gap in gaps.values()))
    pairs = [pair for pair, gap in gaps.items() if (gap.high or 0.0) >= floor]
    return sorted(pairs, key=lambda pair: -(gaps[pair].mean or 0.0))


def differences_of(base: Figures, variant: Figures, paired: Paired) -> Estimates:
    """For the figures that both have. A change that changes nothing gives exact zeros."""
    shared = (path for path in base if path in variant)
    thunks = {path: partial(paired.difference, base[path], variant[path]) for path in shared}
    gap = partial(paired.seat_gap, seats_of(base))
    return exact_if_alone(thunks | {SEAT_GAP: gap}, (*base, *variant))


def unpaired_difference(before: Estimate, after: Estimate) -> Estimate:
    """The errors are added as independent ones. On the same luck, that errs on the wide side."""
    if before.mean is None or after.mean is None:
        return Estimate()
    mean = after.mean - before.mean
    half = math.hypot(*((each.high or 0) - (each.low or 0) for each in (before, after))) / 2
    return Estimate(mean, mean - half, mean + half)
