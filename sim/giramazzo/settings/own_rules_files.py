"""Whether a file is a rules file at all, and whether it is still as giramazzo wrote it."""

from contextlib import suppress
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.settings.checksums import checksum_holds
from giramazzo.settings.error_wording import quietly
from giramazzo.settings.files_of_0_1 import is_sheet_of_0_1, is_toml_of_0_1
from giramazzo.settings.formats import SHEETS, holds_sheet
from giramazzo.settings.keys import is_table, parse_key
from giramazzo.settings.output_files import FileKind
from giramazzo.settings.rules import Rules, read_versions
from giramazzo.settings.sheets.cells import Grid
from giramazzo.settings.sheets.csv_files import read_delimited, split_lines
from giramazzo.settings.sheets.labels import is_key, marks_keys
from giramazzo.settings.toml_reader import key_lines, read_lines
from giramazzo.translation import _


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
            return checksum_holds(content) or is_toml_of_0_1(path, content.decode())
        wide = path.suffix.lower() == ".txt"
        sound = checksum_holds(content.decode("utf-16").encode() if wide else content)
        return sound or is_sheet_of_0_1(path, content, _tabs(path)[0])
    return False
