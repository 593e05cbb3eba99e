"""The folder that a study writes. It replaces its own earlier output, and touches nothing else."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from giramazzo.atomic_write import remove_leftovers, write_atomically
from giramazzo.errors import InputError, RunError
from giramazzo.runner.storage.checkpoints import Checkpoints
from giramazzo.runner.storage.locked_folder import ELSEWHERE, Folder, LockedFolder, entries
from giramazzo.settings.error_wording import cause_of, shortened

# Lists the files that were written, by digest, so that one which the user has edited is kept too.
RECORD = ".giramazzo.json"
FORMAT = 1


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class StudyFolder:
    """Making one raises InputError unless `command` may write there. It leaves no trace.

    Give its `checkpoints` to the executor. That and `write` hold the lock while they work;
    a `with` around both holds it in between too.
    """

    def __init__(self, path: Folder, command: str) -> None:
        self._locked = locked = LockedFolder(path)
        self._command, self._shown, self.path = command, locked.shown, locked.path
        self.as_typed = Path(path)
        self.checkpoints = Checkpoints(locked, command)
        with locked.checking():
            own, others = self._contents()
            if others:
                raise locked.foreign(others[0], command)
            with locked:
                for name in own:  # On Windows, a spreadsheet locks the file that it shows.
                    (self.path / name).open("r+b").close()

    def __enter__(self) -> Self:
        self._locked.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._locked.__exit__()

    def _recorded(self) -> dict[str, list[str]] | None:
        try:
            record = json.loads((self.path / RECORD).read_bytes())
            if record["format"] <= FORMAT:
                files = {name: list(digests) for name, digests in record["files"].items()}
                return files if record["command"] == self._command else None
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None
        raise InputError(
            f"{self._shown}: This folder was written by a newer giramazzo. "
            "Upgrade giramazzo, or choose another folder with --out."
        )

    def _contents(self) -> tuple[dict[str, str], list[str]]:
        """Its own files with their digests, and the names of all others."""
        recorded, own, others = self._recorded(), {}, []
        names = [each.name for each in entries(self.path) if each.name != self.checkpoints.name]
        for name in sorted(names, key=lambda each: (each == RECORD, each)):
            entry = self.path / name
            if name == RECORD and recorded is not None:
                continue
            digests = (recorded or {}).get(name, [])
            plain = digests and entry.is_file() and not entry.is_symlink()
            if plain and (digest := _digest(entry.read_bytes())) in digests:
                own[name] = digest
            else:
                others.append(name)
        return own, others

    def _record(self, *outputs: Mapping[str, str]) -> dict[str, bytes]:
        names = sorted({name for output in outputs for name in output})
        files = {name: [each[name] for each in outputs if name in each] for name in names}
        record = {"format": FORMAT, "command": self._command, "files": files}
        return {RECORD: json.dumps(record, indent=1).encode()}

    def write(self, files: Mapping[str, bytes]) -> None:
        """The earlier output stays until every new file is on the disk. Then the checkpoints go."""
        with self:
            self._write(files)
            self.checkpoints.clear()

    def _write(self, files: Mapping[str, bytes]) -> None:
        try:
            old, others = self._contents()
            if in_the_way := [name for name in others if name in (*files, RECORD)]:
                raise RunError(
                    f"{self._shown}: {shortened(in_the_way[0])} was put or changed there while the "
                    f"games were played, so nothing was written. {ELSEWHERE}"
                )
            remove_leftovers(self.path)
            new = {name: _digest(content) for name, content in files.items()}
            # Owning both outputs for a moment lets the next run mend one that is cut off here.
            write_atomically(self.path, {**self._record(old, new), **files}, durable=False)
            for name in old.keys() - new.keys():
                (self.path / name).unlink()
            write_atomically(self.path, self._record(new), durable=False)
        except OSError as error:
            raise RunError(
                f"{self._shown}: The results could not be written ({cause_of(error)}). {ELSEWHERE}"
            ) from error
