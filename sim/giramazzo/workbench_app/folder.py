"""The workbench's folder: every path is checked to lie inside it, and one server holds it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self, TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from giramazzo.atomic_write import remove_leftovers, write_atomically
from giramazzo.errors import InputError
from giramazzo.settings.error_wording import cause_of, shortened
from giramazzo.settings.text_files import path_from
from giramazzo.translation import _

# What only the workbench reads. The rest of the folder is the designer's.
OWN = ".workbench"


class Record(BaseModel):
    """Something that the workbench remembers, as a JSON file of its own."""

    format: Literal[1] = 1


R = TypeVar("R", bound=Record)


class Folder:
    def __init__(self, given: str | os.PathLike[str]) -> None:
        refusal = _("{value} is not a folder's name. Give one such as my-game.")
        self.as_typed = path_from(given, refusal)
        self.path = Path(os.path.realpath(self.as_typed))

    def __enter__(self) -> Self:
        try:
            self.inside(OWN).mkdir(parents=True, exist_ok=True)
            self._lock = FileLock(self.inside(OWN, "lock"), timeout=0)
            self._lock.acquire()
        except Timeout:
            message = _(
                "A workbench is already open on {folder}. Use the link in its window, or stop it "
                "there with Ctrl-C."
            )
            raise InputError(message.format(folder=self.as_typed)) from None
        except (OSError, ValueError) as error:
            message = _("{folder} cannot be the workbench's folder ({cause}). Choose another.")
            raise InputError(message.format(folder=self.as_typed, cause=cause_of(error))) from None
        remove_leftovers(self.inside(OWN))
        return self

    def __exit__(self, *_error: object) -> None:
        self._lock.release()

    def holds(self, path: Path) -> bool:
        """Wherever its links lead."""
        with suppress(OSError, ValueError):
            return Path(os.path.realpath(path)).is_relative_to(self.path)
        return False

    def inside(self, *parts: str) -> Path:
        if not self.holds(path := self.path.joinpath(*parts)):
            message = _("{path} is outside the workbench's folder, so it is left alone.")
            raise InputError(message.format(path=shortened("/".join(parts))))
        return path

    def files(self, *suffixes: str, under: str = "") -> list[Path]:
        """Not the hidden ones, nor the lock files of a spreadsheet program."""
        place = self.inside(under)
        return [
            each
            for each in (sorted(place.iterdir()) if place.is_dir() else ())
            if each.suffix.lower() in suffixes and not each.name.startswith((".", "~$"))
            if each.is_file() and self.holds(each)
        ]

    def write(self, name: str, content: bytes) -> None:
        """Whole or not at all, and on the disk before it returns."""
        path = self.inside(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path.parent, {path.name: content})

    def save_record(self, group: str, name: str, record: Record) -> None:
        self.write(f"{OWN}/{group}/{name}.json", record.model_dump_json(indent=1).encode())

    def delete_record(self, group: str, name: str) -> None:
        self.inside(OWN, group, f"{name}.json").unlink(missing_ok=True)

    def records(self, group: str, kind: type[R]) -> Iterator[tuple[str, R]]:
        """One that cannot be read is passed over and left as it is, unless it is a newer one."""
        for path in self.files(".json", under=f"{OWN}/{group}"):
            try:
                yield path.stem, kind.model_validate_json(path.read_bytes())
            except ValidationError as errors:
                if any(each["loc"] == ("format",) for each in errors.errors()):
                    message = _("{folder} was used by a newer giramazzo. Upgrade to open it.")
                    raise InputError(message.format(folder=self.as_typed)) from None
