"""The folder that a study writes. It replaces its own earlier output, and touches nothing else."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from giramazzo.atomic_write import (
    FileHeld,
    check_not_held,
    remove,
    remove_leftovers,
    write_atomically,
    write_new,
)
from giramazzo.errors import InputError, RunError, tell
from giramazzo.runner.fingerprints import digest_of
from giramazzo.runner.storage.checkpoints import Checkpoints
from giramazzo.runner.storage.locked_folder import Folder, LockedFolder, elsewhere, entries, shown
from giramazzo.settings import output_files
from giramazzo.settings.error_wording import cause_of, shortened
from giramazzo.settings.output_files import COPY, NEW, as_near, numbered
from giramazzo.settings.own_rules_files import rules_files
from giramazzo.translation import _

# Lists the files that were written, by digest, so that one which the user has edited is kept too.
RECORD = ".giramazzo.json"
FORMAT = 1
_COPY_OF_RULES = re.compile(rf".+-{COPY}(-\d+)?\.(toml|xlsx)")


class Question(NamedTuple):
    """What a study was asked: a digest of all of it, and a few words for a folder's name."""

    digest: str
    label: str


class _Contents(NamedTuple):
    # Its own files with their digests. Those in `edited` are rules files that the user changed.
    own: dict[str, str]
    edited: list[str]
    others: list[str]
    question: Question | None
    # Cut off between two results, so that it answers neither question.
    mixed: bool


def _digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}


def _question_in(record: Mapping[str, Any]) -> Question | None:
    """Release 0.1 recorded none. Its label becomes part of a path, so it must be a plain one."""
    with suppress(LookupError, TypeError):
        question = Question(**record["question"])
        return question if re.fullmatch(r"[a-z0-9-]{1,100}", question.label) else None
    return None


def _is_rules_file(path: Path) -> bool:
    with suppress(InputError):
        return path.suffix in (".toml", ".xlsx") and rules_files().recognises(path)
    return False


class StudyFolder:
    """Making one raises InputError unless `command` may write there. It leaves no trace.

    Give its `checkpoints` to the executor. That and `write` hold the lock while they work;
    a `with` around both holds it in between too.

    Where the user did not choose the path, `by_default`, the answer to another question is kept.
    """

    def __init__(self, path: Folder, command: str, *, by_default: bool = False) -> None:
        self._locked = locked = LockedFolder(path)
        self._command, self._shown, self.path = command, locked.shown, locked.path
        self.as_typed, self._by_default = Path(path), by_default
        self.checkpoints = Checkpoints(locked, command)
        with locked.checking():
            found = self._contents()
            if found.others:
                raise locked.foreign(found.others[0], command)
            try:
                with locked:
                    check_not_held(self.path / name for name in found.own)
            except FileHeld as error:
                fix = _("Close it, or choose another folder with --out.")
                raise InputError(f"{locked.held(error)} {fix}") from None

    def __enter__(self) -> Self:
        self._locked.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._locked.__exit__()

    def _recorded(self, folder: Path) -> dict[str, Any]:
        """Empty unless this command wrote it."""
        try:
            record = json.loads((folder / RECORD).read_bytes())
            if record["format"] <= FORMAT:
                files = {name: list(digests) for name, digests in record["files"].items()}
                return {**record, "files": files} if record["command"] == self._command else {}
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return {}
        message = _(
            "{folder}: This folder was written by a newer giramazzo. "
            "Upgrade giramazzo, or choose another folder with --out."
        )
        raise InputError(message.format(folder=self._shown))

    def _contents(self) -> _Contents:
        record = self._recorded(self.path)
        found = _Contents({}, [], [], _question_in(record), bool(record.get("mixed")))
        names = [each.name for each in entries(self.path) if each.name != self.checkpoints.name]
        for name in sorted(names, key=lambda each: (each == RECORD, each)):
            entry = self.path / name
            if record and (name == RECORD or _COPY_OF_RULES.fullmatch(name)):
                continue
            digests = record.get("files", {}).get(name, [])
            if not digests or not entry.is_file() or entry.is_symlink():
                found.others.append(name)
                continue
            own = _digests({name: entry.read_bytes()})
            if own[name] in digests:
                found.own.update(own)
            elif _is_rules_file(entry):
                found.edited.append(name)
            else:
                found.others.append(name)
        return found

    def _record(
        self, question: Question | None, *outputs: Mapping[str, str], mixed: bool = False
    ) -> dict[str, bytes]:
        names = sorted({name for output in outputs for name in output})
        files = {name: [each[name] for each in outputs if name in each] for name in names}
        record: dict[str, Any] = {"format": FORMAT, "command": self._command, "files": files}
        if question:
            record["question"] = question._asdict()
        if mixed:
            record["mixed"] = True
        return {RECORD: json.dumps(record, indent=1).encode()}

    def write(self, files: Mapping[str, bytes], question: Question | None = None) -> None:
        """The earlier output stays until every new file is on the disk. Then the checkpoints go.

        A result that cannot take its place is kept beside the folder.
        """
        with self:
            try:
                if why := self._obstacle_to_writing(files, question):
                    kept = self._write_beside(files, question)
                    raise RunError(f"{why} {output_files.kept_message(kept)}")
            except OSError as error:
                message = _("{folder}: The results could not be written ({cause}).")
                message = message.format(folder=self._shown, cause=cause_of(error))
                raise RunError(f"{message} {elsewhere()}") from error
            self.checkpoints.clear()

    def _obstacle_to_writing(self, files: Mapping[str, bytes], question: Question | None) -> str:
        """Writes them, or says why not."""
        found = self._contents()
        if in_the_way := [name for name in found.others if name in (*files, RECORD)]:
            return _(
                "{folder}: {name} was put or changed there while the games were played, so "
                "nothing was written there."
            ).format(folder=self._shown, name=shortened(in_the_way[0]))
        try:
            check_not_held(self.path / name for name in (*found.own, *found.edited))
            if self._by_default and not found.mixed and found.question != question:
                self._keep_earlier(found, _digests(files))
            self._replace(found, files, question)
        except FileHeld as error:
            return self._locked.held(error)
        if self._by_default and question:
            self._drop_duplicates(question, _digests(files))
        return ""

    def _replace(
        self,
        found: _Contents,
        files: Mapping[str, bytes],
        question: Question | None,
        *,
        durable: bool = False,
    ) -> None:
        old, new = dict(found.own), _digests(files)
        for name in found.edited:
            content = (self.path / name).read_bytes()
            copy = output_files.keep_beside(self.path / name, COPY, content)
            output_files.say_copied(self.as_typed / name, self.as_typed / copy.name)
            old |= _digests({name: content})
        remove_leftovers(self.path)
        # Owning both outputs for a moment lets the next run mend one that is cut off here.
        both = self._record(question, old, new, mixed=found.mixed or found.question != question)
        write_atomically(self.path, {**both, **files}, durable=durable)
        for name in old.keys() - new.keys():
            remove(self.path / name)
        write_atomically(self.path, self._record(question, new), durable=durable)

    def _free_sibling(self, label: str) -> Path:
        paths = map(self.path.with_name, numbered(f"{self.path.name}-{label}"))
        return next(path for path in paths if not os.path.lexists(path))

    def _siblings_for(self, question: Question) -> Iterator["StudyFolder"]:
        """Those that keep an answer to it, and that the user has left alone."""
        for entry in sorted(entries(self.path.parent), key=lambda each: each.name):
            if entry.name.startswith(f"{self.path.name}-{question.label}") and entry.is_dir():
                with suppress(InputError):
                    if _question_in(self._recorded(Path(entry))) == question:
                        sibling = StudyFolder(entry.path, self._command)
                        if not entry.is_symlink() and not sibling._contents().edited:
                            yield sibling

    def _keep_earlier(self, found: _Contents, new: Mapping[str, str]) -> None:
        """Copied, not moved: the earlier result is whole in one place or the other at all times."""
        if found.own.items() <= new.items():
            return
        question = found.question or Question(digest_of(found.own), "earlier")
        sibling = next(self._siblings_for(question), None) or StudyFolder(
            self._free_sibling(question.label), self._command
        )
        files = {name: (self.path / name).read_bytes() for name in (*found.own, *found.edited)}
        with sibling:
            sibling._replace(sibling._contents(), files, question, durable=True)
        message = _(
            "The earlier result in {folder} answered another question, or was in another "
            "language. It is kept in {kept}"
        )
        kept = shown(as_near(self.as_typed, sibling.path))
        tell(message.format(folder=self._shown, kept=kept))

    def _drop_duplicates(self, question: Question, new: Mapping[str, str]) -> None:
        """A result that was kept aside has now come back, byte for byte."""
        with suppress(OSError, InputError):
            for sibling in self._siblings_for(question):
                with sibling:
                    names = {entry.name for entry in entries(sibling.path)}
                    if sibling._contents().own != new or names != {*new, RECORD}:
                        continue
                    for name in (*new, RECORD):
                        remove(sibling.path / name)
                sibling.path.rmdir()

    def _write_beside(self, files: Mapping[str, bytes], question: Question | None) -> str:
        """With no rename, since that may be what fails."""
        folder = self._free_sibling(NEW)
        folder.mkdir()
        for name, content in {**self._record(question, _digests(files)), **files}.items():
            write_new(folder / name, content)
        return shown(as_near(self.as_typed, folder))
