"""The few x86 instructions that LLVM does not find by itself. Other processors use generic IR."""

from typing import Any, NamedTuple

from llvmlite import ir

from giramazzo.kernel.machine.vectors import I32, WIDTH


class Registers(NamedTuple):
    """A processor's vectors: the words that one holds, and LLVM's names for its instructions."""

    lanes: int
    # Multiplies 16-bit numbers, and adds the products in pairs.
    pair_products: str
    # Narrows the words of two vectors to 16 bits, with saturation.
    pack: str
    # Picks a word of a vector for each lane.
    permute: str


_BY_FEATURE = {
    "+avx512bw": Registers(
        16, "x86.avx512.pmaddw.d.512", "x86.avx512.packssdw.512", "x86.avx512.permvar.si.512"
    ),
    "+avx2": Registers(8, "x86.avx2.pmadd.wd", "x86.avx2.packssdw", "x86.avx2.permd"),
}


def registers_of(context: Any) -> Registers | None:
    features = context.codegen().magic_tuple()[2].split(",")
    return next((found for name, found in _BY_FEATURE.items() if name in features), None)


def shuffle(builder: Any, a: Any, b: Any, places: Any) -> Any:
    """The elements at these places in `a` followed by `b`."""
    return builder.shuffle_vector(a, b, ir.VectorType(I32, len(places))(list(places)))


def split(builder: Any, block: Any, lanes: int) -> list[Any]:
    return [shuffle(builder, block, block, range(k, k + lanes)) for k in range(0, WIDTH, lanes)]


def concat(builder: Any, parts: list[Any]) -> Any:
    while len(parts) > 1:
        both = range(2 * parts[0].type.count)
        parts = [shuffle(builder, parts[k], parts[k + 1], both) for k in range(0, len(parts), 2)]
    return parts[0]
