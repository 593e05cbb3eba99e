"""SIMD gather: loading a different word for each lane."""

from typing import Any

from llvmlite import ir

from giramazzo.kernel.machine import neon
from giramazzo.kernel.machine.registers import AVX2, NEON, REGISTERS, concat, shuffle, split
from giramazzo.kernel.machine.vectors import BLOCK_I32, I1, I32, WIDTH, call_llvm, constant

_MOST_IN_REGISTERS = 16


def gather(builder: Any, words: Any, offsets: Any) -> Any:
    """The word at each of the offsets from a pointer."""
    if REGISTERS is AVX2:
        # For most such processors LLVM would load one word at a time, in much longer code.
        def part(at: Any) -> Any:
            args = at.type(None), words, at, at.type([-1] * AVX2.lanes), ir.IntType(8)(4)
            return call_llvm(builder, "x86.avx2.gather.d.d.256", at.type, *args)

        return concat(builder, list(map(part, split(builder, offsets, AVX2.lanes))))
    # llvmlite takes an address computation to give one pointer, and this gives one for each lane.
    addresses = builder.gep(words, [I32(0)], inbounds=True)
    addresses.indices, addresses.type = [offsets], ir.VectorType(words.type, WIDTH)
    args = addresses, I32(4), constant(ir.VectorType(I1, WIDTH), 1), BLOCK_I32(None)
    return call_llvm(builder, f"masked.gather.v{WIDTH}i32.v{WIDTH}p0", BLOCK_I32, *args)


def look_up(builder: Any, words: Any, length: int, index: Any) -> Any:
    """A gather from a table. A short one is permuted in registers, which is many times faster."""
    if not REGISTERS or length > _MOST_IN_REGISTERS:
        return gather(builder, words, index)
    if REGISTERS is NEON:
        return neon.look_up(builder, words, length, index)
    found, lanes = None, REGISTERS.lanes
    for first in range(0, length, lanes):
        count = min(length - first, lanes)
        start = builder.gep(words, [I32(first)], inbounds=True)
        short = ir.VectorType(I32, count)
        table = builder.load(builder.bitcast(start, short.as_pointer()), align=4)
        padding = [count] * (lanes - count)
        table = shuffle(builder, table, short(ir.Undefined), [*range(count), *padding])
        parts = split(builder, index, lanes)
        permuted = [call_llvm(builder, REGISTERS.permute, x.type, table, x) for x in parts]
        here = concat(builder, permuted)
        reached = builder.icmp_signed(">=", index, constant(BLOCK_I32, first))
        found = here if found is None else builder.select(reached, here, found)
    return found
