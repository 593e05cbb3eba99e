"""The rules that a log's `version` stands for: a file, or the name or fingerprint on a kit."""

import re
import unicodedata
from contextlib import suppress
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import did_you_mean, listed, quietly, shortened
from giramazzo.settings.formats import SHEETS
from giramazzo.settings.rules import Rules, fingerprint, read_versions
from giramazzo.translation import MARKS, _, speaking

_SUFFIXES = {".toml", *SHEETS}
# Each is opened to learn its name, so a folder full of other sheets must not take for ever.
MOST_FILES_OPENED = 200
# If it is set, no file outside this folder is opened, wherever a cell or a link points.
FENCE = ContextVar[Path | None]("fence", default=None)


def _is_within_fence(path: Path) -> bool:
    return (fence := FENCE.get()) is None or path.resolve().is_relative_to(fence)


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _names(rules: Rules) -> set[str]:
    """The rulebook's own name is printed in the kit's language."""
    names = {rules.name}
    for lang in MARKS if rules.name == Rules().name else ():
        with speaking(lang):
            names.add(_("Rulebook"))
    return set(map(_folded, names))


class Versions:
    def __init__(self, log: Path, in_force: Rules) -> None:
        self._log, self._in_force = log, in_force
        self._found = {"": in_force}

    def __getitem__(self, typed: str) -> Rules:
        if typed not in self._found:
            matches = self._in_files(typed) or self._on_kits(typed)
            self._found[typed] = self._only(typed, matches)
        return self._found[typed]

    def _files(self, folder: Path) -> list[Path]:
        with suppress(OSError, ValueError):
            every = (each for each in sorted(folder.iterdir()) if each.is_file())
            return [x for x in every if _is_within_fence(x) and not x.samefile(self._log)]
        return []

    def _in_files(self, typed: str) -> dict[str, Rules]:
        wanted = self._log.parent / typed.replace("\\", "/")
        files, name = self._files(wanted.parent), _folded(wanted.name)
        with_stem = [x for x in files if _folded(x.stem) == name and x.suffix.lower() in _SUFFIXES]
        named = [each for each in files if _folded(each.name) == name]
        exact = [each for each in named if each.name == wanted.name]
        return {each.name: Rules.load(each) for each in exact or named or with_stem}

    @cached_property
    def _known(self) -> list[tuple[str, Rules]]:
        """Each version that a kit may have been printed from, with where it is."""
        found = [(_("the rules in force"), self._in_force), (_("the rulebook"), Rules())]
        files = [x for x in self._files(self._log.parent) if x.suffix.lower() in _SUFFIXES]
        for file in files[:MOST_FILES_OPENED]:
            with suppress(InputError), quietly():
                found += [(file.name, each) for each in read_versions(file, Rules())]
        return found

    def _on_kits(self, typed: str) -> dict[str, Rules]:
        # A spreadsheet drops the zeros before a fingerprint that is all digits.
        words = set(re.findall(r"\w+", typed.upper().zfill(6)))
        by_print = {where: each for where, each in self._known if fingerprint(each) in words}
        return by_print or {at: each for at, each in self._known if _folded(typed) in _names(each)}

    def _only(self, typed: str, matches: dict[str, Rules]) -> Rules:
        distinct = {fingerprint(each): where for where, each in reversed(matches.items())}
        if len(distinct) > 1:
            message = _(
                "{version} could be {matches}, whose rules differ. Write the whole name of the "
                "file, or the fingerprint on the kit."
            )
            both = listed(sorted(distinct.values())[:2], "or")
            raise InputError(message.format(version=shortened(typed), matches=both))
        if not distinct:
            message = _(
                "No rules file in the log's folder has the name or the fingerprint {version}."
                "{hint} Put the file there, or leave the cell empty for the rules in force."
            )
            hint = did_you_mean(typed[:100], (where for where, _rules in self._known[2:]))
            raise InputError(message.format(version=shortened(typed), hint=hint))
        return next(iter(matches.values()))
