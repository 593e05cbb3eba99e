"""Sheets as text, with commas, semicolons or tabs between the cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from giramazzo.settings.error_wording import placed, shortened, warn
from giramazzo.settings.formats import MAX_TEXT_SHEET_BYTES
from giramazzo.settings.sheets.cells import MAX_ROWS, Cell, Grid, Row, is_number, row_place
from giramazzo.settings.sheets.labels import is_key, is_value_word, marks_keys
from giramazzo.settings.text_files import read_text
from giramazzo.settings.values import cleaned
from giramazzo.translation import _

_SEPARATORS = ",;\t|"
_SAMPLE = 50_000


class Delimited(NamedTuple):
    """A sheet's text, and what separates its cells."""

    path: Path
    text: str
    separator: str

    def rows(self) -> Iterator[tuple[int, Row, list[str]]]:
        """Each that holds something: its number, its cells, and all its fields as they stand."""
        number = 0
        try:
            for number, cells in enumerate(_records(self.text, self.separator), start=1):
                if row := _row(cells):
                    yield number, row, cells
                    if number > MAX_ROWS:  # enough for the refusal
                        break
        except csv.Error:
            raise _unclosed(self.path, number + 1) from None

    def check_quotes(self, row: int) -> None:
        """For a row with a cell of several lines, which may have swallowed the rows below."""
        if not _closes_its_quotes(self.text, self.separator):
            raise _unclosed(self.path, row)


def delimited(path: Path, what: str, is_known: Callable[[Cell], bool]) -> Delimited:
    """The separator is the one that sets a known word apart in the most rows."""
    text = read_text(path, what, MAX_TEXT_SHEET_BYTES)
    declared = re.match(r'"?sep=([^\w\n"])"?[,;\t ]*\n', text, re.IGNORECASE)
    body = "\n" + text[declared.end() :] if declared else text
    # A sep= line can outlive a save with another separator, so it only settles a tie.
    separators = (declared[1] if declared else "") + _SEPARATORS
    sample = re.sub(r"(?m)^[,;\t ]*\n", "", body)[:_SAMPLE]
    separator = max(separators, key=lambda each: _known_rows(sample, each, is_known))
    return Delimited(path, body, separator)


def read_delimited(path: Path) -> Grid:
    sheet, grid = delimited(path, "rules file", marks_keys), Grid()
    for number, row, cells in sheet.rows():
        grid[number] = row
        _check_line_breaks(sheet, number, cells)
    return grid


def splits_of(line: str) -> Iterator[Row]:
    """The cells of one line, by each separator in turn."""
    for separator in _SEPARATORS:
        yield _row(next(iter(_records(line[:_SAMPLE].replace("\r", " "), separator)), []))


def _unclosed(path: Path, row: int) -> Exception:
    return placed(
        row_place(path, row),
        _(
            "A cell here is far too long, or opens a quotation mark and does not close it. "
            "Shorten the cell, or close the quotation."
        ),
    )


def _records(text: str, separator: str, *, strict: bool = False) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _row(cells: Sequence[str]) -> Row:
    return {at: text for at, cell in enumerate(cells, start=1) if cell and (text := cleaned(cell))}


def _known_rows(text: str, separator: str, is_known: Callable[[Cell], bool]) -> int:
    rows = islice(_records(text, separator), MAX_ROWS)
    return sum(len(row) > 1 and any(map(is_known, _row(row).values())) for row in rows)


@lru_cache(maxsize=1)
def _closes_its_quotes(text: str, separator: str) -> bool:
    try:
        list(_records(text, separator, strict=True))
    except csv.Error:
        return False
    return True


def _check_line_breaks(sheet: Delimited, row: int, cells: list[str]) -> None:
    """A note may have several lines. But an unclosed quotation pulls later settings into a cell."""
    path, _text, separator = sheet
    lines = (line for cell in cells for line in cell.split("\n")[1:] if separator in line)
    for line in lines:
        parts = [cleaned(part).strip('"') for part in line.split(separator)]
        if any(map(is_key, parts)):
            sheet.check_quotes(row)
        if any(is_key(key) and is_value_word(value) for key, value in pairwise(parts)):
            warn(
                _(
                    "{path}, row {row}: {line} is inside a quotation, so it is read as a note. "
                    "If it is a setting, close the quotation on the line before it."
                ).format(path=path, row=row, line=shortened(line))
            )


def split_lines(grid: Grid) -> Grid:
    """The table again, if a spreadsheet that expects semicolons put each line in one cell."""
    if any(marks_keys(cell) for row in grid.values() for cell in row.values()):
        return grid
    split: Grid = {}
    for number, row in grid.items():
        # Rejoin text that was split at a semicolon. A number typed beside it stays its own cell.
        text = "; ".join(c for c in row.values() if isinstance(c, str) and not is_number(c))
        text = text.replace("; '", ";'")  # the apostrophe that `escaped` wrote
        cells = next(iter(_records(text[:_SAMPLE].replace("\r", " "), ",")), [])
        beside = {len(cells) + at: cell for at, cell in row.items() if is_number(cell)}
        if whole := _row(cells) | beside:
            split[number] = whole
    return split


def delimited_bytes(rows: Iterable[Sequence[int | str]], suffix: str) -> bytes:
    out = io.StringIO()
    csv.writer(out, delimiter="," if suffix == ".csv" else "\t").writerows(rows)
    text = out.getvalue()
    if suffix == ".txt":  # as Excel's "Unicode text"
        return text.encode("utf-16")
    # Without a byte order mark, Excel takes accents for Windows-1252.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
