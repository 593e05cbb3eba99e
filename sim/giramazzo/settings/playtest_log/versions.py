"""The rules that a log's `version` stands for: a file, or the name or fingerprint on a kit."""

import re
import unicodedata
from contextlib import suppress
from contextvars import ContextVar
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import did_you_mean, listed, quietly, shortened
from giramazzo.settings.formats import SHEETS
from giramazzo.settings.rules import Rules, fingerprint, read_versions
from giramazzo.translation import MARKS, _, speaking

_SUFFIXES = {".toml", *SHEETS}
# Each is opened to learn its name, so a folder full of other sheets must not take for ever.
MOST_FILES_OPENED = 200
# If it is set, no file outside this folder is opened, wherever a cell or a link points.
ALLOWED_FOLDER = ContextVar[Path | None]("allowed", default=None)
# Of a large number, by a spreadsheet.
_DIGITS_KEPT = 14
# Versions, each with what a message calls it.
_Matches = list[tuple[str, Rules]]


def _is_allowed(path: Path) -> bool:
    return (allowed := ALLOWED_FOLDER.get()) is None or path.resolve().is_relative_to(allowed)


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _names(rules: Rules) -> set[str]:
    """The rulebook's own name is printed in the kit's language."""
    names = {rules.name}
    for lang in MARKS if rules.name == Rules().name else ():
        with speaking(lang):
            names.add(_("Rulebook"))
    return set(map(_folded, names))


def _number_in(typed: str) -> tuple[Decimal, Decimal] | None:
    """As a spreadsheet shows one, and how far its format may have rounded it."""
    if scientific := re.fullmatch(r"\d(?:[.,](\d{1,20}))?[Ee]\+\d{1,4}", typed):
        value, decimals = Decimal(typed.replace(",", ".")), max(len(scientific[1] or ""), 2)
        return value, Decimal(5).scaleb(value.adjusted() - decimals - 1)
    if plain := re.fullmatch(r"(\d+|\d{1,3}(?:[.,\s'’]\d{3})+)(?:[.,]0{1,2})?", typed):
        value = Decimal(re.sub(r"\D", "", plain[1]))
        return value, value.scaleb(-_DIGITS_KEPT)
    return None


def _has_become(mark: str, typed: str) -> bool:
    """A spreadsheet takes the fingerprint 001234 for 1234, and 1234E5 for 1.23E+08."""
    if not (re.fullmatch(r"\d+(E\d+)?", mark) and (number := _number_in(typed))):
        return False
    value, rounding = number
    return abs(Decimal(mark) - value) <= rounding


def _as_text() -> str:
    return " " + _(
        "If the spreadsheet has made a number of a fingerprint, set the cell's format to Text and "
        "type it again."
    )


def _only(typed: str, matches: _Matches, advice: str = "") -> Rules:
    distinct = {fingerprint(each): where for where, each in reversed(matches)}
    if len(distinct) > 1:
        message = _(
            "{version} could be {matches}, whose rules differ. Write the whole name of the "
            "file, or the fingerprint on the kit."
        )
        both = listed(sorted(distinct.values())[:2], "or")
        raise InputError(message.format(version=shortened(typed), matches=both) + advice)
    return matches[0][1]


class Played(NamedTuple):
    # As in the log's cell, or the fingerprint that a spreadsheet made a number of.
    version: str
    rules: Rules


class VersionFinder:
    def __init__(self, log: Path, in_force: Rules) -> None:
        self._log, self._in_force = log, in_force
        self._found = {"": Played("", in_force)}

    def __getitem__(self, typed: str) -> Played:
        if typed not in self._found:
            self._found[typed] = self._find(typed)
        return self._found[typed]

    def _find(self, typed: str) -> Played:
        if matches := self._in_files(typed) or self._on_kits(typed):
            return Played(typed, _only(typed, matches))
        if matches := [(at, x) for at, x in self._known if _has_become(fingerprint(x), typed)]:
            rules = _only(typed, [(fingerprint(each), each) for _at, each in matches], _as_text())
            return Played(fingerprint(rules), rules)
        message = _(
            "No rules file in the log's folder has the name or the fingerprint {version}."
            "{hint} Put the file there, or leave the cell empty for the rules in force."
        )
        hint = did_you_mean(typed[:100], (where for where, _rules in self._known[2:]))
        hint += _as_text() if _number_in(typed) else ""
        raise InputError(message.format(version=shortened(typed), hint=hint))

    def _files(self, folder: Path) -> list[Path]:
        with suppress(OSError, ValueError):
            every = (each for each in sorted(folder.iterdir()) if each.is_file())
            return [x for x in every if _is_allowed(x) and not x.samefile(self._log)]
        return []

    def _in_files(self, typed: str) -> _Matches:
        wanted = self._log.parent / typed.replace("\\", "/")
        files, name = self._files(wanted.parent), _folded(wanted.name)
        with_stem = [x for x in files if _folded(x.stem) == name and x.suffix.lower() in _SUFFIXES]
        named = [each for each in files if _folded(each.name) == name]
        exact = [each for each in named if each.name == wanted.name]
        return [(each.name, Rules.load(each)) for each in exact or named or with_stem]

    @cached_property
    def _known(self) -> _Matches:
        """Each version that a kit may have been printed from, with where it is."""
        found = [(_("the rules in force"), self._in_force), (_("the rulebook"), Rules())]
        files = [x for x in self._files(self._log.parent) if x.suffix.lower() in _SUFFIXES]
        for file in files[:MOST_FILES_OPENED]:
            with suppress(InputError), quietly():
                found += [(file.name, each) for each in read_versions(file, Rules())]
        return found

    def _on_kits(self, typed: str) -> _Matches:
        words = set(re.findall(r"\w+", typed.upper()))
        by_print = [(at, each) for at, each in self._known if fingerprint(each) in words]
        return by_print or [(at, x) for at, x in self._known if _folded(typed) in _names(x)]
