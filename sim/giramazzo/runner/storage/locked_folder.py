"""An output folder that one process holds under a file lock."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from giramazzo.atomic_write import TEMPORARY_PREFIX, write_atomically
from giramazzo.errors import InputError, RunError
from giramazzo.settings.error_wording import cause_of, one_line, shortened
from giramazzo.settings.text_files import typed_path

Folder = str | os.PathLike[str]
ELSEWHERE = "Choose another folder with --out."
_LOCK = ".giramazzo.lock"
# A file manager leaves these in a folder that was only looked at.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".directory"}
# And a spreadsheet leaves one that starts like this beside a file that it has open.
_OPEN_IN_A_SPREADSHEET = (".~lock.", "~$")


def shown(path: Folder) -> str:
    return "".join(map(one_line, str(path)))


def entries(folder: Path) -> Iterator[os.DirEntry[str]]:
    """A folder's entries, without locks, temporary files and a file manager's litter."""
    with suppress(FileNotFoundError), os.scandir(folder) as found:
        for entry in found:
            temporary = entry.name.startswith((TEMPORARY_PREFIX, *_OPEN_IN_A_SPREADSHEET))
            if entry.name not in (*_LITTER, _LOCK) and not temporary:
                yield entry


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


class LockedFolder:
    """In a `with`, which may be nested, the folder exists and no other process can lock it.

    The system frees the lock when a process dies. A folder that was made and stays empty goes.
    """

    def __init__(self, path: Folder) -> None:
        if not isinstance(path, str | os.PathLike) or not str(path).strip():
            raise InputError(f"out must be the name of a folder, not {shortened(path)}.")
        self.shown, self._depth = shown(path), 0
        with self.checking():
            self.path = typed_path(path).resolve()
            if self.path.exists() and not self.path.is_dir():
                raise InputError(f"{self.shown}: This is a file, not a folder. {ELSEWHERE}")

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Before the work, any trouble with the folder is bad input."""
        try:
            yield
        except InputError:
            raise
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(
                f"{self.shown}: This folder cannot be written ({cause_of(error)}). {ELSEWHERE}"
            ) from None

    def foreign(self, name: str, command: str) -> InputError:
        return InputError(
            f"{self.shown}: This folder holds {shortened(name)}, which `giramazzo {command}` did "
            "not write, or which was changed since. "
            "Move it away, or choose another folder with --out."
        )

    def __enter__(self) -> Self:
        if not self._depth:
            with self.checking(), ExitStack() as stack:
                for folder in reversed((self.path, *self.path.parents)):
                    if not folder.exists():
                        folder.mkdir(exist_ok=True)
                        stack.callback(_remove_if_empty, folder)
                stack.enter_context(self._locked())
                self._held = stack.pop_all()
        self._depth += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._held.close()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        file = self.path / _LOCK
        lock = FileLock(file, timeout=0)
        try:
            with file.open("ab") as opened:
                lock.acquire()
                # Its last holder may have removed the file meanwhile. Locking that bars nobody.
                if not os.path.samestat(os.fstat(opened.fileno()), file.stat()):
                    raise Timeout(str(file))
        except (Timeout, FileNotFoundError):
            lock.release()
            raise InputError(
                f"{self.shown}: Another giramazzo is writing in this folder. "
                "Wait for it to end, or choose another folder with --out."
            ) from None
        try:
            yield
        finally:
            # Removing it first leaves no gap, but Windows does not remove an open file.
            with suppress(OSError):
                file.unlink()
            lock.release()
            if os.name == "nt":
                with suppress(OSError):
                    file.unlink()

    def put(self, name: str, content: bytes, durable: bool = False) -> None:
        try:
            write_atomically(self.path, {name: content}, durable=durable)
        except OSError as error:
            raise RunError(
                f"{self.shown}: The results could not be written ({cause_of(error)}). What was "
                "finished is kept. Make room on the disk, and give the same command to go on."
            ) from error
