"""Layouts in compiled code: a cursor is a pointer and a lane, and an attribute is one load."""

import operator
from collections.abc import Iterator
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    typeof_impl,
)

from giramazzo.kernel.machine.compiling import primitive, teach
from giramazzo.kernel.machine.lanes import I32, I64, LANES_TYPE, WIDTH, Lanes, as_words
from giramazzo.kernel.machine.layout import LANES, Address, Layout, Memory, Repeated, size_of

L = TypeVar("L", bound=Layout)
WORDS = types.CPointer(types.int32)
BLOCK, ONE, READ_ONLY = "block", "one", "read_only"


def _name(kind: Any) -> str:
    if isinstance(kind, Repeated):
        return f"{_name(kind.kind)}x{kind.length}"
    return {Lanes: "Lanes", Address: "Address"}.get(kind) or kind.__name__


class CursorType(types.Type):  # type: ignore[misc]
    def __init__(self, kind: Any, mode: str) -> None:
        self.kind, self.mode = kind, mode
        super().__init__(f"{_name(kind)}_{mode}")

    @property
    def key(self) -> Any:
        return self.kind, self.mode

    def type_of(self, kind: Any) -> Any:
        if kind is Lanes:
            return LANES_TYPE if self.mode == BLOCK else types.int32
        shared = {int: types.int32, float: types.float32, Address: types.int64}
        return shared.get(kind) or CursorType(kind, self.mode)


@register_model(CursorType)
class _CursorModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, cursor: CursorType) -> None:
        super().__init__(manager, cursor, [("words", WORDS), ("lane", types.int64)])


def _cursor(builder: Any, words: Any, lane: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [words, lane])


def _pointer(context: Any, builder: Any, owner: CursorType, cursor: Any, kind: Any, at: Any) -> Any:
    words = builder.gep(builder.extract_value(cursor, 0), [at], inbounds=True)
    if kind is Lanes:
        lane = builder.extract_value(cursor, 1)
        if context.enable_boundscheck:
            room = LANES - (WIDTH - 1 if owner.mode == BLOCK else 0)
            cgutils.do_boundscheck(context, builder, lane, I64(room))
        words = builder.gep(words, [lane], inbounds=True)
    if isinstance(owner.type_of(kind), CursorType):
        return words
    return builder.bitcast(words, context.get_value_type(owner.type_of(kind)).as_pointer())


def _read(context: Any, builder: Any, owner: CursorType, cursor: Any, kind: Any, at: Any) -> Any:
    pointer = _pointer(context, builder, owner, cursor, kind, at)
    if isinstance(owner.type_of(kind), CursorType):
        return _cursor(builder, pointer, builder.extract_value(cursor, 1))
    return builder.load(pointer, align=4)


def _write(context: Any, builder: Any, owner: CursorType, *place: Any, value: Any) -> None:
    if owner.mode == READ_ONLY:
        raise TypeError("a policy cannot change what it sees")
    builder.store(value, _pointer(context, builder, owner, *place), align=4)


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = CursorType

    def generic_resolve(self, owner: CursorType, name: str) -> Any:
        field = getattr(owner.kind, "_fields", {}).get(name)
        return field and owner.type_of(field[0])


@lower_getattr_generic(CursorType)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, owner: CursorType, cursor: Any, name: str) -> Any:
    kind, offset = owner.kind._fields[name]
    return _read(context, builder, owner, cursor, kind, I64(offset))


@lower_setattr_generic(CursorType)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    owner = sig.args[0]
    kind, offset = owner.kind._fields[name]
    value = as_words(context, builder, args[1], sig.args[1], owner.type_of(kind) == LANES_TYPE)
    _write(context, builder, owner, args[0], kind, I64(offset), value=value)


def _item_offset(context: Any, builder: Any, owner: CursorType, index: Any, kind: Any) -> Any:
    length = owner.kind.length
    if owner.mode == READ_ONLY:
        # A policy chooses this index, and must not reach other memory with it.
        index = context.cast(builder, index, kind, types.int32)
        index = builder.select(builder.icmp_signed("<", index, I32(0)), I32(0), index)
        last = I32(length - 1)
        index = builder.select(builder.icmp_signed(">", index, last), last, index)
        index = builder.zext(index, I64)
    else:
        index = context.cast(builder, index, kind, types.int64)
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, index, I64(length))
    return builder.mul(index, I64(size_of(owner.kind.kind)))


def _is_many(owner: Any) -> bool:
    return isinstance(owner, CursorType) and isinstance(owner.kind, Repeated)


def _define_getitem(owner: Any, index_type: Any) -> Any:
    def codegen(context: Any, builder: Any, cursor: Any, index: Any) -> Any:
        at = _item_offset(context, builder, owner, index, index_type)
        return _read(context, builder, owner, cursor, owner.kind.kind, at)

    if _is_many(owner) and isinstance(index_type, types.Integer):
        return owner.type_of(owner.kind.kind), codegen
    return None


def _define_setitem(owner: Any, index_type: Any, value_type: Any) -> Any:
    def codegen(context: Any, builder: Any, cursor: Any, index: Any, value: Any) -> None:
        kind = owner.kind.kind
        at = _item_offset(context, builder, owner, index, index_type)
        value = as_words(context, builder, value, value_type, owner.type_of(kind) == LANES_TYPE)
        _write(context, builder, owner, cursor, kind, at, value=value)

    return (types.none, codegen) if _is_many(owner) else None


teach(operator.getitem, _define_getitem, (CursorType, types.Integer))
teach(operator.setitem, _define_setitem, (CursorType, types.Integer, types.Any))
teach(
    len,
    lambda owner: (types.int64, lambda *_: I64(owner.kind.length)) if _is_many(owner) else None,
    (CursorType,),
)


class _LayoutClass(types.Dummy):  # type: ignore[misc]
    def __init__(self, layout: type[Layout]) -> None:
        self.layout = layout
        super().__init__(f"class_{layout.__name__}")

    @property
    def key(self) -> Any:
        return self.layout


register_model(_LayoutClass)(models.OpaqueModel)


class Shape:
    """Carries a layout into compiled code, where a class cannot be an argument."""

    def __init__(self, layout: type[Layout]) -> None:
        self.layout = layout


typeof_impl.register(Shape)(lambda shape, _: _LayoutClass(shape.layout))


def _define_laid_over(shape: Any, memory: Any) -> Any:
    def codegen(context: Any, builder: Any, _: Any, words: Any) -> Any:
        if memory != WORDS:
            words = context.make_array(memory)(context, builder, words).data
        return _cursor(builder, words, I64(0))

    return CursorType(shape.layout, BLOCK), codegen


@primitive(_define_laid_over)
def laid_over(shape: Shape, memory: Memory) -> Any:
    return shape.layout(memory)


def _moved(mode: str) -> Any:
    def define(owner: CursorType, lane_type: Any) -> Any:
        def codegen(context: Any, builder: Any, cursor: Any, lane: Any) -> Any:
            lane = context.cast(builder, lane, lane_type, types.int64)
            return builder.insert_value(cursor, lane, 1)

        return CursorType(owner.kind, mode), codegen

    return primitive(define)


@_moved(ONE)  # type: ignore[untyped-decorator]
def one(cursor: L, lane: int) -> L:
    """The same place, for the game in one lane: its columns read as plain numbers."""
    return cursor._at(int(lane))


@_moved(READ_ONLY)  # type: ignore[untyped-decorator]
def read_only(cursor: L, lane: int) -> L:
    """As `one`, for a policy to look at."""
    memory = cursor._memory.view()
    memory.flags.writeable = False
    return type(cursor)(memory, cursor._offset, int(lane))


@primitive(lambda _: (types.int64, lambda _, builder, cursor: builder.extract_value(cursor, 1)))
def lane_of(cursor: Layout) -> int:
    """The first lane that the cursor covers."""
    lanes = cursor._lanes
    return int(lanes.start) if isinstance(lanes, slice) else lanes


class _BlocksType(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, cursor: CursorType) -> None:
        super().__init__(f"blocks_{cursor}", cursor)


@register_model(_BlocksType)
class _BlocksModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _BlocksType) -> None:
        counter = types.EphemeralPointer(types.int64)
        members = [("words", WORDS), ("lane", counter), ("count", types.int64)]
        super().__init__(manager, kind, members)


def _define_blocks(owner: CursorType, count_type: Any) -> Any:
    def codegen(context: Any, builder: Any, cursor: Any, count: Any) -> Any:
        lane = cgutils.alloca_once_value(builder, I64(0))
        count = context.cast(builder, count, count_type, types.int64)
        words = builder.extract_value(cursor, 0)
        return cgutils.make_anonymous_struct(builder, [words, lane, count])

    return _BlocksType(CursorType(owner.kind, BLOCK)), codegen


@primitive(_define_blocks)
def blocks(cursor: L, count: int) -> Iterator[L]:
    """The same place, for each block of the first `count` lanes. The last block runs past them."""
    if count:
        yield cursor._at(slice(0, count + -count % WIDTH))


@lower_builtin("iternext", _BlocksType)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_block(_: Any, builder: Any, __: Any, args: Any, result: Any) -> None:
    words, counter, count = (builder.extract_value(args[0], k) for k in range(3))
    lane = builder.load(counter)
    result.set_valid(builder.icmp_signed("<", lane, count))
    result.yield_(_cursor(builder, words, lane))
    builder.store(builder.add(lane, ir.Constant(I64, WIDTH)), counter)
