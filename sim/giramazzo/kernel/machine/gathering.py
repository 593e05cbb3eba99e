"""Reading a different word for each lane."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from giramazzo.kernel.machine.vectors import I1, I32, WIDTH, constant

_WORDS = ir.VectorType(I32, WIDTH)


def gather(builder: Any, words: Any, offsets: Any) -> Any:
    """The word at each of the offsets from a pointer."""
    # llvmlite takes an address computation to give one pointer, and this gives one for each lane.
    addresses = builder.gep(words, [I32(0)], inbounds=True)
    addresses.indices, addresses.type = [offsets], ir.VectorType(words.type, WIDTH)
    args = addresses, I32(4), constant(ir.VectorType(I1, WIDTH), 1), _WORDS(None)
    shape = ir.FunctionType(_WORDS, [arg.type for arg in args])
    name = f"llvm.masked.gather.v{WIDTH}i32.v{WIDTH}p0"
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), args)
