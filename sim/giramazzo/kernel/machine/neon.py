"""The operations that take another shape in ARM's NEON than on x86. The digits are the same."""

from typing import Any

from llvmlite import ir

from giramazzo.kernel.machine.registers import NEON, concat, shuffle, split
from giramazzo.kernel.machine.vectors import BLOCK_I32, I32, WIDTH, call_llvm, constant

_I16 = ir.IntType(16)
_WORDS, _BYTES = ir.VectorType(I32, NEON.lanes), ir.VectorType(ir.IntType(8), 4 * NEON.lanes)
# The low 16 bits of a block's lanes and the high 16 bits, each in vectors of four lanes.
Halves = list[list[Any]]


def load_pairs(code: Any, block: Any) -> Halves:
    """A block's pairs, which `ld2` parts as it reads them."""
    eight, start = ir.VectorType(_I16, 2 * NEON.lanes), code.bitcast(block, _I16.as_pointer())
    both = ir.LiteralStructType([eight, eight])
    loads = [
        call_llvm(code, "aarch64.neon.ld2.v8i16.p0", both, code.gep(start, [I32(2 * lane)]))
        for lane in range(0, WIDTH, eight.count)
    ]
    sides = ([code.extract_value(each, side) for each in loads] for side in (0, 1))
    return [[part for each in side for part in split(code, each, NEON.lanes)] for side in sides]


def load_one_pair(code: Any, word: Any) -> Halves:
    """The same pair for every lane."""
    pair = code.load(code.bitcast(word, ir.VectorType(_I16, 2).as_pointer()), align=4)
    parts = WIDTH // NEON.lanes
    return [[shuffle(code, pair, pair, [side] * NEON.lanes)] * parts for side in (0, 1)]


def with_products(code: Any, total: Any, a: Halves, b: Halves) -> Any:
    """`total` and the products of the halves. LLVM joins each `smull` and its sum in an `smlal`."""
    sums = split(code, total, NEON.lanes)
    for sides in zip(a, b, strict=True):
        factors = zip(*sides, strict=True)
        products = [call_llvm(code, NEON.pair_products, _WORDS, *each) for each in factors]
        sums = list(map(code.add, sums, products))
    return concat(code, sums)


def relu_pair(code: Any, low: Any, high: Any) -> Any:
    """Two sums narrowed to 16 bits with saturation, raised to 0, and paired in a word."""
    narrow, held = ir.VectorType(_I16, NEON.lanes), []
    for sums in (low, high):
        parts = split(code, sums, NEON.lanes)
        units = concat(code, [call_llvm(code, NEON.pack, narrow, part) for part in parts])
        zeros = units.type(None)
        held.append(code.select(code.icmp_signed(">", units, zeros), units, zeros))
    order = [lane + side for lane in range(WIDTH) for side in (0, WIDTH)]
    return code.bitcast(shuffle(code, held[0], held[1], order), BLOCK_I32)


def look_up(code: Any, words: Any, length: int, index: Any) -> Any:
    """From a table of up to 16 words, by `tbl`, which picks bytes from up to four registers."""
    table = code.load(code.bitcast(words, ir.VectorType(I32, length).as_pointer()), align=4)
    padding = [length] * (-length % NEON.lanes)
    table = shuffle(code, table, table.type(ir.Undefined), [*range(length), *padding])
    registers = [code.bitcast(part, _BYTES) for part in split(code, table, NEON.lanes)]
    # Word k is the bytes from 4k to 4k + 3.
    places = code.mul(index, constant(BLOCK_I32, 0x04040404))
    places = code.add(places, constant(BLOCK_I32, 0x03020100))
    name = f"{NEON.permute}{len(registers)}.v16i8"
    found = [
        call_llvm(code, name, _BYTES, *registers, code.bitcast(part, _BYTES))
        for part in split(code, places, NEON.lanes)
    ]
    return code.bitcast(concat(code, found), BLOCK_I32)
