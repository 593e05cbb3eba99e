"""Finding a log's table in its file: the headings, and the rows as they were typed."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.settings.error_wording import listed, placed, shortened
from giramazzo.settings.formats import how_to_export
from giramazzo.settings.playtest_log.cell_values import text_of
from giramazzo.settings.playtest_log.columns import MEASURED, column_headed, heading_of
from giramazzo.settings.sheets.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Cell,
    Grid,
    Row,
    Unusable,
    column_name,
    row_place,
)
from giramazzo.settings.sheets.csv_files import delimited, splits_of
from giramazzo.settings.text_files import path_from
from giramazzo.translation import _

WHAT = "playtest log"


class LogTable(NamedTuple):
    path: Path
    # The row of the headings, and where each of our columns is.
    header: int
    columns: Mapping[str, int]
    # Every row that holds something, the headings and any title too.
    grid: Grid
    # A workbook's tab, or what separates the cells of a text file.
    tab: str = ""
    separator: str = ""

    def cells(self, number: int) -> dict[str, Cell]:
        row = self.grid[number]
        return {name: row[at] for name, at in self.columns.items() if at in row}

    @property
    def body(self) -> list[int]:
        """The rows under the headings, and any game that a sorting has put above them."""

        def is_game(number: int) -> bool:
            cells = self.cells(number)
            return cells.get("players") in ("2", "3", "4") and bool(cells.keys() & MEASURED)

        return [
            number
            for number, row in self.grid.items()
            if (number > self.header and not _is_header(row)) or is_game(number)
        ]

    @property
    def other_headings(self) -> list[str]:
        ours = self.columns.values()
        return [text_of(cell) for at, cell in self.grid[self.header].items() if at not in ours]

    def typed_rows(self) -> dict[int, dict[str, str]]:
        """By row, the text in each of our columns, unchecked."""
        return {
            number: {name: text_of(cell) for name, cell in self.cells(number).items()}
            for number in self.body
        }

    def place(self, number: int, column: str | None = None) -> str:
        if column not in self.columns:
            return row_place(self.path, number)
        at = self.columns[str(column)]
        return _("{path}, row {row}, column {letter} ({heading})").format(
            path=self.path,
            row=number,
            letter=column_name(at),
            heading=" ".join(text_of(self.grid[self.header][at])[:30].split()),
        )


def log_path(given: object) -> Path:
    return path_from(given, _("{value} is not a file's name. Give one such as playtests.xlsx."))


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def read_table(given: str | os.PathLike[str]) -> LogTable:
    path = log_path(given)
    if advice := how_to_export(path.suffix):
        message = _("{path}: A log is read from .xlsx and .csv, not {suffix}.")
        raise InputError(f"{message.format(path=path, suffix=path.suffix)} {advice}")
    return _from_workbook(path) if is_workbook(path) else _from_text(path)


def _is_header(row: Row) -> bool:
    names = {column_headed(cell) for cell in row.values()} - {None}
    return "players" in names and len(names) > 1


def _split(grid: Grid) -> Grid:
    """A spreadsheet that expects another separator puts a whole line in its first cell."""
    found, players = Grid(), 0
    for number, row in grid.items():
        found[number] = row
        if row.keys() == {1} and isinstance(line := row[1], str):
            for cells in splits_of(line):
                if _is_header(cells) or (len(cells) > 1 and str(cells.get(players)).isdigit()):
                    found[number] = cells
        if not players and _is_header(found[number]):
            players = next(at for at, x in found[number].items() if column_headed(x) == "players")
    return found


def _columns(path: Path, number: int, header: Row) -> dict[str, int]:
    found: dict[str, int] = {}
    for at, cell in header.items():
        if (name := column_headed(cell)) and found.setdefault(name, at) != at:
            message = _("Columns {letters} are both headed {heading}. Rename or delete one.")
            letters = listed([column_name(found[name]), column_name(at)])
            raise placed(
                row_place(path, number), message.format(letters=letters, heading=shortened(cell))
            )
    return found


def _table(path: Path, grid: Grid) -> LogTable:
    for number, row in grid.items():
        if number > MAX_ROWS or max(row) > MAX_COLUMNS:
            message = _(
                "A log may fill {max_rows} rows and {max_columns} columns, and there is something "
                "beyond them here. Delete it, or move it to another file."
            )
            raise placed(
                row_place(path, number), message.format(max_rows=MAX_ROWS, max_columns=MAX_COLUMNS)
            )
    headers = {n: _columns(path, n, row) for n, row in grid.items() if _is_header(row)}
    if not headers:
        message = _(
            "{path}: No row holds a log's headings: {players}, and others such as {minutes}. "
            "`{command}` writes a log to start from."
        )
        names = {name: shortened(heading_of(name)) for name in ("players", "minutes")}
        command = our_command("playtests", "--new", "playtests.xlsx")
        raise InputError(message.format(path=path, command=command, **names))
    first = min(headers)
    for number, columns in headers.items():
        if columns != headers[first]:
            message = _(
                "This header differs from the one in row {first}. Keep only one of the two."
            )
            raise placed(row_place(path, number), message.format(first=first))
    return LogTable(path, first, headers[first], grid)


def _from_text(path: Path) -> LogTable:
    sheet = delimited(path, WHAT, lambda cell: column_headed(cell) == "players")
    grid, fields = Grid(), {}
    for number, row, cells in sheet.rows():
        grid[number], fields[number] = row, cells
        if any("\n" in cell for cell in cells):
            sheet.check_quotes(number)
    table = _table(path, _split(grid))._replace(separator=sheet.separator)
    if sheet.separator == "," and (at := table.columns.get("minutes")):
        for number in table.body:
            _check_decimal_comma(table, number, fields[number][at - 1 :], len(fields[table.header]))
    return table


def _check_decimal_comma(table: LogTable, number: int, from_minutes: list[str], width: int) -> None:
    """35,5 without its quotes would move every later value one column to the right."""
    is_long = table.columns["minutes"] - 1 + len(from_minutes) > width
    typed = ",".join(from_minutes[:2])
    # A comma in a note makes a row long too, but leaves the note where it was.
    has_note = re.search(r"[^\W\d]", text_of(table.cells(number).get("notes", "")))
    if is_long and not has_note and re.fullmatch(r"\d+,\d\d?", typed):
        message = _(
            "This row has more cells than there are headings. If {typed} is one number, put it "
            "between quotes or write it with a point. If not, remove the last cell."
        )
        raise placed(table.place(number, "minutes"), message.format(typed=typed))


def _spread_merged(grid: Grid, rows: range, columns: range) -> None:
    """What is merged over several games' rows holds for each of them."""
    if (cell := grid.get(rows.start, {}).get(columns.start)) is None:
        return
    above = (row.get(columns.start) for number, row in grid.items() if number < rows.start)
    if any(column_headed(each) in MEASURED for each in above) and str(cell)[:1].isdigit():
        why = _("{key} is in a merged cell. Unmerge it, and give each cell its own value.")
        grid[rows.start][columns.start] = Unusable(why, text_of(cell))
    elif not column_headed(cell):
        for number in range(rows.start + 1, min(rows.stop, MAX_ROWS + 1)):
            if number in grid:
                grid[number][columns.start] = cell


def _from_workbook(path: Path) -> LogTable:
    from giramazzo.settings.sheets.xlsx_reader import read_tabs  # slow to import

    tabs = read_tabs(path, WHAT, _spread_merged)
    grids = {name: _split(grid) for name, (grid, _visible) in tabs.items()}

    def rank(name: str) -> tuple[bool, bool, bool]:
        headers = [number for number, row in grids[name].items() if _is_header(row)]
        return bool(headers), tabs[name][1], bool(headers) and max(grids[name]) > headers[0]

    best = max(map(rank, grids), default=None)
    names = [name for name in grids if rank(name) == best]
    if best and best[2] and len(names) > 1:
        message = _(
            "{path}: The tabs {names} both hold games. Put them all on one tab, or hide the tabs "
            "that you do not mean."
        )
        raise InputError(message.format(path=path, names=listed(list(map(shortened, names[:2])))))
    return _table(path, grids[names[0]] if names else {})._replace(tab="".join(names[:1]))
