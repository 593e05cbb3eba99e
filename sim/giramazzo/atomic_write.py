"""Atomic writes: a file is written under another name and then renamed, so it is never partial."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

TEMPORARY_PREFIX = ".giramazzo-unfinished-"


def write_atomically(folder: Path, files: Mapping[str, bytes], *, durable: bool = True) -> None:
    """Write all the files, and only then rename them, in order, over any of the same name.

    A file keeps its permissions. Its name may start with a subfolder, which never holds a
    temporary file. Unless it is `durable`, a power cut may damage it: give it a checksum.
    """
    temporary = {name: folder / f"{TEMPORARY_PREFIX}{os.urandom(6).hex()}" for name in files}
    try:
        for name, path in temporary.items():
            with path.open("xb") as file:
                file.write(files[name])
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(folder / name, path)
        for name, path in temporary.items():
            (folder / name).parent.mkdir(exist_ok=True)
            path.replace(folder / name)
    finally:
        for path in temporary.values():
            path.unlink(missing_ok=True)


def remove_leftovers(folder: Path) -> None:
    """The temporary files of a process that was killed. Nobody else may be writing there."""
    for path in folder.glob(f"{TEMPORARY_PREFIX}*"):
        with suppress(OSError):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
