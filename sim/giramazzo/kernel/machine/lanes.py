"""`Lanes`: one 32-bit number for each game of a block, each in its own SIMD lane.

The vectors are explicit, so no loop of the rules can fall out of vector code, and a loop over tiers
or cards can stand inside the loop over games. The functions here take plain numbers too. With the
JIT off a `Lanes` is a numpy array.
"""

from numbers import Integral
from typing import Annotated, Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba.core import types

from giramazzo.kernel.machine.compiling import primitive
from giramazzo.kernel.machine.vectors import (
    I1,
    I64,
    MASK_TYPE,
    WIDTH,
    call_llvm,
    compare,
    constant,
    extreme,
    on_words,
    shaped_as,
)

# The rules read, and are type-checked, as if for one game.
Lanes = Annotated[int, "one for each game"]
Mask = Annotated[bool, "one for each game"]
Number = TypeVar("Number", int, float)


class LaneArray(np.ndarray[Any, Any]):
    """`Lanes` with the JIT off. As in compiled code, `a += b` leaves other names of `a` alone."""


for _name in ("add", "sub", "mul", "and", "or", "xor", "lshift", "rshift"):
    setattr(LaneArray, f"__i{_name}__", getattr(np.ndarray, f"__{_name}__"))


_ARRAYS = {np.ndarray, LaneArray}


def _is_wide(*values: Any) -> bool:
    return not _ARRAYS.isdisjoint(map(type, values))


def _wrapped(value: Any) -> Lanes:
    if isinstance(value, np.ndarray):
        return cast(Lanes, value.astype(np.int32).view(LaneArray))
    return (int(value) + 2**31) % 2**32 - 2**31


def _unsigned(word: Any) -> Any:
    return (word.astype(np.int64) if _is_wide(word) else int(word)) & 0xFFFFFFFF


def _select(builder: Any, condition: Any, a: Any, b: Any) -> Any:
    return builder.select(compare(builder, "!=", condition, condition.type(None)), a, b)


@primitive(on_words(_select, floats=True))
def where(condition: Any, then: Number, otherwise: Number) -> Number:
    """`then if condition else otherwise`, with both evaluated: a SIMD select."""
    if _is_wide(condition, then, otherwise):
        return _wrapped(np.where(condition, then, otherwise))
    chosen = then if condition else otherwise
    whole = all(isinstance(value, Integral | np.bool_) for value in (then, otherwise))
    return cast(Number, _wrapped(int(chosen)) if whole else np.float32(chosen))


@primitive(on_words(lambda builder, test, value: _select(builder, test, value, value.type(None))))
def when(condition: Mask, value: Lanes) -> Lanes:
    """`value` where the condition holds, and 0 elsewhere."""
    return where(condition, value, 0)


@primitive(extreme("<"))
def least(a: Lanes, b: Lanes) -> Lanes:
    return where(a < b, a, b)


@primitive(extreme(">"))
def most(a: Lanes, b: Lanes) -> Lanes:
    return where(a > b, a, b)


@primitive(on_words(lambda _, word: word))
def word(number: Lanes) -> Lanes:
    """The low 32 bits. numba widens plain numbers to 64, which halves a vector's lanes."""
    return number if type(number) is int and -(2**31) <= number < 2**31 else _wrapped(number)


def _llvm(builder: Any, name: str, *args: Any) -> Any:
    kind = args[0].type
    suffix = f"v{WIDTH}i32" if isinstance(kind, ir.VectorType) else "i32"
    return call_llvm(builder, f"{name}.{suffix}", kind, *args)


@primitive(on_words(lambda builder, bits, by: _llvm(builder, "fshl", bits, bits, by)))
def rotate(bits: Lanes, by: int) -> Lanes:
    return _wrapped((_unsigned(bits) << by) | (_unsigned(bits) >> (32 - by)))


@primitive(on_words(lambda builder, bits: _llvm(builder, "ctpop", bits)))
def popcount(bits: Lanes) -> Lanes:
    return _wrapped(np.bitwise_count(_unsigned(bits)))


def multiply_high(builder: Any, a: Any, b: Any) -> Any:
    long = shaped_as(a, I64)
    product = builder.mul(builder.zext(a, long), builder.zext(b, long))
    return builder.trunc(builder.lshr(product, constant(long, 32)), a.type)


@primitive(on_words(multiply_high))
def below(luck: Lanes, limit: Lanes) -> Lanes:
    """Multiply-shift range reduction: 32 random bits as a number from 0 to `limit` - 1."""
    return _wrapped((_unsigned(luck) * _unsigned(limit)) >> 32)


def _define_lanes_of(mask: Any) -> Any:
    def codegen(_: Any, builder: Any, value: Any) -> Any:
        return builder.zext(builder.bitcast(value, ir.IntType(WIDTH)), I64)

    return (types.int64, codegen) if mask == MASK_TYPE else None


@primitive(_define_lanes_of)
def lanes_of(mask: Mask) -> int:
    """A movemask: one bit for each lane of the block where the mask holds; 0 if none does."""
    return sum(1 << int(lane) for lane in np.flatnonzero(mask))


@primitive(lambda _: (types.int64, lambda _, builder, bits: builder.cttz(bits, I1(0))))
def first_lane(lanes: int) -> int:
    return (lanes & -lanes).bit_length() - 1
