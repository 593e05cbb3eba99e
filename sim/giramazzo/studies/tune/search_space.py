"""The candidates that `tune` may try, and how far each is from the base."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from giramazzo.settings.keys import Value
from giramazzo.studies.common.vary import Axis, Point

# Touching one more setting counts as much as this share of a range.
_FOR_EACH_SETTING = 0.1
# Two candidates really differ if a setting moves another way, or by this share of its range.
_APART = 0.25


def _offset(axis: Axis, place: int) -> float:
    """How far a value is from the base, in the settings' own units; negative if it is lower."""
    steps: list[float] = []
    for new, old in zip(axis.settings(place).values(), axis.base, strict=True):
        if isinstance(new, str) or old is None:
            steps.append(new != old)
        else:
            steps += [a - b for a, b in itertools.zip_longest(*map(_row, (new, old)), fillvalue=0)]
    return math.copysign(sum(map(abs, steps)), sum(steps))


def _row(value: Value) -> Any:
    return value if isinstance(value, tuple) else (value,)


def _in_order(axis: Axis) -> Axis:
    """So that neighbouring places hold similar values, lists and readings too."""
    if axis.is_numeric:
        return axis
    places = sorted(range(len(axis.values)), key=lambda place: _offset(axis, place))
    return replace(axis, values=[axis.values[place] for place in places])


def moved(point: Point, axis: int, place: int) -> Point:
    return (*point[:axis], place, *point[axis + 1 :])


class SearchSpace:
    def __init__(self, axes: Sequence[Axis]) -> None:
        self.axes = [_in_order(axis) for axis in axes]
        self.lengths = [len(axis.values) for axis in axes]
        self.size = math.prod(self.lengths)
        # Each value's offset, as a share of the largest on its axis.
        self._shares: list[list[float]] = []
        for axis in self.axes:
            offsets = [_offset(axis, place) for place in range(len(axis.values))]
            farthest = max(map(abs, offsets)) or 1
            self._shares.append([offset / farthest for offset in offsets])
        # The base, or the point nearest to it where the ranges leave it out.
        self.home: Point = tuple(each.index(min(each, key=abs)) for each in self._shares)

    def position(self, point: Point) -> list[float]:
        return [shares[place] for shares, place in zip(self._shares, point, strict=True)]

    def distance(self, point: Point) -> float:
        return sum(abs(share) + _FOR_EACH_SETTING for share in self.position(point) if share)

    def every(self) -> Iterator[Point]:
        return itertools.product(*map(range, self.lengths))

    def landmarks(self) -> list[Point]:
        """Home, and each setting changed alone: a little, more, and as far as it goes."""
        found = [self.home]
        for axis, (start, length) in enumerate(zip(self.home, self.lengths, strict=True)):
            for end, part in itertools.product((0, length - 1), (1, 0.6, 0.3, 0.1)):
                found.append(moved(self.home, axis, start + round((end - start) * part)))
            found += self.neighbours(self.home, 0, axis)
        return list(dict.fromkeys(found))

    def neighbours(self, point: Point, reach: float, only: int | None = None) -> list[Point]:
        """One setting up or down by the share `reach` of its range, or by one step."""
        found = []
        for axis, length in enumerate(self.lengths):
            step = max(round(reach * length), 1)
            places = (max(point[axis] - step, 0), min(point[axis] + step, length - 1))
            found += [moved(point, axis, place) for place in places if only in (None, axis)]
        return [each for each in found if each != point]

    def differ(self, one: Point, other: Point) -> bool:
        for axis, a, b, *places in zip(
            self.axes, self.position(one), self.position(other), one, other, strict=True
        ):
            another_way = (a > 0) != (b > 0) or (a < 0) != (b < 0)
            if another_way or abs(a - b) >= _APART or not (axis.is_numeric or len({*places}) == 1):
                return True
        return False

    def overdoes(self, point: Point, modest: Point) -> bool:
        """Whether it makes all the changes that `modest` makes, each at least as far."""
        pairs = zip(self.position(point), self.position(modest), strict=True)
        return all(
            theirs in (home, mine) or (axis.is_numeric and a * b > 0 and abs(a) >= abs(b))
            for axis, (a, b), mine, theirs, home in zip(
                self.axes, pairs, point, modest, self.home, strict=True
            )
        )
