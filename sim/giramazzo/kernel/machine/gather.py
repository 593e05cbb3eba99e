"""Reading a different word for each lane."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from giramazzo.kernel.machine.vectors import I1, I32, WIDTH, constant
from giramazzo.kernel.machine.x86_intrinsics import instruction, joined, picked, registers_of, split

_WORDS = ir.VectorType(I32, WIDTH)
_MOST_IN_REGISTERS = 16


def gather(builder: Any, words: Any, offsets: Any) -> Any:
    """The word at each of the offsets from a pointer."""
    # llvmlite takes an address computation to give one pointer, and this gives one for each lane.
    addresses = builder.gep(words, [I32(0)], inbounds=True)
    addresses.indices, addresses.type = [offsets], ir.VectorType(words.type, WIDTH)
    args = addresses, I32(4), constant(ir.VectorType(I1, WIDTH), 1), _WORDS(None)
    shape = ir.FunctionType(_WORDS, [arg.type for arg in args])
    name = f"llvm.masked.gather.v{WIDTH}i32.v{WIDTH}p0"
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), args)


def look_up(context: Any, builder: Any, words: Any, length: int, index: Any) -> Any:
    """The same, within a table. A short one is held in registers, which is many times faster."""
    registers = registers_of(context)
    if not registers or length > _MOST_IN_REGISTERS:
        return gather(builder, words, index)
    found, lanes = None, registers.lanes
    for first in range(0, length, lanes):
        count = min(length - first, lanes)
        start = builder.gep(words, [I32(first)], inbounds=True)
        table = builder.load(
            builder.bitcast(start, ir.VectorType(I32, count).as_pointer()), align=4
        )
        table = picked(
            builder, table, table.type(ir.Undefined), [*range(count), *[count] * (lanes - count)]
        )
        parts = split(builder, index, lanes)
        here = joined(
            builder, [instruction(builder, registers.permute, x.type, table, x) for x in parts]
        )
        reached = builder.icmp_signed(">=", index, constant(_WORDS, first))
        found = here if found is None else builder.select(reached, here, found)
    return found
