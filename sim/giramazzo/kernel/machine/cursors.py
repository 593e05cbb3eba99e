"""Layouts in compiled code: a cursor is a pointer and a lane, and an attribute is one load."""

import operator
from collections.abc import Iterator
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils, config, types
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

from giramazzo.kernel.machine.compiling import Definition, define_compiled, primitive
from giramazzo.kernel.machine.gather import gather, look_up
from giramazzo.kernel.machine.lanes import Lanes
from giramazzo.kernel.machine.layout import LANES, Address, Layout, Memory, Repeated, size_of
from giramazzo.kernel.machine.vectors import (
    FLOATS_TYPE,
    I64,
    LANES_TYPE,
    WIDTH,
    as_words,
    constant,
    round_up,
    store_whole,
)

L = TypeVar("L", bound=Layout)
WORDS = types.CPointer(types.int32)
# The lanes that a cursor covers: a block of neighbours, a single one, or any that a `Lanes` names.
BLOCK, ONE, SCATTERED = "block", "one", "scattered"


def _name(kind: Any) -> str:
    if isinstance(kind, Repeated):
        return f"{_name(kind.kind)}x{kind.length}"
    return {Lanes: "Lanes", Address: "Address"}.get(kind) or kind.__name__


class CursorType(types.Type):  # type: ignore[misc]
    def __init__(self, kind: Any, mode: str, writable: bool = True) -> None:
        self.kind, self.mode, self.writable = kind, mode, writable
        super().__init__(f"{_name(kind)}_{mode}{'' if writable else '_seen'}")

    @property
    def key(self) -> Any:
        return self.kind, self.mode, self.writable

    def type_of(self, kind: Any) -> Any:
        if kind is Lanes:
            return types.int32 if self.mode == ONE else LANES_TYPE
        shared = {int: types.int32, float: types.float32, Address: types.int64}
        return shared.get(kind) or CursorType(kind, self.mode, self.writable)


@register_model(CursorType)
class _CursorModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, cursor: CursorType) -> None:
        lane = LANES_TYPE if cursor.mode == SCATTERED else types.int64
        super().__init__(manager, cursor, [("words", WORDS), ("lane", lane)])


def _cursor(builder: Any, words: Any, lane: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [words, lane])


def _pointer(context: Any, builder: Any, owner: CursorType, cursor: Any, kind: Any, at: Any) -> Any:
    words = builder.gep(builder.extract_value(cursor, 0), [at], inbounds=True)
    if kind is Lanes:
        lane = builder.extract_value(cursor, 1)
        if config.BOUNDSCHECK:
            room = LANES - (WIDTH - 1 if owner.mode == BLOCK else 0)
            cgutils.do_boundscheck(context, builder, lane, I64(room))
        words = builder.gep(words, [lane], inbounds=True)
    if isinstance(owner.type_of(kind), CursorType):
        return words
    return builder.bitcast(words, context.get_value_type(owner.type_of(kind)).as_pointer())


def _read(context: Any, builder: Any, owner: CursorType, cursor: Any, kind: Any, at: Any) -> Any:
    words, lane = (builder.extract_value(cursor, part) for part in range(2))
    if kind is Lanes and owner.mode == SCATTERED:
        return gather(builder, builder.gep(words, [at], inbounds=True), lane)
    pointer = _pointer(context, builder, owner, cursor, kind, at)
    if isinstance(owner.type_of(kind), CursorType):
        return _cursor(builder, pointer, lane)
    return builder.load(pointer, align=4)


def _write(context: Any, builder: Any, owner: CursorType, *place: Any, value: Any) -> None:
    if not owner.writable:
        raise TypeError("a policy cannot change what it sees")
    store_whole(builder, value, _pointer(context, builder, owner, *place))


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


def _clamped(context: Any, builder: Any, owner: CursorType, index: Any, kind: Any) -> Any:
    """A policy chooses this index, and must not reach other memory with it."""
    index = as_words(context, builder, index, kind, False)
    for how, end in (("<", 0), (">", owner.kind.length - 1)):
        end = constant(index.type, end)
        index = builder.select(builder.icmp_signed(how, index, end), end, index)
    return index


def _item_offset(context: Any, builder: Any, owner: CursorType, index: Any, kind: Any) -> Any:
    if owner.writable:
        index = context.cast(builder, index, kind, types.int64)
        if config.BOUNDSCHECK:
            cgutils.do_boundscheck(context, builder, index, I64(owner.kind.length))
    else:
        index = builder.zext(_clamped(context, builder, owner, index, kind), I64)
    return builder.mul(index, I64(size_of(owner.kind.kind)))


def _is_many(owner: Any) -> bool:
    return isinstance(owner, CursorType) and isinstance(owner.kind, Repeated)


def _define_pick(owner: CursorType) -> Any:
    """Each lane has its own index: into a table of numbers, or among the seats."""
    item = owner.kind.kind

    def codegen(context: Any, builder: Any, cursor: Any, index: Any) -> Any:
        words, lane = (builder.extract_value(cursor, part) for part in range(2))
        index = _clamped(context, builder, owner, index, LANES_TYPE)
        if item in (int, float):
            found = look_up(builder, words, owner.kind.length, index)
            return builder.bitcast(found, context.get_value_type(result))
        start = builder.mul(index, constant(index.type, size_of(item)))
        return _cursor(builder, words, builder.add(lane, start))

    result = {int: LANES_TYPE, float: FLOATS_TYPE}.get(item) or owner.type_of(item)
    among_seats = owner.mode == SCATTERED and size_of(item) > LANES
    return (result, codegen) if item in (int, float) or among_seats else None


def _define_getitem(owner: Any, index_type: Any) -> Any:
    def codegen(context: Any, builder: Any, cursor: Any, index: Any) -> Any:
        at = _item_offset(context, builder, owner, index, index_type)
        return _read(context, builder, owner, cursor, owner.kind.kind, at)

    if _is_many(owner) and isinstance(index_type, types.Integer):
        return owner.type_of(owner.kind.kind), codegen
    return _define_pick(owner) if _is_many(owner) and index_type == LANES_TYPE else None


def _define_setitem(owner: Any, index_type: Any, value_type: Any) -> Any:
    def codegen(context: Any, builder: Any, cursor: Any, index: Any, value: Any) -> None:
        kind = owner.kind.kind
        at = _item_offset(context, builder, owner, index, index_type)
        value = as_words(context, builder, value, value_type, owner.type_of(kind) == LANES_TYPE)
        _write(context, builder, owner, cursor, kind, at, value=value)

    return (types.none, codegen) if _is_many(owner) else None


define_compiled(operator.getitem, _define_getitem, (CursorType, types.Any))
define_compiled(operator.setitem, _define_setitem, (CursorType, types.Integer, types.Any))
define_compiled(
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


class LayoutArgument:
    """Carries a layout into compiled code, where a class cannot be an argument."""

    def __init__(self, layout: type[Layout]) -> None:
        self.layout = layout


typeof_impl.register(LayoutArgument)(lambda shape, _: _LayoutClass(shape.layout))


def _define_laid_over(shape: Any, memory: Any) -> Any:
    def codegen(context: Any, builder: Any, _: Any, words: Any) -> Any:
        if memory != WORDS:
            words = context.make_array(memory)(context, builder, words).data
        return _cursor(builder, words, I64(0))

    return CursorType(shape.layout, BLOCK), codegen


@primitive(_define_laid_over)
def laid_over(shape: LayoutArgument, memory: Memory) -> Any:
    """A cursor that reads `memory` as this layout."""
    return shape.layout(memory)


def _moved(writable: bool) -> Definition:
    def define(owner: CursorType, lane_type: Any) -> Any:
        mode = SCATTERED if lane_type == LANES_TYPE else ONE

        def codegen(context: Any, builder: Any, cursor: Any, lane: Any) -> Any:
            if mode == ONE:
                lane = context.cast(builder, lane, lane_type, types.int64)
            return _cursor(builder, builder.extract_value(cursor, 0), lane)

        return CursorType(owner.kind, mode, writable and owner.writable), codegen

    return define


@primitive(_moved(True))
def one(cursor: L, lane: int) -> L:
    """The cursor at the game in one lane: its columns read as plain numbers."""
    return cursor._at(int(lane))


@primitive(_moved(False))
def read_only_at(cursor: L, lanes: Lanes) -> L:
    """A read-only cursor at one lane, or at those that a `Lanes` names, which are then gathered."""
    return read_only(one(cursor, lanes))


@primitive(lambda of: (CursorType(of.kind, of.mode, False), lambda _, __, cursor: cursor))
def read_only(cursor: L) -> L:
    """The same cursor, for a policy: it cannot write, and its indices are clamped."""
    memory = cursor._memory.view()
    memory.flags.writeable = False
    return type(cursor)(memory, cursor._offset, cursor._lanes)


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
    """The cursor at each block of the first `count` lanes. The last block runs past them."""
    if count:
        yield cursor._at(slice(0, round_up(count, WIDTH)))


@lower_builtin("iternext", _BlocksType)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_block(_: Any, builder: Any, __: Any, args: Any, result: Any) -> None:
    words, counter, count = (builder.extract_value(args[0], k) for k in range(3))
    lane = builder.load(counter)
    result.set_valid(builder.icmp_signed("<", lane, count))
    result.yield_(_cursor(builder, words, lane))
    builder.store(builder.add(lane, ir.Constant(I64, WIDTH)), counter)
