"""Matrix products of 32-bit floats, for training.

BLAS adds in an order that depends on the processor, and training would blow that up into other
players. Here every sum runs from its first term to its last, by fused multiply-add.
"""

from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numpy.typing import NDArray

from giramazzo.kernel.machine.compiling import primitive, step
from giramazzo.kernel.machine.registers import AVX512, REGISTERS
from giramazzo.kernel.machine.vectors import F32, I32, I64, call_llvm, store_whole

Matrix = NDArray[np.float32]
# The columns of a product come in multiples of this.
COLUMNS = 16
_VECTOR = ir.VectorType(F32, COLUMNS)


def _at(code: Any, array: Any, row: Any, column: Any, kind: Any = _VECTOR) -> Any:
    down, across = cgutils.unpack_tuple(code, array.strides)
    offset = code.add(code.mul(row, down), code.mul(column, across))
    place = code.gep(code.bitcast(array.data, ir.IntType(8).as_pointer()), [offset])
    return code.bitcast(place, kind.as_pointer())


def _define_product(*kinds: Any) -> Any:
    def codegen(context: Any, code: Any, *args: Any) -> None:
        a, b, out = (
            context.make_array(kind)(context, code, each)
            for kind, each in zip(kinds[:3], args, strict=False)
        )
        rows, terms = cgutils.unpack_tuple(code, a.shape)
        columns = cgutils.unpack_tuple(code, b.shape)[1]

        at = partial(_at, code)

        def tiles(start: Any, stop: Any, height: int) -> None:
            """Each tile's sums stay in registers."""
            with (
                cgutils.for_range_slice(code, start, stop, I64(height)) as (top, _),
                cgutils.for_range_slice(code, I64(0), columns, I64(COLUMNS)) as (left, _),
            ):
                lines = [code.add(top, I64(k)) for k in range(height)]
                places = [at(out, line, left) for line in lines]
                firsts = (
                    code.select(args[3], code.load(p, align=4), _VECTOR(None)) for p in places
                )
                sums = [cgutils.alloca_once_value(code, first) for first in firsts]
                with cgutils.for_range(code, terms) as term:
                    vector = code.load(at(b, term.index, left), align=4)
                    for line, total in zip(lines, sums, strict=True):
                        number = code.load(at(a, line, term.index, F32))
                        spread = code.insert_element(_VECTOR(None), number, I32(0))
                        spread = code.shuffle_vector(
                            spread, spread, ir.VectorType(I32, COLUMNS)(None)
                        )
                        factors = spread, vector, code.load(total)
                        code.store(call_llvm(code, "fmuladd.v16f32", _VECTOR, *factors), total)
                for place, total in zip(places, sums, strict=True):
                    code.store(code.load(total), place, align=4)

        height = 8 if REGISTERS is AVX512 else 4
        whole = code.and_(rows, I64(-height))
        tiles(I64(0), whole, height)
        tiles(whole, rows, 1)

    return types.none, codegen


@primitive(_define_product)
def _product(a: Matrix, b: Matrix, out: Matrix, adds: bool) -> None:
    corner = out[: len(a), : b.shape[1]]
    corner[:] = a @ b + (corner if adds else 0)


@step
def multiply(a: Matrix, b: Matrix, out: Matrix, adds: bool) -> None:
    """Write `a @ b` to the top left of `out`, or add it. Only `a` may be a transposed view."""
    _product(a, b, out, adds)


def _define_gate(*kinds: Any) -> Any:
    def codegen(context: Any, code: Any, *args: Any) -> None:
        values, gates = (
            context.make_array(kind)(context, code, each)
            for kind, each in zip(kinds, args, strict=True)
        )
        rows, columns = cgutils.unpack_tuple(code, values.shape)
        with (
            cgutils.for_range(code, rows) as row,
            cgutils.for_range_slice(code, I64(0), columns, I64(COLUMNS)) as (left, _),
        ):
            place, zeros = _at(code, values, row.index, left), _VECTOR(None)
            own = code.load(_at(code, gates, row.index, left), align=4)
            kept = code.select(code.fcmp_ordered(">", own, zeros), code.load(place, align=4), zeros)
            store_whole(code, kept, place)

    return types.none, codegen


@primitive(_define_gate)
def gate(values: Matrix, gates: Matrix) -> None:
    """Make 0 of each value whose gate is not positive: ReLU, and its backpropagation."""
    values[gates[: len(values), : values.shape[1]] <= 0] = 0
