"""Writing an empty log, and adding one game to a log without disturbing the rest of it."""

import csv
import io
import os
import re
import tempfile
from collections.abc import Iterable, Mapping
from copy import copy
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

from giramazzo.atomic_write import FileHeld, write_atomically
from giramazzo.errors import InputError
from giramazzo.settings.error_wording import cause_of, shortened
from giramazzo.settings.output_files import FileKind, check_output, held_message, write_output
from giramazzo.settings.playtest_log.cell_values import text_of
from giramazzo.settings.playtest_log.columns import ITALIAN, MEASURED, heading_of, headings
from giramazzo.settings.playtest_log.reader import RealGame, game_from
from giramazzo.settings.playtest_log.table import LogTable, is_workbook, log_path, read_table
from giramazzo.settings.playtest_log.versions import VersionFinder
from giramazzo.settings.rules import Rules
from giramazzo.settings.text_files import decoded
from giramazzo.settings.values import cleaned
from giramazzo.translation import ENGLISH, MARKS, _, language, speaking

# The workbook's reader cuts a longer one.
LONGEST_CELL = 500
# Formatted as text, so that a spreadsheet leaves 1:05, 1-2 or 012345 as it was typed.
_AS_TEXT = {"date": 14, "version": 22, "minutes": 11, "winner": 11, "notes": 60}
# The parts of a workbook that openpyxl writes back. It would lose a chart or a picture.
_KEPT_PARTS = re.compile(
    r".*/|\[Content_Types]\.xml|.*\.rels|docProps/.*"
    r"|xl/(workbook|styles|sharedStrings|(theme|worksheets|tables)/\w+)\.xml"
)


def _line(cells: Iterable[str], separator: str, end: str) -> str:
    csv.writer(line := io.StringIO(), delimiter=separator).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + end


def _empty_log(path: Path) -> bytes:
    if not is_workbook(path):
        # An Italian spreadsheet splits a line at semicolons only.
        return _line(headings(), "," if language() == ENGLISH else ";", "\r\n").encode()
    import xlsxwriter  # slow to import

    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"author": "giramazzo", "created": datetime(2000, 1, 1)})
        tab, text = book.add_worksheet(_("Playtests")), book.add_format({"num_format": "@"})
        for at, name in enumerate(ITALIAN):
            tab.set_column(at, at, _AS_TEXT.get(name, 10), text if name in _AS_TEXT else None)
        tab.write_row(0, 0, headings(), book.add_format({"bold": True, "bottom": 1}))
        tab.freeze_panes(1, 0)
    return out.getvalue()


def _is_untouched(path: Path) -> bool:
    for lang in MARKS:
        with speaking(lang):
            empty = _empty_log(path)
        if path.stat().st_size == len(empty) and path.read_bytes() == empty:
            return True
    return False


def write_empty_log(given: str | os.PathLike[str]) -> Path:
    """It replaces only an empty log that is just as it was written."""
    path = log_path(given)
    wrong = _("{path}: A log's name must end in .xlsx or .csv.")
    foreign = _("{path}: This file exists already, and is left as it is. Choose another name.")
    kind = FileKind((".xlsx", ".csv"), wrong, foreign, _is_untouched, lambda _path, _bytes: True)
    if path.suffix.lower() not in kind.suffixes:
        raise InputError(wrong.format(path=path))
    check_output(path, kind)
    write_output(path, kind, _empty_log(path))
    return path


def _by_hand(path: Path, why: str) -> InputError:
    return InputError(" ".join([f"{path}:", why, _("Add the game in your spreadsheet.")]))


def _with_line(table: LogTable, before: bytes, cells: Mapping[int, str]) -> bytes:
    match = decoded(before)
    assert match is not None
    text, width = str(match), max(table.grid[table.header])
    ends = re.search(r"\r\n|\n|\r", text)
    end = ends[0] if ends else "\r\n"
    safe = (re.sub(r'(^|;)(?=[ "]*[=+\-@])', r"\1'", cells.get(at + 1, "")) for at in range(width))
    text += end * (not text.endswith(("\n", "\r"))) + _line(safe, table.separator, end)
    try:
        return text.encode("utf-8-sig" if match.bom and 0 not in before else match.encoding)
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")


def _with_row(table: LogTable, before: bytes, cells: Mapping[int, str]) -> bytes:
    import openpyxl  # slow to import

    with ZipFile(io.BytesIO(before)) as parts:
        tabs = (parts.read(x) for x in parts.namelist() if re.match(r"xl/worksheets/.*\.xml$", x))
        # A formula would be saved without its value.
        would_lose = not all(map(_KEPT_PARTS.fullmatch, parts.namelist())) or any(
            re.search(rb"<(\w+:)?(f|sparkline|dataBar)[ >/]", each) for each in tabs
        )
    if would_lose:
        why = _("This workbook has formulas, charts, pictures or comments, which could be lost.")
        raise _by_hand(table.path, why)
    book = openpyxl.load_workbook(io.BytesIO(before), rich_text=True)
    tab, last = book[table.tab], max(table.grid)
    for at, text in cells.items():
        cell, above = tab.cell(last + 1, at), tab.cell(last, at)
        if isinstance(cell, openpyxl.cell.MergedCell):
            raise _by_hand(table.path, _("The next row has merged cells."))
        if last > table.header and not cell.has_style:
            cell.font, cell.alignment = copy(above.font), copy(above.alignment)
        if at != table.columns.get("version") and re.fullmatch(r"0|[1-9][0-9]{0,5}", text):
            cell.value, cell.number_format = int(text), "General"
        else:
            cell.value, cell.number_format = re.sub(r"_(?=x\w{4}_)", "_x005F_", text), "@"
            cell.data_type = "s"  # text, even if it starts with =
    book.save(out := io.BytesIO())
    return out.getvalue()


def _checked_cells(table: LogTable, typed: Mapping[str, str]) -> dict[str, str]:
    cells = {name: text for name, each in typed.items() if (text := cleaned(each))}
    for name, text in cells.items():
        heading = shortened(heading_of(name) if name in ITALIAN else name)
        if name not in table.columns:
            message = _("{path}: This log has no column {heading}. Add it, or leave that out.")
            raise InputError(message.format(path=table.path, heading=heading))
        if len(text) > LONGEST_CELL or re.search("[\0-\b\v-\x1f\ud800-\udfff\ufffe\uffff]", text):
            message = _("{heading} must be plain text of at most {most} characters.")
            raise InputError(message.format(heading=heading, most=LONGEST_CELL))
    if not cells.keys() & MEASURED:
        raise InputError(_("A game needs its minutes, its rounds, its points or its winner."))
    return cells


def _reads_back(table: LogTable, after: bytes, cells: Mapping[str, str]) -> int | None:
    """The new game's row, if it and all the others come back as they should."""
    with tempfile.TemporaryDirectory() as folder:
        (trial := Path(folder, table.path.name)).write_bytes(after)
        try:
            rows = read_table(trial).typed_rows()
        except InputError:
            return None
    last = max(rows, default=0)
    expected = table.typed_rows() | {last: {name: text_of(x) for name, x in cells.items()}}
    return last if rows == expected and last not in table.grid else None


def append_game(given: str | os.PathLike[str], typed: Mapping[str, str], rules: Rules) -> RealGame:
    """`typed` has text for some of the English column names, and `rules` are those in force.

    The game goes under the last row, or else InputError says why, and the log is as it was.
    """
    table = read_table(given)
    path, before = table.path, table.path.read_bytes()
    cells = _checked_cells(table, {k: re.sub(r"\r\n?", "\n", x) for k, x in typed.items()})
    game = game_from(0, cells, VersionFinder(path, rules), heading_of)
    # Excel and LibreOffice would save their own copy over the new row.
    if any(path.with_name(x).exists() for x in (f"~${path.name}", f".~lock.{path.name}#")):
        raise InputError(_("{path} is open in a spreadsheet. Close it first.").format(path=path))
    by_column = {table.columns[name]: text for name, text in cells.items()}
    after = (_with_row if is_workbook(path) else _with_line)(table, before, by_column)
    if not (row := _reads_back(table, after, cells)) or path.read_bytes() != before:
        raise _by_hand(path, _("A row cannot be added to this log safely."))
    target = Path(os.path.realpath(path))
    try:
        write_atomically(target.parent, {target.name: after})
    except FileHeld:
        raise InputError(held_message(path)) from None
    except OSError as error:
        message = _("{path}: This file cannot be written ({cause}). Choose another name or folder.")
        raise InputError(message.format(path=path, cause=cause_of(error))) from None
    return game._replace(row=row)
