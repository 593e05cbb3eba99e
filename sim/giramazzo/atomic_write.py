"""Atomic writes: a file is written under another name and then renamed, so it is never partial."""

import os
import shutil
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

TEMPORARY_PREFIX = ".giramazzo-unfinished-"
# Seconds between attempts. A virus scanner lets go of a file in that time, and Excel does not.
PAUSES = (0.01, 0.03, 0.1, 0.2, 0.4, 0.8)


class FileHeld(PermissionError):
    """Windows neither replaces nor deletes a file that another program has open."""


def _retrying(action: Callable[[], object], path: Path) -> None:
    for pause in (*PAUSES, None):
        try:
            action()
            return
        except PermissionError as error:
            if pause is None:
                raise FileHeld(error.errno, error.strerror, str(path)) from error
            time.sleep(pause)


def _open_for_writing(path: Path) -> None:
    path.open("r+b").close()


def check_not_held(paths: Iterable[Path]) -> None:
    for path in paths:
        _retrying(partial(_open_for_writing, path), path)


def remove(path: Path) -> None:
    _retrying(partial(path.unlink, missing_ok=True), path)


def discard(path: Path) -> None:
    """For a temporary file, which does no harm if it has to stay."""
    with suppress(OSError):
        remove(path)


def temporary_in(folder: Path) -> Path:
    return folder / f"{TEMPORARY_PREFIX}{os.urandom(6).hex()}"


def write_new(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Raises FileExistsError sooner than replace anything. A write that fails leaves no file."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
    except BaseException:
        discard(path)
        raise


def write_atomically(folder: Path, files: Mapping[str, bytes], *, durable: bool = True) -> None:
    """Write all the files, and only then rename them, in order, over any of the same name.

    A file keeps its permissions. Its name may start with a subfolder, which never holds a
    temporary file. Unless it is `durable`, a power cut may damage it: give it a checksum.
    """
    temporary = {name: temporary_in(folder) for name in files}
    try:
        for name, path in temporary.items():
            write_new(path, files[name], durable=durable)
            with suppress(FileNotFoundError):
                shutil.copymode(folder / name, path)
        for name, path in temporary.items():
            (folder / name).parent.mkdir(exist_ok=True)
            _retrying(partial(path.replace, folder / name), folder / name)
    finally:
        for path in temporary.values():
            discard(path)


def remove_leftovers(folder: Path) -> None:
    """The temporary files of a process that was killed. Nobody else may be writing there."""
    for path in folder.glob(f"{TEMPORARY_PREFIX}*"):
        with suppress(OSError):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
