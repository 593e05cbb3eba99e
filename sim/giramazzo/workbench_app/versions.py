"""The versions: each is a rules file in the folder, with a record of how it came to be.

The file always decides what the rules are. It is read again before every use, so an edit from
outside becomes a step of the history.
"""

import hashlib
import os
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from json import dumps, loads
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from giramazzo.api.common.default_folder import plain_name
from giramazzo.errors import InputError
from giramazzo.settings import Rules, rules_text
from giramazzo.settings.checksums import checksum_holds
from giramazzo.settings.error_wording import unused_name
from giramazzo.settings.output_files import COPY, keep_beside, numbered, text_bytes
from giramazzo.settings.own_rules_files import rules_files
from giramazzo.settings.rules import own_settings
from giramazzo.settings.text_files import read_bytes
from giramazzo.settings.toml_reader import MAX_FILE_BYTES
from giramazzo.settings.values import MAX_NAME
from giramazzo.translation import _
from giramazzo.workbench_app.folder import OWN, Folder, Record

RULEBOOK_ID, COPIES = "rulebook", "copies"
_GROUP, _MOST_STEPS = "versions", 1000
# As `own_settings` gives them, without the name.
OwnSettings = dict[str, Any]
Why = Literal["start", "edit", "outside", "restore", "cure", "file"]


def settings_of(rules: Rules) -> OwnSettings:
    return {key: value for key, value in own_settings(rules).items() if key != "name"}


@lru_cache(maxsize=256)
def _rules(text: str) -> Rules:
    return Rules().replace(loads(text))


def rules_of(settings: OwnSettings, name: str = "") -> Rules:
    return _rules(dumps(settings | ({"name": name} if name else {})))


class Step(BaseModel):
    why: Why
    settings: OwnSettings
    time: datetime = Field(default_factory=lambda: datetime.now(UTC))


class History(Record):
    file: str
    name: str
    note: str = ""
    parent: str = RULEBOOK_ID
    # The parent's rules when this version left it.
    origin: OwnSettings = Field(default_factory=dict)
    steps: list[Step]
    # How many steps at the end are undone.
    undone: int = 0
    # By field, what has been typed and makes no game yet.
    typed: dict[str, str] = Field(default_factory=dict)
    # Of the file when it was last read or written.
    digest: str = ""
    is_deleted: bool = False


@dataclass
class Version:
    id: str
    history: History
    # Why its file cannot be read just now. Its rules are then the last good ones.
    problem: str = ""
    is_there: bool = True
    # The field whose typing made the last step.
    typing_in: str = ""

    @property
    def is_rulebook(self) -> bool:
        return self.id == RULEBOOK_ID

    @property
    def name(self) -> str:
        return _("Rulebook") if self.is_rulebook else self.history.name

    @property
    def steps(self) -> list[Step]:
        """Those that are not undone."""
        return self.history.steps[: len(self.history.steps) - self.history.undone]

    @property
    def settings(self) -> OwnSettings:
        return self.steps[-1].settings

    @property
    def rules(self) -> Rules:
        return rules_of(self.settings, self.history.name)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Versions:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        start = Step(why="start", settings={})
        self.rulebook = Version(RULEBOOK_ID, History(file="", name="", steps=[start]))
        stored = sorted(folder.records(_GROUP, History), key=lambda each: each[1].steps[0].time)
        self._all = {name: Version(name, history) for name, history in stored}
        # The digests of TOML files that hold something else, such as a policy.
        self._foreign: set[str] = set()

    @property
    def listed(self) -> list[Version]:
        return [self.rulebook, *(each for each in self._all.values() if each.is_there)]

    @property
    def deleted(self) -> list[Version]:
        """Here or outside."""
        return [each for each in self._all.values() if not each.is_there]

    def find(self, version_id: str) -> Version | None:
        return self.rulebook if version_id == RULEBOOK_ID else self._all.get(version_id)

    def get(self, version_id: str) -> Version:
        if (found := self.find(version_id)) and found.is_there:
            return found
        raise InputError(_("That version has been deleted. You can restore it under Versions."))

    def refresh(self) -> None:
        """Take note of whatever has been added, edited or removed outside."""
        files = {each.name: each for each in self._folder.files(".toml")}
        for version in self._all.values():
            path = None if version.history.is_deleted else files.pop(version.history.file, None)
            version.is_there = path is not None
            if path:
                self._read(version, path)
        for path in files.values():
            self._adopt(path)

    def _read(self, version: Version, path: Path) -> None:
        history, version.problem = version.history, ""
        try:
            digest = _digest(read_bytes(path, "rules file", MAX_FILE_BYTES))
            if digest == history.digest:
                return
            rules = Rules.load(path)
        except InputError as error:
            version.problem = str(error).replace(f"{self._folder.path}{os.sep}", "")
            return
        if not history.digest:
            history.steps[0].settings = settings_of(rules)
        history.digest = digest
        if rules.name not in (Rules().name, history.name):
            history.name = self._free_name(rules.name, version)
        self._add_step(version, settings_of(rules), "outside")
        self.save(version)

    def _adopt(self, path: Path) -> None:
        try:
            digest = _digest(read_bytes(path, "rules file", MAX_FILE_BYTES))
            if digest in self._foreign or not rules_files().recognises(path):
                return self._foreign.add(digest)
        except InputError:
            # One that names a setting and has a mistake is a version with a problem.
            if path.stat().st_size > MAX_FILE_BYTES:
                return None
        name = "".join(filter(str.isprintable, path.stem)).strip() or _("Version")
        steps = [Step(why="file", settings={})]
        history = History(file=path.name, name=self._free_name(name), steps=steps)
        return self._read(self._enter(history), path)

    def _enter(self, history: History) -> Version:
        version = Version(secrets.token_hex(4), history)
        self._all[version.id] = version
        return version

    def _free_name(self, name: str, own: Version | None = None) -> str:
        taken = [each.name for each in self.listed if each is not own]
        return unused_name(name[: MAX_NAME - 6] if name in taken else name[:MAX_NAME], taken)

    def _free_file(self, name: str, own: Version | None = None) -> str:
        held = [x.history for x in self._all.values() if x is not own]
        claimed = {each.file.casefold() for each in held if not each.is_deleted}
        mine = own.history.file if own and own.is_there else None
        stem = plain_name(name)
        if re.fullmatch(r"|con|prn|aux|nul|com\d|lpt\d", stem):  # Windows keeps these for itself.
            stem = f"version-{stem}"
        files = (f"{each}.toml" for each in numbered(stem.rstrip("-")))
        return next(
            each
            for each in files
            if each == mine or not (each in claimed or os.path.lexists(self._folder.path / each))
        )

    def _add_step(self, version: Version, settings: OwnSettings, why: Why) -> None:
        if settings != version.settings:
            version.typing_in = ""
            history, steps = version.history, [*version.steps, Step(why=why, settings=settings)]
            history.steps, history.undone = steps[:1] + steps[1:][-_MOST_STEPS:], 0

    def save(self, version: Version) -> None:
        self._folder.save_record(_GROUP, version.id, version.history)

    def _write(self, version: Version, rules: Rules) -> Path | None:
        """The file comes first, so a kill leaves at worst a step that seems to be from outside.

        A file that was edited by hand may have the user's comments. Its copy is returned."""
        path, copy = self._folder.inside(version.history.file), None
        if path.is_file() and not checksum_holds(earlier := path.read_bytes()):
            self._folder.inside(COPIES).mkdir(exist_ok=True)
            copy = keep_beside(self._folder.inside(COPIES, path.name), COPY, earlier)
        content = text_bytes(rules_text(rules))
        self._folder.write(path.name, content)
        version.history.digest, version.problem = _digest(content), ""
        return copy and copy.relative_to(self._folder.path)

    def create(
        self, name: str, parent: Version, settings: OwnSettings, why: Why = "start"
    ) -> Version:
        name = self._free_name(Rules().replace({"name": name[:MAX_NAME]}).name)
        history = History(
            file=self._free_file(name),
            name=name,
            parent=parent.id,
            origin=parent.settings,
            steps=[Step(why=why, settings=settings)],
        )
        self._write(Version("", history), rules_of(settings, name))
        self.save(version := self._enter(history))
        return version

    def change(
        self, version: Version, settings: OwnSettings, why: Why = "edit", *, amends: bool = False
    ) -> Path | None:
        """One that `amends` takes the last step's place, so that Undo skips half a number."""
        copy = None
        if settings != version.settings or version.problem:
            copy = self._write(version, rules_of(settings, version.name))
            if amends:
                version.history.steps.pop()
                version.typing_in = ""
            self._add_step(version, settings, why)
        self.save(version)
        return copy

    def step(self, version: Version, back: int) -> Path | None:
        """Undo so many steps, or redo them if negative."""
        history = version.history
        undone = min(max(history.undone + back, 0), len(history.steps) - 1)
        copy = self._write(version, rules_of(history.steps[-1 - undone].settings, version.name))
        history.undone, history.typed, version.typing_in = undone, {}, ""
        self.save(version)
        return copy

    def rename(self, version: Version, name: str, *, with_file: bool) -> Path | None:
        name = Rules().replace({"name": name}).name
        if name == version.name:
            return None
        if self._free_name(name, version) != name or name == Rules().name:
            raise InputError(_("Another version is named “{name}”.").format(name=name))
        history, copy = version.history, self._write(version, rules_of(version.settings, name))
        history.name = name
        if with_file and (file := self._free_file(name, version)) != history.file:
            self._folder.inside(history.file).rename(self._folder.inside(file))
            history.file = file
        self.save(version)
        return copy

    def _in_the_bin(self, version: Version) -> Path:
        return self._folder.inside(OWN, _GROUP, f"{version.id}.toml")

    def delete(self, version: Version) -> None:
        self.save(version)
        self._folder.inside(version.history.file).replace(self._in_the_bin(version))
        version.history.is_deleted, version.is_there = True, False
        self.save(version)

    def undelete(self, version: Version) -> None:
        history, name = version.history, self._free_name(version.name)
        taken = {x.history.file for x in self.listed}
        if history.file in taken or os.path.lexists(self._folder.path / history.file):
            history.file = self._free_file(name, version)
        if self._in_the_bin(version).is_file():
            self._in_the_bin(version).rename(self._folder.inside(history.file))
        if name != history.name or not self._folder.inside(history.file).exists():
            self._write(version, rules_of(version.settings, name))
        history.name, history.is_deleted, version.is_there = name, False, True
        self.save(version)
