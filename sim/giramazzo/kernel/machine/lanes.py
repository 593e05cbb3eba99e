"""`Lanes`: one 32-bit number for each game of a block, held in vector registers.

The vectors are explicit, so no loop of the rules can fall out of vector code, and a loop over tiers
or cards can stand inside the loop over games. The functions here take plain numbers too. With the
JIT off a `Lanes` is a numpy array.
"""

import operator
from collections.abc import Callable
from numbers import Integral
from typing import Annotated, Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_cast, models, register_model

from giramazzo.kernel.machine.compiling import Definition, primitive, teach

# Two 512-bit registers, so that two chains of dependent instructions overlap.
WIDTH = 32

# The rules read, and are type-checked, as if for one game.
Lanes = Annotated[int, "one for each game"]
Mask = Annotated[bool, "one for each game"]
Number = TypeVar("Number", int, float)

I1, I32, I64, F32 = ir.IntType(1), ir.IntType(32), ir.IntType(64), ir.FloatType()


class _WideType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, element: Any, plain: Any) -> None:
        super().__init__(name)
        self.element, self.plain = element, plain

    def unify(self, _: Any, other: Any) -> Any:
        # So that a total can start as a plain 0.
        return self if isinstance(other, self.plain) else None


LANES_TYPE = _WideType("Lanes", I32, types.Integer)
MASK_TYPE = _WideType("Mask", I1, types.Boolean)
# Only policies use these.
FLOATS_TYPE = _WideType("Floats", F32, types.Float)
_PLAIN = (types.Integer, types.Boolean, types.Float)


@register_model(_WideType)
class _WideModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, wide: _WideType) -> None:
        super().__init__(manager, wide, ir.VectorType(wide.element, WIDTH))


class LaneArray(np.ndarray[Any, Any]):
    """`Lanes` with the JIT off. As in compiled code, `a += b` leaves other names of `a` alone."""


for _name in ("add", "sub", "mul", "and", "or", "xor", "lshift", "rshift"):
    setattr(LaneArray, f"__i{_name}__", getattr(np.ndarray, f"__{_name}__"))


def _like(value: Any, element: Any) -> Any:
    return ir.VectorType(element, WIDTH) if isinstance(value.type, ir.VectorType) else element


def constant(like: Any, number: int) -> Any:
    return like([number] * WIDTH if isinstance(like, ir.VectorType) else number)


def spread(builder: Any, value: Any) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    blank = ir.VectorType(value.type, WIDTH)(ir.Undefined)
    first = builder.insert_element(blank, value, I32(0))
    return builder.shuffle_vector(first, blank, ir.VectorType(I32, WIDTH)(None))


def as_words(context: Any, builder: Any, value: Any, kind: Any, wide: bool) -> Any:
    """Any number or truth as 32 bits, in every lane if `wide`."""
    if kind == MASK_TYPE:
        return builder.zext(value, ir.VectorType(I32, WIDTH))
    if kind != LANES_TYPE:
        value = context.cast(builder, value, kind, types.int32)
    return spread(builder, value) if wide else value


def is_wide(*kinds: Any) -> bool:
    return any(isinstance(kind, _WideType) for kind in kinds)


def _is_float(*kinds: Any) -> bool:
    return any(kind == FLOATS_TYPE or isinstance(kind, types.Float) for kind in kinds)


def as_floats(context: Any, builder: Any, value: Any, kind: Any, wide: bool) -> Any:
    """Any number or truth as a 32-bit float, in every lane if `wide`."""
    if not _is_float(kind):
        value = as_words(context, builder, value, kind, False)
        value = builder.sitofp(value, _like(value, F32))
    elif kind != FLOATS_TYPE:
        value = context.cast(builder, value, kind, types.float32)
    return spread(builder, value) if wide else value


def _widen(context: Any, builder: Any, source: Any, target: Any, value: Any) -> Any:
    if target == MASK_TYPE:
        return spread(builder, value)
    return (as_words if target == LANES_TYPE else as_floats)(context, builder, value, source, True)


for _plain in _PLAIN:
    lower_cast(_plain, _WideType)(_widen)


def _on_words(
    write: Callable[..., Any], *, truth: bool = False, floats: bool = False
) -> Definition:
    """A primitive whose arguments all become 32-bit: wide if any is, and floats if any is."""

    def define(*kinds: Any) -> Any:
        if not all(isinstance(kind, (_WideType, *_PLAIN)) for kind in kinds):
            return None
        wide, fractional = is_wide(*kinds), _is_float(*kinds)
        if fractional and not floats:
            return None
        convert = as_floats if fractional else as_words

        def codegen(context: Any, builder: Any, *args: Any) -> Any:
            pairs = zip(args, kinds, strict=True)
            return write(builder, *(convert(context, builder, *pair, wide) for pair in pairs))

        if truth:
            return (MASK_TYPE if wide else types.boolean), codegen
        if fractional:
            return (FLOATS_TYPE if wide else types.float32), codegen
        return (LANES_TYPE if wide else types.int32), codegen

    return define


def _holds_floats(value: Any) -> bool:
    return bool(getattr(value.type, "element", value.type) == F32)


def _compare(builder: Any, how: str, a: Any, b: Any) -> Any:
    return (builder.fcmp_ordered if _holds_floats(a) else builder.icmp_signed)(how, a, b)


def _teach_wide(function: Callable[..., Any], define: Definition) -> None:
    """A Python operator or built-in of two numbers, where one of them is wide."""
    teach(
        function,
        lambda *kinds: define(*kinds) if len(kinds) == 2 and is_wide(*kinds) else None,
        *((_WideType, other) for other in (_WideType, *_PLAIN)),
        *((plain, _WideType) for plain in _PLAIN),
    )


def _operator(function: Callable[..., Any], instruction: str) -> None:
    compares, on_bits = not instruction.isidentifier(), instruction in ("and_", "or_", "xor")

    def write(builder: Any, a: Any, b: Any) -> Any:
        if compares:
            return _compare(builder, instruction, a, b)
        return getattr(builder, "f" * _holds_floats(a) + instruction)(a, b)

    def define(*kinds: Any) -> Any:
        if on_bits and all(kind in (MASK_TYPE, types.boolean) for kind in kinds):
            return MASK_TYPE, lambda _, builder, a, b: write(
                builder, spread(builder, a), spread(builder, b)
            )
        floats = compares or instruction in ("add", "sub", "mul")
        return _on_words(write, truth=compares, floats=floats)(*kinds)

    _teach_wide(function, define)


for _name, _instruction in {
    **{"add": "add", "sub": "sub", "mul": "mul", "lshift": "shl", "rshift": "ashr"},
    **{"and": "and_", "or": "or_", "xor": "xor"},
}.items():
    _operator(getattr(operator, f"__{_name}__"), _instruction)
    _operator(getattr(operator, f"__i{_name}__"), _instruction)
for _name, _instruction in {
    **{"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
}.items():
    _operator(getattr(operator, _name), _instruction)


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
    return builder.select(_compare(builder, "!=", condition, condition.type(None)), a, b)


@primitive(_on_words(_select, floats=True))
def where(condition: Any, then: Number, otherwise: Number) -> Number:
    """`then if condition else otherwise`, with both worked out."""
    if _is_wide(condition, then, otherwise):
        return cast(Number, _wrapped(np.where(condition, then, otherwise)))
    chosen = then if condition else otherwise
    whole = all(isinstance(value, Integral | np.bool_) for value in (then, otherwise))
    return cast(Number, _wrapped(int(chosen)) if whole else np.float32(chosen))


def _extreme(how: str) -> Definition:
    return _on_words(lambda code, a, b: code.select(_compare(code, how, a, b), a, b), floats=True)


_teach_wide(min, _extreme("<"))
_teach_wide(max, _extreme(">"))


@primitive(_on_words(lambda builder, test, value: _select(builder, test, value, value.type(None))))
def when(condition: Mask, value: Lanes) -> Lanes:
    """`value` where the condition holds, and 0 elsewhere."""
    return where(condition, value, 0)


@primitive(_extreme("<"))
def least(a: Lanes, b: Lanes) -> Lanes:
    return where(a < b, a, b)


@primitive(_extreme(">"))
def most(a: Lanes, b: Lanes) -> Lanes:
    return where(a > b, a, b)


@primitive(_on_words(lambda _, word: word))
def word(number: Lanes) -> Lanes:
    """The low 32 bits. numba widens plain numbers to 64, which halves a vector's lanes."""
    return number if type(number) is int and -(2**31) <= number < 2**31 else _wrapped(number)


def _llvm(builder: Any, name: str, *args: Any) -> Any:
    kind = args[0].type
    suffix = f"v{WIDTH}i32" if isinstance(kind, ir.VectorType) else "i32"
    shape = ir.FunctionType(kind, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.{suffix}")
    return builder.call(function, args)


@primitive(_on_words(lambda builder, bits, by: _llvm(builder, "fshl", bits, bits, by)))
def rotate(bits: Lanes, by: int) -> Lanes:
    return _wrapped(_unsigned(bits) << by | _unsigned(bits) >> 32 - by)


@primitive(_on_words(lambda builder, bits: _llvm(builder, "ctpop", bits)))
def bits_set(bits: Lanes) -> Lanes:
    return _wrapped(np.bitwise_count(_unsigned(bits)))


def _high_half(builder: Any, a: Any, b: Any) -> Any:
    long = _like(a, I64)
    product = builder.mul(builder.zext(a, long), builder.zext(b, long))
    return builder.trunc(builder.lshr(product, constant(long, 32)), a.type)


@primitive(_on_words(_high_half))
def below(luck: Lanes, limit: Lanes) -> Lanes:
    """32 random bits as a number from 0 to `limit` - 1. `luck * limit` is the luck left over."""
    return _wrapped(_unsigned(luck) * _unsigned(limit) >> 32)


def _define_lanes_of(mask: Any) -> Any:
    def codegen(_: Any, builder: Any, value: Any) -> Any:
        return builder.zext(builder.bitcast(value, ir.IntType(WIDTH)), I64)

    return (types.int64, codegen) if mask == MASK_TYPE else None


@primitive(_define_lanes_of)
def lanes_of(mask: Mask) -> int:
    """The lanes of the block where the mask holds, one bit each; so 0 if it holds nowhere."""
    return sum(1 << int(lane) for lane in np.flatnonzero(mask))


@primitive(lambda _: (types.int64, lambda _, builder, bits: builder.cttz(bits, I1(0))))
def first_lane(lanes: int) -> int:
    return (lanes & -lanes).bit_length() - 1
