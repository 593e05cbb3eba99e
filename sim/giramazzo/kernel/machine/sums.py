"""Weighted sums in 32-bit floats.

The order of the additions is fixed and none is fused with a product, so every processor gets the
same bits.
"""

from typing import Any

import numpy as np
from numba.core import cgutils, types

from giramazzo.kernel.machine.compiling import primitive
from giramazzo.kernel.machine.cursors import CursorType
from giramazzo.kernel.machine.layout import Many, Repeated
from giramazzo.kernel.machine.vectors import F32, FLOATS_TYPE, I64, as_floats, is_wide, spread

# Sums that grow side by side: enough to keep the processor busy, and few enough for its registers.
_ROWS_AT_ONCE = 4


def _add_up(builder: Any, weights: Any, terms: Any, count: int, rows: range) -> list[Any]:
    totals = [cgutils.alloca_once_value(builder, terms.type.pointee(None)) for _ in rows]
    with cgutils.for_range(builder, I64(count)) as loop:
        term = builder.load(builder.gep(terms, [loop.index]))
        for row, total in zip(rows, totals, strict=True):
            weight = builder.load(builder.gep(weights, [builder.add(loop.index, I64(row * count))]))
            product = builder.fmul(spread(builder, weight) if term.type != F32 else weight, term)
            builder.store(builder.fadd(builder.load(total), product), total)
    return [builder.load(total) for total in totals]


def _define_weigh(weights: Any, features: Any) -> Any:
    if not (isinstance(weights, CursorType) and isinstance(features, types.BaseTuple)):
        return None
    table = weights.kind
    many = isinstance(table, Repeated) and isinstance(table.kind, Repeated)
    if (table.kind if many else table) != Repeated(float, len(features)):
        return None
    wide, rows = is_wide(*features), range(table.length if many else 1)
    number = FLOATS_TYPE if wide else types.float32
    result = types.UniTuple(number, len(rows)) if many else number

    def codegen(context: Any, builder: Any, cursor: Any, values: Any) -> Any:
        words = builder.bitcast(builder.extract_value(cursor, 0), F32.as_pointer())
        terms = cgutils.alloca_once(builder, context.get_value_type(number), len(features))
        for index, kind in enumerate(features):
            term = as_floats(context, builder, builder.extract_value(values, index), kind, wide)
            builder.store(term, builder.gep(terms, [I64(index)]))
        sums = []
        for first in rows[::_ROWS_AT_ONCE]:
            sums += _add_up(builder, words, terms, len(features), rows[first:][:_ROWS_AT_ONCE])
        return context.make_tuple(builder, result, sums) if many else sums[0]

    return result, codegen


@primitive(_define_weigh)
def weigh(weights: Any, features: tuple[Any, ...]) -> Any:
    """The sum of each feature times its weight, for a list of weights in `view.parameters`.

    For a table of weights, a tuple with one sum for each of its rows.
    """
    if isinstance(weights[0], Many):
        return tuple(weigh(row, features) for row in weights)
    terms = [np.float32(w) * np.float32(x) for w, x in zip(weights, features, strict=True)]
    return sum(terms, np.float32(0))


def _define_above_zero(sums: Any) -> Any:
    def codegen(context: Any, builder: Any, values: Any) -> Any:
        each = [builder.extract_value(values, index) for index in range(len(sums))]
        zero = each[0].type(None)
        kept = [builder.select(builder.fcmp_ordered(">", x, zero), x, zero) for x in each]
        return context.make_tuple(builder, sums, kept)

    return (sums, codegen) if getattr(sums, "dtype", None) in (types.float32, FLOATS_TYPE) else None


@primitive(_define_above_zero)
def above_zero(sums: tuple[Any, ...]) -> tuple[Any, ...]:
    """The sums that `weigh` gave, with 0 for the negative ones."""
    return tuple(max(value, np.float32(0)) for value in sums)
