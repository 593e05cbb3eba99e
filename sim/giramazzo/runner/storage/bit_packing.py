"""Small numbers in as few bits as hold them, in the form that Parquet reads."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.machine.compiling import BARE, compiled, digest, source_digest

_U64 = np.uint64
# Every other byte of a word, every other pair of bytes, and its low half.
_BYTES, _PAIRS, _HALF = _U64(0x00FF00FF00FF00FF), _U64(0x0000FFFF0000FFFF), _U64(0xFFFFFFFF)


def squeeze(words: NDArray[np.uint64], width: int) -> None:
    """Each word holds eight numbers, a byte each. They are moved up against each other."""
    for number in range(len(words)):
        word = words[number]
        word = word & _BYTES | (word & ~_BYTES) >> _U64(8 - width)
        word = word & _PAIRS | (word & ~_PAIRS) >> _U64(16 - 2 * width)
        words[number] = word & _HALF | (word & ~_HALF) >> _U64(32 - 4 * width)
    waiting, bits, done = _U64(0), 0, 0
    for number in range(len(words)):
        word = words[number]
        waiting |= word << _U64(bits)
        bits += 8 * width
        if bits >= 64:
            words[done], done, bits = waiting, done + 1, bits - 64
            waiting = word >> _U64(8 * width - bits)
    words[done] = waiting


@cache
def _compiled_squeeze() -> Callable[..., None]:
    version = source_digest("kernel") + digest(Path(__file__).read_bytes())
    return compiled(squeeze, "void(uint64[::1], int64)", version=version, **BARE)


def bit_packed(codes: NDArray[Any], width: int) -> memoryview:
    """In whole groups of eight. `width` is from 1 to 8, or 16."""
    groups = -(-len(codes) // 8)
    padded: NDArray[Any] = np.empty(8 * groups, "<u2" if width == 16 else "u1")
    padded[: len(codes)], padded[len(codes) :] = codes, 0
    if width < 8:
        _compiled_squeeze()(padded.view(_U64), width)
    return padded.view("u1")[: groups * width].data
