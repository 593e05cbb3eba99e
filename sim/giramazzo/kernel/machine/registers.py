"""The few instructions of x86 and ARM that LLVM does not find by itself. Others use generic IR."""

from typing import Any, NamedTuple

from llvmlite import ir
from numba.core.registry import cpu_target


class Registers(NamedTuple):
    """A processor's vectors: the words that one holds, and LLVM's names for its instructions."""

    lanes: int
    # Multiplies 16-bit numbers, and on x86 adds the products in pairs.
    pair_products: str
    # Narrows the words of a vector, or on x86 of two, to 16 bits, with saturation.
    pack: str
    # Picks a word of a vector for each lane; on ARM, a byte of up to four vectors.
    permute: str


AVX512 = Registers(
    16, "x86.avx512.pmaddw.d.512", "x86.avx512.packssdw.512", "x86.avx512.permvar.si.512"
)
AVX2 = Registers(8, "x86.avx2.pmadd.wd", "x86.avx2.packssdw", "x86.avx2.permd")
_BY_FEATURE = {"+avx512bw": AVX512, "+avx2": AVX2}
NEON = Registers(4, "aarch64.neon.smull.v4i32", "aarch64.neon.sqxtn.v4i16", "aarch64.neon.tbl")


def _registers() -> Registers | None:
    triple, _, listed = cpu_target.target_context.codegen().magic_tuple()
    # Every 64-bit ARM has NEON, whether or not its system lists the features.
    if triple.startswith(("aarch64-", "arm64-")):
        return NEON
    return next((found for name, found in _BY_FEATURE.items() if name in listed.split(",")), None)


# Of the processor that numba compiles for.
REGISTERS = _registers()


def shuffle(builder: Any, a: Any, b: Any, places: Any) -> Any:
    """The elements at these places in `a` followed by `b`."""
    return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(places))(list(places)))


def split(builder: Any, block: Any, lanes: int) -> list[Any]:
    starts = range(0, block.type.count, lanes)
    return [shuffle(builder, block, block, range(k, k + lanes)) for k in starts]


def concat(builder: Any, parts: list[Any]) -> Any:
    while len(parts) > 1:
        both = range(2 * parts[0].type.count)
        parts = [shuffle(builder, parts[k], parts[k + 1], both) for k in range(0, len(parts), 2)]
    return parts[0]
