"""The few x86 instructions that LLVM does not find by itself. Others do the same the long way."""

from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils

from giramazzo.kernel.machine.vectors import I32, WIDTH


class Registers(NamedTuple):
    """A processor's vectors: the words that one holds, and LLVM's names for its instructions."""

    lanes: int
    # Multiplies 16-bit numbers, and adds the products in pairs.
    pair_products: str
    # Cuts the words of two vectors to 16 bits, stopping at the ends of the range.
    pack: str
    # Picks a word of a vector for each lane.
    permute: str


_BY_FEATURE = {
    "+avx512bw": Registers(
        16, "avx512.pmaddw.d.512", "avx512.packssdw.512", "avx512.permvar.si.512"
    ),
    "+avx2": Registers(8, "avx2.pmadd.wd", "avx2.packssdw", "avx2.permd"),
}


def registers_of(context: Any) -> Registers | None:
    features = context.codegen().magic_tuple()[2].split(",")
    return next((found for name, found in _BY_FEATURE.items() if name in features), None)


def instruction(builder: Any, name: str, result: Any, *args: Any) -> Any:
    shape = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.x86.{name}")
    return builder.call(function, args)


def picked(builder: Any, a: Any, b: Any, places: Any) -> Any:
    """The elements at these places in `a` followed by `b`."""
    return builder.shuffle_vector(a, b, ir.VectorType(I32, len(places))(list(places)))


def split(builder: Any, block: Any, lanes: int) -> list[Any]:
    return [picked(builder, block, block, range(k, k + lanes)) for k in range(0, WIDTH, lanes)]


def joined(builder: Any, parts: list[Any]) -> Any:
    while len(parts) > 1:
        both = range(2 * parts[0].type.count)
        parts = [picked(builder, parts[k], parts[k + 1], both) for k in range(0, len(parts), 2)]
    return parts[0]
