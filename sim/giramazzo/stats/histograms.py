"""How often each value comes up, in whole numbers that merge exactly in any order.

The scorings of one game resemble each other, so standard errors are clustered by game.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Self

import numpy as np
from numpy.typing import NDArray

from giramazzo.stats.intervals import Estimate, of_amount
from giramazzo.stats.tallies import RatioSums

Numbers = NDArray[np.int64]


def _runs(keys: Numbers) -> tuple[Numbers, Numbers]:
    """Where each run of equal keys starts, and its length."""
    edges = np.flatnonzero(np.concatenate(([True], keys[1:] != keys[:-1], [True])))
    return edges[:-1], edges[1:] - edges[:-1]


@dataclass
class Distribution:
    games: int = 0
    counts: Counter[int] = field(default_factory=Counter)
    # By value, summed over the games: its count times the game's observations, its count squared,
    # and what it adds to the square of the count of values that are at least as high.
    _by_size: Counter[int] = field(default_factory=Counter)
    _squares: Counter[int] = field(default_factory=Counter)
    _tail_squares: Counter[int] = field(default_factory=Counter)

    @classmethod
    def of(cls, values: Numbers, games: Numbers | None = None) -> Self:
        """`games` says in which game each value was seen; without it, each in its own."""
        if not len(values):
            return cls()
        if games is None:
            counts = Counter(values.tolist())
            return cls(len(values), counts, counts.copy(), counts.copy(), counts.copy())
        span = int(values.max()) + 1
        # By game, and within a game the highest value first.
        keys = np.sort((games - games.min()) * span + (span - 1 - values))
        starts, times = _runs(keys)
        game, below_top = np.divmod(keys[starts], span)
        firsts, distinct = _runs(game)
        higher = starts - np.repeat(starts[firsts], distinct)
        sizes = np.repeat(np.add.reduceat(times, firsts), distinct)
        seen, which = np.unique(span - 1 - below_top, return_inverse=True)

        def summed(weights: Numbers) -> Counter[int]:
            totals = np.bincount(which, weights).astype(np.int64)
            return Counter(dict(zip(seen.tolist(), totals.tolist(), strict=True)))

        parts = times, times * sizes, times**2, (higher + times) ** 2 - higher**2
        return cls(len(firsts), *map(summed, parts))

    def add(self, other: "Distribution") -> None:
        self.games += other.games
        self.counts.update(other.counts)
        self._by_size.update(other._by_size)
        self._squares.update(other._squares)
        self._tail_squares.update(other._tail_squares)

    def _shares(self, sums: dict[int, tuple[int, ...]]) -> dict[int, Estimate]:
        total, size_squares = self.counts.total(), self._by_size.total()
        return {
            value: RatioSums(self.games, count, total, squares, by_size, size_squares).share()
            for value, (count, by_size, squares) in sums.items()
        }

    def exactly(self, values: list[int] | None = None) -> dict[int, Estimate]:
        """The share of each of these values, or of each that was seen, lowest first."""
        sums, values = (self.counts, self._by_size, self._squares), values or sorted(self.counts)
        return self._shares({v: tuple(each[v] for each in sums) for v in values})

    def at_least(self, values: list[int]) -> dict[int, Estimate]:
        """The share that is as high as each of these values, or higher."""
        falling = sorted({*values, *self.counts}, reverse=True)
        sums = self.counts, self._by_size, self._tail_squares
        tails = zip(*(accumulate([each[value] for value in falling]) for each in sums), strict=True)
        by_value = dict(zip(falling, tails, strict=True))
        return self._shares({value: by_value[value] for value in values})

    def between(self, low: float, high: float) -> Estimate:
        """The share from `low` to `high`, both included, of values that come one to a game."""
        games = self.games
        count = sum(times for value, times in self.counts.items() if low <= value <= high)
        return RatioSums(games, count, games, count, count, games).share()

    def quantile(self, share: float) -> int:
        """The lowest value that this share of the observations do not pass."""
        rising, wanted = sorted(self.counts), math.ceil(share * self.counts.total())
        so_far = accumulate(self.counts[value] for value in rising)
        return next(value for value, count in zip(rising, so_far, strict=True) if count >= wanted)

    def mean(self) -> Estimate:
        """For values that come one to a game."""
        games = self.games
        if not games:
            return Estimate()
        total = sum(value * count for value, count in self.counts.items())
        squares = sum(value * value * count for value, count in self.counts.items())
        variance = (games * squares - total * total) / games**2 / max(games - 1, 1)
        return of_amount(total / games, variance, games - 1, games)
