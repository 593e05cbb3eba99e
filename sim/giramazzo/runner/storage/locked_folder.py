"""An output folder that one process holds under a file lock."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from giramazzo.atomic_write import TEMPORARY_PREFIX, FileHeld, write_atomically
from giramazzo.errors import InputError, RunError
from giramazzo.invocation import for_caller
from giramazzo.settings.error_wording import cause_of, one_line, shortened
from giramazzo.settings.output_files import held_message, names_a_format
from giramazzo.settings.text_files import expanded_path
from giramazzo.translation import _

Folder = str | os.PathLike[str]
_LOCK = ".giramazzo.lock"
# A file manager leaves these in a folder that was only looked at.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".directory"}
# And a spreadsheet leaves one that starts like this beside a file that it has open.
_OPEN_IN_A_SPREADSHEET = (".~lock.", "~$")


def elsewhere() -> str:
    return _("Choose another folder with --out.")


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
            message = for_caller(_("--out must be the name of a folder, not {value}."))
            raise InputError(message.format(value=shortened(path)))
        self.shown, self._depth = shown(path), 0
        with self.checking():
            self.path = expanded_path(path).resolve()
            if self.path.exists() and not self.path.is_dir():
                message = _("{folder}: This is a file, not a folder.").format(folder=self.shown)
                raise InputError(f"{message} {elsewhere()}")
            if names_a_format(self.path) and not self.path.exists():
                message = _(
                    "{folder}: This command writes a folder, not a {suffix} file. Give a name "
                    "without {suffix}."
                )
                raise InputError(message.format(folder=self.shown, suffix=self.path.suffix))

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Before the work, any trouble with the folder is bad input."""
        try:
            yield
        except InputError:
            raise
        except (OSError, ValueError, RuntimeError) as error:
            message = _("{folder}: This folder cannot be written ({cause}).")
            message = message.format(folder=self.shown, cause=cause_of(error))
            raise InputError(f"{message} {elsewhere()}") from None

    def foreign(self, name: str, command: str) -> InputError:
        message = _(
            "{folder}: This folder holds {name}, which `giramazzo {command}` did not write, or "
            "which was changed since. Move it away, or choose another folder with --out."
        )
        return InputError(message.format(folder=self.shown, name=shortened(name), command=command))

    def held(self, error: FileHeld) -> str:
        file = Path(error.filename)
        inside = file.is_relative_to(self.path)
        return held_message(Path(self.shown, file.relative_to(self.path)) if inside else file)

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
            message = _(
                "{folder}: Another giramazzo is writing in this folder. "
                "Wait for it to end, or choose another folder with --out."
            )
            raise InputError(message.format(folder=self.shown)) from None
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

    @contextmanager
    def storing(self) -> Iterator[None]:
        """During the work, any trouble with the folder ends it, and the same command goes on."""
        try:
            yield
        except FileHeld as error:
            fix = _("What was finished is kept. Close the file, and give the same command again.")
            raise RunError(f"{self.held(error)} {fix}") from error
        except OSError as error:
            message = _(
                "{folder}: The results could not be written ({cause}). What was finished is kept. "
                "Make room on the disk, and give the same command to go on."
            )
            raise RunError(message.format(folder=self.shown, cause=cause_of(error))) from error

    def put(self, name: str, content: bytes, durable: bool = False) -> None:
        with self.storing():
            write_atomically(self.path, {name: content}, durable=durable)
