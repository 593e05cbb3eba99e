"""numba types for SIMD vectors, called wide here, and Python's operators on them."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_cast, models, register_model

from giramazzo.kernel.machine.compiling import Definition, define_compiled, inline
from giramazzo.kernel.machine.registers import AVX2, NEON, REGISTERS, concat, split

# The games of a block. On x86 they fill two registers, so that two chains of dependent instructions
# overlap. With four, AVX2 runs out of registers, and the code outgrows the instruction cache.
WIDEST = 32
WIDTH = WIDEST // 2 if REGISTERS is AVX2 else WIDEST

I1, I32, I64, F32 = ir.IntType(1), ir.IntType(32), ir.IntType(64), ir.FloatType()
BLOCK_I32, BLOCK_F32 = ir.VectorType(I32, WIDTH), ir.VectorType(F32, WIDTH)


@inline
def round_up(count: int, multiple: int) -> int:
    return count + (-count) % multiple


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


def shaped_as(value: Any, element: Any) -> Any:
    return ir.VectorType(element, WIDTH) if isinstance(value.type, ir.VectorType) else element


def constant(like: Any, number: int) -> Any:
    return like([number] * WIDTH if isinstance(like, ir.VectorType) else number)


def call_llvm(builder: Any, intrinsic: str, result: Any, *args: Any) -> Any:
    shape = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{intrinsic}")
    return builder.call(function, args)


def store_whole(builder: Any, value: Any, pointer: Any) -> None:
    """LLVM turns a select between a new value and the old one into a masked store, which with AVX2
    is many times slower on AMD's processors. A fence hides the select, and costs nothing."""
    if isinstance(value.type, ir.VectorType) and REGISTERS is AVX2:
        floats = builder.bitcast(value, ir.VectorType(F32, value.type.count))
        fenced = call_llvm(builder, f"arithmetic.fence.v{value.type.count}f32", floats.type, floats)
        value = builder.bitcast(fenced, value.type)
    builder.store(value, pointer, align=4)


def broadcast(builder: Any, value: Any) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    blank = ir.VectorType(value.type, WIDTH)(ir.Undefined)
    first = builder.insert_element(blank, value, I32(0))
    return builder.shuffle_vector(first, blank, BLOCK_I32(None))


def as_words(context: Any, builder: Any, value: Any, kind: Any, wide: bool) -> Any:
    """Any number or bool as 32 bits, in every lane if `wide`."""
    if kind == MASK_TYPE:
        return builder.zext(value, BLOCK_I32)
    if kind != LANES_TYPE:
        value = context.cast(builder, value, kind, types.int32)
    return broadcast(builder, value) if wide else value


def is_wide(*kinds: Any) -> bool:
    return any(isinstance(kind, _WideType) for kind in kinds)


def _is_float(*kinds: Any) -> bool:
    return any(kind == FLOATS_TYPE or isinstance(kind, types.Float) for kind in kinds)


def as_floats(context: Any, builder: Any, value: Any, kind: Any, wide: bool) -> Any:
    """Any number or bool as a 32-bit float, in every lane if `wide`."""
    if not _is_float(kind):
        value = as_words(context, builder, value, kind, False)
        value = builder.sitofp(value, shaped_as(value, F32))
    elif kind != FLOATS_TYPE:
        value = context.cast(builder, value, kind, types.float32)
    return broadcast(builder, value) if wide else value


def _widen(context: Any, builder: Any, source: Any, target: Any, value: Any) -> Any:
    if target == MASK_TYPE:
        return broadcast(builder, value)
    return (as_words if target == LANES_TYPE else as_floats)(context, builder, value, source, True)


for _plain in _PLAIN:
    lower_cast(_plain, _WideType)(_widen)


def on_words(write: Callable[..., Any], *, truth: bool = False, floats: bool = False) -> Definition:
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


def compare(builder: Any, how: str, a: Any, b: Any) -> Any:
    return (builder.fcmp_ordered if _holds_floats(a) else builder.icmp_signed)(how, a, b)


def _define_wide(function: Callable[..., Any], define: Definition) -> None:
    """A Python operator or built-in of two numbers, where one of them is wide."""
    define_compiled(
        function,
        lambda *kinds: define(*kinds) if len(kinds) == 2 and is_wide(*kinds) else None,
        *((_WideType, other) for other in (_WideType, *_PLAIN)),
        *((plain, _WideType) for plain in _PLAIN),
    )


_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}


# With -1 for true and 0 for false. They end as plain `and` and `orr`.
_ON_NEON = {"and_": "aarch64.neon.smax.v16i8", "or_": "aarch64.neon.smin.v16i8"}


def _join_on_neon(builder: Any, intrinsic: str, *masks: Any) -> Any:
    """NEON has no registers for masks. LLVM would narrow these, widen them again, and carry the
    result past a branch one lane at a time. An intrinsic on their bytes keeps them whole."""
    as_bytes = ir.VectorType(ir.IntType(8), 4 * WIDTH)
    wide = (builder.bitcast(builder.sext(mask, BLOCK_I32), as_bytes) for mask in masks)
    a, b = (split(builder, each, 4 * NEON.lanes) for each in wide)
    parts = [call_llvm(builder, intrinsic, x.type, x, y) for x, y in zip(a, b, strict=True)]
    joined = builder.bitcast(concat(builder, parts), BLOCK_I32)
    return builder.icmp_signed("<", joined, BLOCK_I32(None))


def _operator(function: Callable[..., Any], instruction: str) -> None:
    compares, on_bits = not instruction.isidentifier(), instruction in ("and_", "or_", "xor")

    def write(builder: Any, a: Any, b: Any) -> Any:
        if compares:
            return compare(builder, instruction, a, b)
        return getattr(builder, "f" * _holds_floats(a) + instruction)(a, b)

    def on_masks(_: Any, builder: Any, a: Any, b: Any) -> Any:
        masks = broadcast(builder, a), broadcast(builder, b)
        if REGISTERS is NEON and instruction in _ON_NEON:
            return _join_on_neon(builder, _ON_NEON[instruction], *masks)
        return write(builder, *masks)

    def define(*kinds: Any) -> Any:
        if on_bits and all(kind in (MASK_TYPE, types.boolean) for kind in kinds):
            return MASK_TYPE, on_masks
        floats = compares or instruction in ("add", "sub", "mul")
        return on_words(write, truth=compares, floats=floats)(*kinds)

    _define_wide(function, define)


for _name, _instruction in {
    **{"add": "add", "sub": "sub", "mul": "mul", "lshift": "shl", "rshift": "ashr"},
    **{"and": "and_", "or": "or_", "xor": "xor"},
}.items():
    _operator(getattr(operator, f"__{_name}__"), _instruction)
    _operator(getattr(operator, f"__i{_name}__"), _instruction)
for _name, _instruction in _COMPARISONS.items():
    _operator(getattr(operator, _name), _instruction)


def extreme(how: str) -> Definition:
    return on_words(lambda code, a, b: code.select(compare(code, how, a, b), a, b), floats=True)


_define_wide(min, extreme("<"))
_define_wide(max, extreme(">"))
