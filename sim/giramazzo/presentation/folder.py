"""The folder that a study writes. It replaces its own earlier output, and touches nothing else."""

import hashlib
import json
import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from giramazzo.errors import InputError, RunError
from giramazzo.settings import Rules, changes
from giramazzo.settings.wording import one_line, shortened

# Lists the files that were written, by digest, so that one which the user has edited is kept too.
RECORD = ".giramazzo.json"
_STAGING = ".giramazzo-unfinished-"
# A file manager leaves these in a folder that was only looked at.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".directory"}
_ELSEWHERE = "Choose another folder with --out."


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def folder_name(rules: Rules) -> str:
    """Safe on any system, and different for different rules, even under one name."""
    letters = unicodedata.normalize("NFKD", rules.name).encode("ascii", "ignore").decode()
    name = "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40].rstrip("-") or "rules"
    changed = changes(rules)
    return (
        f"{name}-{_digest(json.dumps(changed, sort_keys=True).encode())[:8]}" if changed else name
    )


def _cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


class OutputFolder:
    """Making one raises InputError unless `command` may write there. It leaves no trace."""

    def __init__(self, path: str | os.PathLike[str], command: str) -> None:
        if not isinstance(path, str | os.PathLike) or not str(path).strip():
            raise InputError(f"out must be the name of a folder, not {shortened(path)}.")
        self._command, self._shown = command, "".join(map(one_line, str(path)))
        try:
            self.path = Path(path).expanduser().resolve()
            self._check()
        except InputError:
            raise
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(
                f"{self._shown}: This folder cannot be written ({_cause(error)}). {_ELSEWHERE}"
            ) from None

    def _check(self) -> None:
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self._shown}: This is a file, not a folder. {_ELSEWHERE}")
        with ExitStack() as undo:
            for folder in reversed((self.path, *self.path.parents)):
                if not folder.exists():
                    folder.mkdir()
                    undo.callback(self._remove_if_empty, folder)
            own, others = self._contents()
            if others:
                raise InputError(
                    f"{self._shown}: This folder holds {shortened(others[0])}, which "
                    f"`giramazzo {self._command}` did not write, or which was changed since. "
                    "Move it away, or choose another folder with --out."
                )
            Path(tempfile.mkdtemp(prefix=_STAGING, dir=self.path)).rmdir()
            for name in own:  # On Windows, a spreadsheet locks the file that it shows.
                (self.path / name).open("r+b").close()

    @staticmethod
    def _remove_if_empty(folder: Path) -> None:
        if not any(folder.iterdir()):
            folder.rmdir()

    def _recorded(self) -> dict[str, list[str]] | None:
        try:
            record = json.loads((self.path / RECORD).read_bytes())
            files = {name: list(digests) for name, digests in record["files"].items()}
            return files if record["command"] == self._command else None
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None

    def _contents(self) -> tuple[dict[str, str], list[str]]:
        """Its own files with their digests, and the names of all others."""
        recorded, own, others = self._recorded(), {}, []
        for entry in sorted(self.path.iterdir(), key=lambda each: (each.name == RECORD, each)):
            name = entry.name
            if name in _LITTER or name.startswith(_STAGING):
                continue
            if name == RECORD and recorded is not None:
                continue
            digests = (recorded or {}).get(name, [])
            plain = digests and entry.is_file() and not entry.is_symlink()
            if plain and (digest := _digest(entry.read_bytes())) in digests:
                own[name] = digest
            else:
                others.append(name)
        return own, others

    def _record(self, staging: Path, *versions: Mapping[str, str]) -> None:
        names = sorted({name for version in versions for name in version})
        files = {name: [each[name] for each in versions if name in each] for name in names}
        record = {"format": 1, "command": self._command, "files": files}
        (staging / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")
        (staging / RECORD).replace(self.path / RECORD)

    def write(self, files: Mapping[str, bytes]) -> None:
        """The earlier output stays until every new file is on the disk."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            old, others = self._contents()
            if in_the_way := [name for name in others if name in (*files, RECORD)]:
                raise RunError(
                    f"{self._shown}: {shortened(in_the_way[0])} was put or changed there while the "
                    f"games were played, so nothing was written. {_ELSEWHERE}"
                )
            for left_over in self.path.glob(_STAGING + "*"):
                shutil.rmtree(left_over, ignore_errors=True)
            with tempfile.TemporaryDirectory(prefix=_STAGING, dir=self.path) as staging:
                self._replace(Path(staging), old, files)
        except OSError as error:
            raise RunError(
                f"{self._shown}: The results could not be written ({_cause(error)}). {_ELSEWHERE}"
            ) from error

    def _replace(self, staging: Path, old: Mapping[str, str], files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            (staging / name).write_bytes(content)
        new = {name: _digest(content) for name, content in files.items()}
        # Owning both versions for a moment lets the next run mend one that is cut off here.
        self._record(staging, old, new)
        for name in files:
            (staging / name).replace(self.path / name)
        for name in old.keys() - new.keys():
            (self.path / name).unlink()
        self._record(staging, new)
