"""The cells of an .xlsx workbook, from the tab that holds the settings."""

import re
from collections.abc import Callable
from pathlib import Path

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import at_place, listed, shortened
from giramazzo.settings.sheets.cells import MAX_COLUMNS, Cell, Grid, Moment, Unusable, date_cell
from giramazzo.settings.sheets.labels import is_key, marks_keys
from giramazzo.settings.sheets.xlsx_screening import screened
from giramazzo.settings.text_files import read_bytes
from giramazzo.settings.values import cleaned
from giramazzo.translation import _

MAX_WORKBOOK_BYTES = 20_000_000
# Deals with cells that were merged into one, given their rows and their columns.
OnMerged = Callable[[Grid, range, range], None]


def _spoil_merged_value(grid: Grid, rows: range, columns: range) -> None:
    """A value merged over several rows or versions looks meant for all, but only one holds it."""
    row, first = grid.get(rows.start, {}), columns.start
    before = (cell for at, cell in row.items() if at < first)
    if first in row and len(row) <= MAX_COLUMNS and any(map(is_key, before)):
        why = _("{key} is in a merged cell. Unmerge it, and give each cell its own value.")
        row[first] = Unusable(why)


def read_tabs(
    path: Path, what: str = "rules file", on_merged: OnMerged = _spoil_merged_value
) -> dict[str, tuple[Grid, bool]]:
    data = read_bytes(path, what, MAX_WORKBOOK_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            _(
                "{path}: This workbook has a password, or is in the old .xls format. Open it in "
                "your spreadsheet, and use Save As to make an .xlsx or .csv file without a "
                "password."
            ).format(path=path)
        )
    try:
        with at_place(str(path)):
            return _tabs(data, on_merged)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # damage shows in too many ways to list, and a panic is no Exception
        raise InputError(
            _(
                "{path}: This is not an .xlsx workbook, or it is damaged. Open it in your "
                "spreadsheet, and use Save As to make an .xlsx or .csv file."
            ).format(path=path)
        ) from None


def read_workbook(path: Path) -> Grid:
    tabs = read_tabs(path)
    ranks = {name: _rank(grid, visible) for name, (grid, visible) in tabs.items()}
    best = max(ranks.values(), default=None)
    names = [name for name in tabs if ranks[name] == best]
    if best and best[0] and len(names) > 1:
        raise InputError(
            _(
                "{path}: The tabs {names} both hold settings. Put them all on one tab, with a "
                "column for each version, or hide the tabs that you do not mean."
            ).format(path=path, names=listed([shortened(name) for name in names[:2]]))
        )
    return tabs[names[0]][0] if names else {}


def _rank(grid: Grid, visible: bool) -> tuple[bool, bool, bool, bool]:
    # A tab of notes may well mention a key, or have a column headed "name".
    rows = [row.values() for row in grid.values()]
    settings = any(is_key(cell) and "." in cell for row in rows if len(row) > 1 for cell in row)
    known = settings or any(marks_keys(cell) for row in rows for cell in row)
    return settings, known, bool(grid), visible


def _tabs(data: bytes, on_merged: OnMerged) -> dict[str, tuple[Grid, bool]]:
    """By name, each tab's cells and whether it is visible."""
    copy, left_out = screened(data)
    book = CalamineWorkbook.from_filelike(copy)
    return {
        tab.name: (
            _grid(book.get_sheet_by_name(tab.name, load_merged_cells=True), cells, on_merged),
            tab.visible == SheetVisibleEnum.Visible,
        )
        for tab, cells in zip(book.sheets_metadata, left_out, strict=True)
    }


def _grid(tab: CalamineSheet, left_out: Grid, on_merged: OnMerged) -> Grid:
    grid = {number: dict(row) for number, row in left_out.items()}
    for number, values in enumerate(tab.to_python(skip_empty_area=False), start=1):
        for at, value in enumerate(values, start=1):
            if value != "" and (cell := _cell(value)):
                grid.setdefault(number, {})[at] = cell
    for (top, left), (bottom, right) in tab.merged_cell_ranges or ():
        on_merged(grid, range(top + 1, bottom + 2), range(left + 1, right + 2))
    return {number: dict(sorted(grid[number].items())) for number in sorted(grid)}


def _cell(value: object) -> Cell:
    if isinstance(value, Moment):
        return date_cell(value)
    if isinstance(value, float):
        # As a spreadsheet shows it, so that =0.1*3*100 is 30. The 0 keeps 1.125 a fraction.
        shown = f"{value:.0f}" if value.is_integer() else f"{value:.14g}"
        return shown + "0" if re.fullmatch(r"\d+\.\d{3}", shown) else shown
    return cleaned(str(value))
