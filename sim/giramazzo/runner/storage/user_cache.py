"""Results that are slow to make, kept in the user's cache folder for any later command.

Each is one file, written whole, so commands need no lock. Losing one costs only time.
"""

import json
import os
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from giramazzo.atomic_write import TEMPORARY_PREFIX, write_atomically
from giramazzo.settings.text_files import expanded_path

LARGEST_CACHE = 200_000_000
_SUFFIX = ".learnt"
_ENTRY = re.compile(rf"[0-9a-f]{{32}}{re.escape(_SUFFIX)}")
# Seconds after which a temporary file can only be a killed command's.
_ABANDONED = 3600


def cache_folder() -> Path:
    given = os.environ.get("GIRAMAZZO_CACHE")
    return expanded_path(given) if given else user_cache_path("giramazzo", False)


def recall(key: str, folder: Path | None = None) -> Any:
    """None if there is no such result, or if it is damaged: zlib's checksum shows that."""
    path = (folder or cache_folder()) / f"{key}{_SUFFIX}"
    with suppress(OSError, ValueError, TypeError, zlib.error):
        own_key, result = json.loads(zlib.decompress(path.read_bytes()))
        if own_key == key:
            with suppress(OSError):
                os.utime(path)
            return result
    return None


def keep(key: str, result: Any) -> None:
    """Raises OSError if the folder cannot be written."""
    folder, content = cache_folder(), zlib.compress(json.dumps([key, result]).encode())
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder, {f"{key}{_SUFFIX}": content}, durable=False)
    _evict(folder)


def _evict(folder: Path) -> None:
    """The least recently used go first. The folder may hold the user's files too, which stay."""
    entries = []
    for path in folder.iterdir():
        with suppress(OSError):  # Another command may have removed it.
            found, is_temporary = path.stat(), path.name.startswith(TEMPORARY_PREFIX)
            if _ENTRY.fullmatch(path.name):
                entries.append((found.st_mtime_ns, found.st_size, path))
            elif is_temporary and time.time() - found.st_mtime > _ABANDONED:
                path.unlink()
    room = LARGEST_CACHE
    for _used, size, path in sorted(entries, reverse=True):
        room -= size
        if room < 0:
            with suppress(OSError):
                path.unlink()
