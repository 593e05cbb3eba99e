"""Ratios of what is counted game by game, kept as whole sums that merge exactly in any order."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate, of_amount, of_share, quantile

# Above this, a batch's sum of squares might not fit 64 bits.
_SAFE = 2**22


class RatioSums(NamedTuple):
    """Over the games, each with a numerator a and a denominator b: the sums for A / B."""

    games: int = 0
    above: int = 0
    below: int = 0
    above_squared: int = 0
    across: int = 0
    below_squared: int = 0

    def ratio(self) -> tuple[float, float]:
        """r = A / B, and its variance by the delta method: n / (n - 1) · Σ (a - r b)² / B²."""
        above, below = self.above, self.below
        scatter = self.above_squared * below**2 - 2 * self.across * above * below
        scatter += self.below_squared * above**2
        return above / below, scatter / below**4 * self.games / max(self.games - 1, 1)

    def share(self) -> Estimate:
        return of_share(*self.ratio(), self.games - 1, self.games) if self.below else Estimate()


@dataclass
class Tally:
    """Ratio estimators, with standard errors clustered by game."""

    _sums: dict[Path, RatioSums] = field(default_factory=dict)

    def count(self, figure: Path, above: ArrayLike, below: ArrayLike | None = None) -> None:
        """One number for each game. Without `below`, the figure is a mean over the games."""
        a = np.asarray(above, np.int64)
        b = np.ones_like(a) if below is None else np.asarray(below, np.int64)
        if len(a) and max(np.abs(a).max(), b.max()) >= _SAFE:
            a, b = a.astype(object), b.astype(object)
        sums = np.count_nonzero(b), a.sum(), b.sum(), a @ a, a @ b, b @ b
        self._add(figure, RatioSums(*map(int, sums)))

    def _add(self, figure: Path, sums: RatioSums) -> None:
        self._sums[figure] = RatioSums(*map(sum, zip(self._of(figure), sums, strict=True)))

    def add(self, other: Self) -> None:
        for figure, sums in other._sums.items():
            self._add(figure, sums)

    def _of(self, figure: Path) -> RatioSums:
        return self._sums.get(figure, RatioSums())

    def games(self, *figure: str | int) -> int:
        """How many games have a denominator other than 0."""
        return self._of(figure).games

    def share(self, *figure: str | int) -> Estimate:
        return self._of(figure).share()

    def amount(self, *figure: str | int) -> Estimate:
        """For what cannot be negative."""
        sums = self._of(figure)
        return of_amount(*sums.ratio(), sums.games - 1, sums.games) if sums.below else Estimate()

    def signed(self, *figure: str | int) -> Estimate:
        """Student's t interval, for a difference or whatever else can be negative."""
        sums = self._of(figure)
        if not sums.below:
            return Estimate()
        mean, variance = sums.ratio()
        # Where few games differ, their variance says too little: count one more either way.
        half = quantile(sums.games - 1) * math.sqrt(variance + 2 / sums.games**2)
        return Estimate(mean, mean - half, mean + half)
