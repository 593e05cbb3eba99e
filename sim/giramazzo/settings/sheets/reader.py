"""From a sheet's file to its versions, and from one version to the rules."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.settings.draft import Draft
from giramazzo.settings.error_wording import at_place, listed, placed, shortened
from giramazzo.settings.keys import Key, Value, parse_key, tidy
from giramazzo.settings.sheets.cells import cell_value
from giramazzo.settings.sheets.csv_files import read_delimited, split_lines
from giramazzo.settings.sheets.labels import LISTED, TierCount, ladder_of
from giramazzo.settings.sheets.table_finder import Column, check_size, version_columns

_NAME = Key("name")
# Each key's value and row.
_Found = dict[Key, tuple[Value, int]]


def read_sheet(path: Path, draft: Draft) -> None:
    """Apply a sheet that holds one version."""
    columns = _columns(path)
    filled = [column for column in columns if column.entries] or columns[:1]
    if len(filled) > 1:
        raise InputError(
            f"{path}: This sheet holds {len(filled)} versions of the rules, starting with columns "
            f"{listed([column.letter for column in filled[:2]])}, and one is needed here. Give "
            "the sheet to `giramazzo compare`, or keep one column of values and head the others "
            '"notes".'
        )
    _apply(filled[0], draft, partial(_place, path, None))


def sheet_drafts(path: Path, base: Draft) -> list[Draft]:
    """Each version on top of the base, named by its header."""
    columns = _columns(path)
    drafts = []
    letters: dict[Value, str] = {}
    for column in columns:
        draft = Draft(base.values)
        _apply(column, draft, partial(_place, path, column.letter if len(columns) > 1 else None))
        if column.header is not None:
            with at_place(f"{path}, the header of column {column.letter}"):
                draft.set(_NAME, cell_value(_NAME, column.header))
        name = draft.values[_NAME]
        if letters.setdefault(name, column.letter) != column.letter:
            raise InputError(
                f"{path}: Columns {letters[name]} and {column.letter} are both named "
                f"{shortened(name)}. Give each version a header of its own."
            )
        drafts.append(draft)
    return drafts


def _place(path: Path, letter: str | None, row: int) -> str:
    return f"{path}, row {row}" + (f", column {letter}" if letter else "")


def _columns(path: Path) -> list[Column]:
    if path.suffix.lower() == ".xlsx":
        from giramazzo.settings.sheets.xlsx_reader import read_workbook  # slow to import

        grid = read_workbook(path)
    else:
        grid = read_delimited(path)
    check_size(path, grid)
    grid = split_lines(grid)
    check_size(path, grid)
    return version_columns(path, grid)


def _apply(column: Column, draft: Draft, place: Callable[[int], str]) -> None:
    found, ladders = _found(column, place)
    for key, (value, row) in found.items():
        whole, other = found.get(key.whole(), (None, 0))
        if key.item is not None and isinstance(whole, tuple) and whole[key.item :][:1] != (value,):
            raise placed(
                place(row),
                f"{key} is {value}, but row {other} gives the whole list as {list(whole)}. "
                "Remove one of the two.",
            )
    given = {key.whole() for key in found}
    for ladder, row in ladders.items():
        lists = ladder.lists()
        # For a number of players, a list that has no rows follows the general one.
        own = [key for key in lists if key in given] if ladder.players else []
        for key in own or lists:
            found.setdefault(key, ((), row))
    for key in sorted(found, key=Key.precedence):
        value, row = found[key]
        draft.set(key, value, place(row))


def _found(column: Column, place: Callable[[int], str]) -> tuple[_Found, dict[TierCount, int]]:
    found: _Found = {}
    ladders = {}
    for row, typed, cell in column.entries:
        with at_place(place(row)):
            if ladder := ladder_of(typed):
                if not isinstance(cell, str) or tidy(cell.rstrip(".")) != LISTED:
                    raise InputError(
                        f'{ladder} can only be "{LISTED}", or empty. To change the number of '
                        "tiers, add or delete the rows of the top tier."
                    )
                ladders[ladder] = row
                continue
            key = parse_key(typed)
            value = cell_value(key, cell)
            before, other = found.setdefault(key, (value, row))
            if before != value:
                raise InputError(
                    f"{key} is given twice: it is {shortened(value)} here, and "
                    f"{shortened(before)} in row {other}. Remove one."
                )
    return found, ladders
