"""Structures of arrays in one buffer of 32-bit words, declared as classes.

A field is a `Lanes` column (one word for each game), an `int`, `float` or `Address` that all games
share, another layout, or `Annotated[Many[kind], length]`. An instance is a cursor: it points at one
struct, and at one lane or a block of lanes, and its attributes read and write the memory. This file
is the cursor in Python; `cursors.py` is the same in compiled code.
"""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.machine.lanes import LaneArray, Lanes
from giramazzo.kernel.machine.vectors import WIDEST, round_up

# Whole vectors, and no power of two, so that the columns do not map to the same cache sets.
LANES = 17 * WIDEST
_CACHE_LINE = 16  # words

Address = Annotated[int, "64 bits"]
Memory = NDArray[np.int32]
T = TypeVar("T")


@dataclass(frozen=True)
class Repeated:
    kind: Any
    length: int

    @cached_property
    def stride(self) -> int:
        return size_of(self.kind)


def size_of(kind: Any) -> int:
    if isinstance(kind, Repeated):
        return kind.length * size_of(kind.kind)
    return {Lanes: LANES, int: 1, float: 1, Address: 2}.get(kind) or kind._size


def _kind_of(annotation: Any) -> Any:
    if annotation in (Lanes, Address) or not get_args(annotation):
        return annotation
    many, length = get_args(annotation)
    return Repeated(_kind_of(get_args(many)[0]), length)


def new_memory(words: int) -> Memory:
    """Zeroed, and starting on a cache line."""
    spare = np.zeros(words + _CACHE_LINE, np.int32)
    start = -spare.ctypes.data // 4 % _CACHE_LINE
    return spare[start : start + words]


class Cursor:
    __slots__ = ("_lanes", "_memory", "_offset")

    def __init__(self, memory: Memory, offset: int = 0, lanes: int | slice = 0) -> None:
        self._memory, self._offset, self._lanes = memory, offset, lanes

    def _read(self, kind: Any, offset: int) -> Any:
        at = self._offset + offset
        if kind is int:
            return self._memory.item(at)
        if kind is float:
            return self._memory.view(np.float32)[at]
        if kind is Lanes:
            if isinstance(self._lanes, slice):
                return self._memory[at : at + LANES][self._lanes].copy().view(LaneArray)
            return self._memory.item(at + range(LANES)[self._lanes])
        if kind is Address:
            return int(self._memory[at : at + 2].view(np.int64)[0])
        if isinstance(kind, Repeated):
            return Many(kind, self._memory, at, self._lanes)
        return kind(self._memory, at, self._lanes)

    def _write(self, kind: Any, offset: int, value: Any) -> None:
        at = self._offset + offset
        if kind is int:
            self._memory[at] = value
        elif kind is float:
            self._memory.view(np.float32)[at] = value
        elif kind is Address:
            self._memory[at : at + 2].view(np.int64)[0] = value
        else:
            assert kind is Lanes
            self._memory[at : at + LANES][self._lanes] = value


class Many(Cursor, Generic[T]):
    """An array of fixed length. In read-only memory an index is clamped to its ends."""

    __slots__ = ("_kind",)

    def __init__(self, kind: Repeated, memory: Memory, offset: int, lanes: int | slice) -> None:
        super().__init__(memory, offset, lanes)
        self._kind = kind

    def _place(self, index: int) -> tuple[Any, int]:
        kind = self._kind
        if not 0 <= index < kind.length:
            if self._memory.flags.writeable:
                raise IndexError(f"index {index} is outside a list of {kind.length}")
            index = 0 if index < 0 else kind.length - 1
        return kind.kind, operator.index(index) * kind.stride

    def __len__(self) -> int:
        return self._kind.length

    def __iter__(self) -> Iterator[T]:
        if self._kind.kind is int:
            numbers: list[T] = self._memory[self._offset :][: len(self)].tolist()
            return iter(numbers)
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int) -> T:
        found: T = self._read(*self._place(index))
        return found

    def __setitem__(self, index: int, value: T) -> None:
        self._write(*self._place(index), value)


class Layout(Cursor):
    __slots__ = ()
    _fields: ClassVar[dict[str, tuple[Any, int]]]
    _size: ClassVar[int]

    def __init_subclass__(cls) -> None:
        cls._fields, offset = {}, 0
        for name, annotation in cls.__annotations__.items():
            kind = _kind_of(annotation)
            if size_of(kind) >= LANES:
                offset = round_up(offset, _CACHE_LINE)
            cls._fields[name] = kind, offset
            setattr(cls, name, _field(kind, offset))
            offset += size_of(kind)
        cls._size = round_up(offset, _CACHE_LINE) if offset >= LANES else offset

    def _at(self, lanes: int | slice) -> Self:
        return type(self)(self._memory, self._offset, lanes)


def _field(kind: Any, offset: int) -> property:
    return property(
        lambda cursor: cursor._read(kind, offset),
        lambda cursor, value: cursor._write(kind, offset, value),
    )


def columns_of(kind: Any, offset: int = 0, path: str = "") -> dict[str, int]:
    """Where each column starts, by its dotted path, such as `seats.0.gold`."""
    if kind is Lanes:
        return {path[1:]: offset}
    if kind in (int, float, Address):
        return {}
    if isinstance(kind, Repeated):
        parts = {str(k): (kind.kind, k * size_of(kind.kind)) for k in range(kind.length)}
    else:
        parts = kind._fields
    found: dict[str, int] = {}
    for name, (part, at) in parts.items():
        found |= columns_of(part, offset + at, f"{path}.{name}")
    return found
