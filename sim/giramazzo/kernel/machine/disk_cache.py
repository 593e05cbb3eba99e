"""Compiled code on disk: one file a function, written whole and checked before it is run.

numba's own files have no checksum, so damage inside the machine code would crash the process. It
also never removes the files of an earlier version.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from giramazzo.atomic_write import write_atomically
from giramazzo.version import __version__

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def digest(*parts: bytes) -> str:
    """Short, because it goes into file names, and Windows limits a path's length."""
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:10]


class _Files:
    """Replaces numba's index and data files. A key holds the signature and the processor."""

    def __init__(self, folder: Path, function: str, version: str, variant: str) -> None:
        makers = f"{__version__} {numba.__version__} {llvmlite.__version__} {version}"
        self._folder, self._variant = folder, variant
        self._family = f"{function}.{sys.implementation.cache_tag}."
        self._current = f"{self._family}{digest(makers.encode())}."

    def _path(self, key: Any) -> Path:
        return self._folder / f"{self._current}{digest(repr((key, self._variant)).encode())}.code"

    def load(self, key: Any) -> Any:
        path = self._path(key)
        stored = path.read_bytes()
        checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        return pickle.loads(code) if checksum == _checksum(path, code) else None

    def save(self, key: Any, data: Any) -> None:
        path, code = self._path(key), dumps(data)
        self._folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self._folder, {path.name: _checksum(path, code) + code})
        for other in self._folder.glob(f"{self._family}*.code"):
            if not other.name.startswith(self._current):
                other.unlink(missing_ok=True)


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


class DiskCache(FunctionCache):  # type: ignore[misc]
    """In the folder that numba chooses. Making one raises RuntimeError if none is writable."""

    def __init__(self, function: Callable[..., Any], version: str, variant: str) -> None:
        super().__init__(function)
        self._cache_file = _Files(Path(self.cache_path), function.__name__, version, variant)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with suppress(Exception):  # Whatever cannot be loaded can be compiled again.
            return super().load_overload(sig, target_context)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # A full disk costs only the next run's time.
            super().save_overload(sig, data)
