"""Whether a file is a rules file at all, and whether it is still as giramazzo wrote it."""

import hashlib
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from giramazzo.errors import InputError
from giramazzo.settings.checksums import checksum_holds
from giramazzo.settings.error_wording import quietly
from giramazzo.settings.formats import SHEETS, holds_sheet
from giramazzo.settings.keys import EXTRAS, Key, Value, is_table, parse_key
from giramazzo.settings.output_files import FileKind
from giramazzo.settings.rules import Rules, read_versions
from giramazzo.settings.sheets.cells import Grid
from giramazzo.settings.sheets.csv_files import delimited_bytes, read_delimited, split_lines
from giramazzo.settings.sheets.labels import is_key, marks_keys
from giramazzo.settings.sheets.writer import sheet_rows
from giramazzo.settings.toml_reader import key_lines, read_lines
from giramazzo.translation import ENGLISH, _, speaking

# Release 0.1 wrote no checksum. These are digests of its sentences, in TOML and in a sheet.
_WORDING_OF_0_1 = {
    "f82f11109a462a96": "en",
    "51e5f3986926b467": "it",
    "1f2c994dc5a7faac": "en",
    "c11fa68e82ee2fd5": "it",
}
_HEADERS_OF_0_1 = (["key", "value"], ["parametro", "valore"])
_LABELS_OF_0_1 = r"^((Only with|Solo con) \d \w+\. |(Seat|Tier|Posto|Soglia) \d\. )+"


def rules_files() -> FileKind:
    return FileKind(
        (".toml", *SHEETS),
        _(
            "{path}: Rules cannot be written as {suffix}. "
            "End the name in .toml, or in .xlsx or .csv, which every spreadsheet opens."
        )
        + " "
        + _("For a kit to print, end it in .html."),
        _("{path} exists, and is not a rules file. Choose another name."),
        _holds_rules,
        _is_unedited,
    )


def _holds_rules(path: Path) -> bool:
    """It names a setting, and either reads as rules or is mostly settings, with some mistake."""
    with quietly():
        keyed, rows = _keyed_rows(path) if holds_sheet(path) else _keyed_lines(path)
        return keyed > 0 and (2 * keyed > rows or bool(read_versions(path, Rules())))


def _keyed_lines(path: Path) -> tuple[int, int]:
    lines = read_lines(path, "rules file")
    keyed = 0
    for typed in key_lines(lines):
        with suppress(InputError):
            # A heading says more than a setting: a policy has a name too.
            keyed += 2 if is_table(typed) else bool(parse_key(typed))
    return keyed, sum(bool(line.partition("#")[0].strip()) for line in lines)


def _tabs(path: Path) -> list[Grid]:
    if path.suffix.lower() != ".xlsx":
        return [read_delimited(path)]
    from giramazzo.settings.sheets.xlsx_reader import read_tabs  # slow to import

    return [grid for grid, _visible in read_tabs(path).values()]


def _keyed_rows(path: Path) -> tuple[int, int]:
    """Of the tab that has the most. A column headed "name" does not make a list into rules."""
    counts = [(0, 0)]
    for grid in _tabs(path):
        rows = [row.values() for row in split_lines(grid).values()]
        if any(is_key(cell) and "." in str(cell) for row in rows for cell in row):
            counts.append((sum(any(map(marks_keys, row)) for row in rows), len(rows)))
    return max(counts)


def _is_unedited(path: Path, content: bytes) -> bool:
    with quietly(), suppress(InputError, UnicodeError):
        if not holds_sheet(path):
            return checksum_holds(content) or _is_toml_of_0_1(path, content.decode())
        wide = path.suffix.lower() == ".txt"
        sound = checksum_holds(content.decode("utf-16").encode() if wide else content)
        return sound or _is_sheet_of_0_1(path, content)
    return False


def _language_of_0_1(sentences: Iterable[str]) -> str | None:
    digest = hashlib.sha256("\n".join(sorted(set(sentences))).encode()).hexdigest()
    return _WORDING_OF_0_1.get(digest[:16])


def _values_of_0_1(path: Path) -> dict[Key, Value]:
    values = Rules.load(path)._values.items()
    return {key: value for key, value in values if not key.rule and key.setting not in EXTRAS}


def _is_toml_of_0_1(path: Path, text: str) -> bool:
    """Its comments are that release's, and its other lines are what its values would give."""
    lang = _language_of_0_1(line for line in text.splitlines() if line.startswith("#"))
    if lang is None:
        return False
    from giramazzo.settings.toml_writer import toml_text  # slow to import

    with speaking(lang):
        again = toml_text(_values_of_0_1(path))
    return _settings_in(text) == _settings_in(again)


def _settings_in(text: str) -> list[str]:
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def _is_sheet_of_0_1(path: Path, content: bytes) -> bool:
    """Its meanings are that release's, and with its values they give the same file again."""
    suffix, tabs = path.suffix.lower(), _tabs(path)
    found = [[str(row.get(column, "")) for column in (1, 2, 3)] for row in tabs[0].values()]
    if not _language_of_0_1(re.sub(_LABELS_OF_0_1, "", row[2]) for row in found):
        return False
    with speaking(ENGLISH):
        settings = sheet_rows(_values_of_0_1(path), suffix)[1:]
    header, *below = found
    if header[:2] not in _HEADERS_OF_0_1 or len(below) != len(settings):
        return False
    rows: list[Sequence[int | str]] = [header]
    rows += ([*ours[:2], row[2]] for ours, row in zip(settings, below, strict=True))
    if suffix != ".xlsx":
        return delimited_bytes(rows, suffix) == content
    from giramazzo.settings.sheets.xlsx_writer import workbook_bytes  # slow to import

    with speaking(ENGLISH):
        return _parts(workbook_bytes(rows, fitted=False)) == _parts(content)


def _parts(workbook: bytes) -> dict[str, int]:
    """Each part's CRC-32, but for those that say when and by what it was written."""
    with ZipFile(io.BytesIO(workbook)) as book:
        parts = book.infolist()
    return {each.filename: each.CRC for each in parts if not each.filename.startswith("docProps")}
