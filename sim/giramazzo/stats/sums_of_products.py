"""Sums of products of the rows' columns, from which every mean and variance follows.

They are whole numbers, so they merge exactly in any order. They are kept by seating: seatings take
turns, and are not drawn by luck, so the differences between them are no part of the error.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import Schedule
from giramazzo.kernel.entry import GAMES, SEATING
from giramazzo.kernel.machine.compiling import BARE, compiled, digest, source_digest
from giramazzo.kernel.machine.layout import Memory
from giramazzo.kernel.result_rows import ROW_COLUMNS

Pair = tuple[str, str]
# Whole wherever it can be, since arithmetic on fractions is many times slower.
Exact = int | Fraction
# A weighted sum of columns, by their names.
Combination = Mapping[str, Exact]

_GOLD = slice(ROW_COLUMNS["gold.0"], ROW_COLUMNS["gold.3"] + 1)
# Below this, a task's sum of products fits 64 bits. Only gold can pass it, from an unlimited bank.
_SAFE = 2**22


def add_products(
    left: Memory, right: Memory, schedule: Schedule, pairs: Memory, totals: NDArray[Any]
) -> None:
    for batch in range(len(schedule)):
        for pair in range(len(pairs)):
            a, b = left[batch, pairs[pair, 0]], right[batch, pairs[pair, 1]]
            total = 0
            for game in range(schedule[batch, GAMES]):
                total += int(a[game]) * int(b[game])
            totals[schedule[batch, SEATING], pair] += total


@cache
def compiled_products() -> Callable[..., None]:
    sig = "void(int32[:, :, ::1], int32[:, :, ::1], int64[:, ::1], int32[:, ::1], int64[:, ::1])"
    version = source_digest("kernel") + source_digest("stats")
    return compiled(add_products, sig, version=version, **BARE)


class Products:
    """The pairs of columns whose products are wanted: of one scenario, or across two."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.index = {pair: number for number, pair in enumerate(dict.fromkeys(pairs))}
        self._columns = np.array([[ROW_COLUMNS[c] for c in pair] for pair in self.index], np.int32)
        self.digest = digest(self._columns.tobytes())

    def of(self, left: Memory, right: Memory, schedule: Schedule, seatings: int) -> NDArray[Any]:
        large = max(rows[:, _GOLD].max() for rows in (left, right)) >= _SAFE
        totals = np.zeros((seatings, len(self.index)), object if large else np.int64)
        add = add_products if large else compiled_products()
        add(left, right, schedule, self._columns, totals)
        return totals.astype(object)


@dataclass(frozen=True)
class Sums:
    products: Products
    by_seating: NDArray[Any]

    @cached_property
    def _totals(self) -> list[int]:
        return list(self.by_seating.sum(axis=0))

    @property
    def games(self) -> int:
        return self.product("one", "one")

    def product(self, left: str, right: str) -> int:
        return self._totals[self.products.index[left, right]]

    def total(self, columns: Combination) -> Exact:
        return sum(weight * self.product(c, "one") for c, weight in columns.items())

    def totals_by_seating(self, columns: Combination) -> list[Exact]:
        terms = [(weight, self.products.index[c, "one"]) for c, weight in columns.items()]
        return [sum(weight * own[at] for weight, at in terms) for own in self.by_seating]

    @cached_property
    def games_by_seating(self) -> list[int]:
        return list(self.by_seating[:, self.products.index["one", "one"]])

    def squares(self, columns: Combination) -> Exact:
        terms = columns.items()
        return sum(v * w * self.product(min(a, b), max(a, b)) for a, v in terms for b, w in terms)

    def across(self, left: Combination, right: Combination) -> Exact:
        return sum(v * w * self.product(a, b) for a, v in left.items() for b, w in right.items())


def variance(
    squares: Exact, totals: list[Exact], games: list[int], scale: Exact
) -> tuple[float, int]:
    """The variance of a sum over games divided by `scale`, stratified by seating, and its degrees
    of freedom. Nothing is rounded before the last division."""
    played = [(total, count) for total, count in zip(totals, games, strict=True) if count]
    if sum(games) < 3 * len(played):
        played = [(sum(totals), sum(games))]  # Too few games to tell the seatings apart.
    freedom, common = sum(games) - len(played), math.lcm(*(count for _total, count in played))
    within = squares * common - sum(total**2 * (common // count) for total, count in played)
    return float(within * sum(games) / (max(freedom, 1) * common * scale**2)), freedom
