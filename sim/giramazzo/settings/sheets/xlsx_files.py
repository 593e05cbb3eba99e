"""Excel's .xlsx files, read within limits that a small file cannot get round."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.worksheet.datavalidation import DataValidation

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import listed, placed, shortened
from giramazzo.settings.meanings import READINGS
from giramazzo.settings.sheets.cells import (
    DATE,
    MAX_COLUMNS,
    UNSAVED,
    Cell,
    Grid,
    Unusable,
    failed,
)
from giramazzo.settings.sheets.labels import is_key, is_landmark
from giramazzo.settings.text_files import read_bytes
from giramazzo.settings.values import cleaned

MAX_WORKBOOK_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 5_000_000  # pictures are not unpacked
MAX_PARTS = 1_000
MAX_TABS = 50
_LONGEST = 500
_MERGED = Unusable("in a merged cell. Unmerge it, and give each cell its own value.")
_COPY_OUT = "Copy the settings into a new workbook, or save their tab as CSV."
_SAVE_AGAIN = "Open it in your spreadsheet, and use Save As to make an .xlsx or .csv file"


def read_workbook(path: Path) -> Grid:
    """The cells of the one tab that holds settings."""
    data = read_bytes(path, "rules file", MAX_WORKBOOK_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            f"{path}: This workbook has a password, or is in the old .xls format. "
            f"{_SAVE_AGAIN} without a password."
        )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            tabs = _tabs(_unpacked(data))
    except InputError as error:
        raise placed(str(path), str(error)) from None
    except Exception:  # a damaged file fails in the library in too many ways to list
        raise InputError(
            f"{path}: This is not an .xlsx workbook, or it is damaged. {_SAVE_AGAIN}."
        ) from None
    ranks = {name: _rank(grid, visible) for name, (grid, visible) in tabs.items()}
    best = max(ranks.values(), default=None)
    names = [name for name in tabs if ranks[name] == best]
    if best and best[0] and len(names) > 1:
        raise InputError(
            f"{path}: The tabs {listed([shortened(name) for name in names[:2]])} both hold "
            "settings. Put them all on one tab, with a column for each version, or hide the "
            "tabs that you do not mean."
        )
    return tabs[names[0]][0] if names else {}


def _rank(grid: Grid, visible: bool) -> tuple[bool, bool, bool, bool]:
    # A tab of notes may well mention a key, or have a column headed "name".
    rows = [row.values() for row in grid.values()]
    settings = any(is_key(cell) and "." in cell for row in rows if len(row) > 1 for cell in row)
    known = settings or any(is_landmark(cell) for row in rows for cell in row)
    return settings, known, bool(grid), visible


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The parts that hold text. Sizes are counted as they unpack, since declared ones can lie."""
    parts: dict[str, bytes] = {}
    room = MAX_UNPACKED_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if len(archive.infolist()) > MAX_PARTS:
            raise InputError(f"This workbook has more than {MAX_PARTS} parts. {_COPY_OUT}")
        for entry in archive.infolist():
            if not entry.filename.endswith((".xml", ".rels")):
                continue
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(entry) as file:
                part = parts[entry.filename] = file.read(room + 1)
            if (room := room - len(part)) < 0:
                raise _too_large()
            if b"<!DOCTYPE" in part.replace(b"\0", b""):  # its entities could swell without end
                raise zipfile.BadZipFile
    return parts


def _too_large() -> InputError:
    return InputError(
        f"This workbook unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. {_COPY_OUT}"
    )


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """The library's parser, since its worksheets fill in every cell that a file declares."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        return {**super().parse_cell(element), "formula": element.find(FORMULA_TAG) is not None}


def _tabs(parts: dict[str, bytes]) -> dict[str, tuple[Grid, bool]]:
    if len(re.findall(rb"<(?:\w+:)?sheet\s", b"".join(parts.values()))) > MAX_TABS:
        raise InputError(f"This workbook has more than {MAX_TABS} tabs. {_COPY_OUT}")
    # Programs that cannot work formulas out save a 0 for each, and ask for this.
    unworked = re.search(rb'fullCalcOnLoad="(1|true)"', parts.get("xl/workbook.xml", b""))
    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    book = openpyxl.load_workbook(checked, read_only=True, data_only=True, keep_links=False)
    sources = [parts[tab._worksheet_path] for tab in book.worksheets]
    if sum(map(len, sources)) > MAX_UNPACKED_BYTES:  # several tabs can name one part
        raise _too_large()
    tabs = {}
    for tab, source in zip(book.worksheets, sources, strict=True):
        parser = _Parser(
            io.BytesIO(source), tab._shared_strings, data_only=True, date_formats=book._date_formats
        )
        tabs[tab.title] = _grid(parser, bool(unworked)), tab.sheet_state == "visible"
    return tabs


def _grid(parser: _Parser, unworked: bool) -> Grid:
    grid: Grid = {}
    for _, cells in parser.parse():
        for cell in cells:
            if content := _content(cell, unworked):
                grid.setdefault(cell["row"], {})[cell["column"]] = content
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        # A value merged over several rows or versions looks meant for all, but only one holds it.
        row = grid.get(merged.min_row, {})
        before = (cell for at, cell in row.items() if at < merged.min_col)
        if merged.min_col in row and len(row) <= MAX_COLUMNS and any(map(is_key, before)):
            row[merged.min_col] = _MERGED
    return {number: dict(sorted(grid[number].items())) for number in sorted(grid)}


def _content(cell: dict[str, Any], unworked: bool) -> Cell:
    value = cell["value"]
    if cell["formula"] and cell["data_type"] == "n" and (value is None or (unworked and not value)):
        return UNSAVED
    if value is None:
        return ""
    if cell["data_type"] == "e":
        return failed(str(value))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DATE
    if isinstance(value, float):
        # As a spreadsheet shows it, so that =0.1*3*100 is 30. The 0 keeps 1.125 a fraction.
        shown = f"{value:.14g}"
        return shown + "0" if re.fullmatch(r"\d+\.\d{3}", shown) else shown
    text = str(value)  # any number of cells can share one very long text
    return cleaned(text if len(text) <= _LONGEST else text[:_LONGEST] + "...")


def workbook_bytes(rows: Iterable[Sequence[int | str]]) -> bytes:
    book = openpyxl.Workbook()
    book.properties.creator = "giramazzo"
    tab = book.active
    tab.title = "Rules"
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            cell = tab.cell(number, column, value)
            cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=column == 3)
            if number == 1:
                cell.font = Font(name="Calibri", size=11, bold=True)
            if isinstance(value, str):
                cell.data_type = "s"  # whatever it starts with
        if row[0] == "name":
            tab.cell(number, 2).number_format = "@"  # and so is the next name typed there
        elif reading := READINGS.get(str(row[0]).partition("readings.")[2]):
            choices = f'"{reading.default},{reading.other}"'
            menu = DataValidation(type="list", formula1=choices, allow_blank=True)
            menu.add(f"B{number}")
            tab.add_data_validation(menu)
    for letter, width in zip("ABC", (44, 18, 100), strict=True):
        tab.column_dimensions[letter].width = width
    tab.freeze_panes = "B2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
