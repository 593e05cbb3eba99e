"""Finding the table in a sheet: its column of keys, its header, and a column for each version."""

import re
from collections import Counter
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.settings.error_wording import placed, shortened
from giramazzo.settings.italian_names import to_italian
from giramazzo.settings.keys import PLAYER_TABLES, canonical, tidy
from giramazzo.settings.new_rule_names import without_accents
from giramazzo.settings.sheets.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Cell,
    Grid,
    Row,
    column_name,
    is_number,
    row_place,
)
from giramazzo.settings.sheets.labels import (
    field_in,
    heads_keys,
    heads_notes,
    heads_values,
    is_key,
    is_value_word,
    marks_keys,
)
from giramazzo.translation import _


class Entry(NamedTuple):
    row: int
    key: str
    cell: Cell


class Column(NamedTuple):
    """One version. It has no header of its own if it is just headed "value"."""

    letter: str
    header: Cell | None
    entries: list[Entry]
    # The rows that have a key, and nothing in this column.
    empty: list[Entry]


def _start() -> str:
    command = our_command("rules", "--out", "rules.xlsx")
    return _("`{command}` writes a sheet to start from.").format(command=command)


def _no_setting(path: Path) -> InputError:
    return InputError(
        _(
            "{path}: This sheet holds no setting. Each row needs a key, such as cards.twos, and "
            "its value in the next cell. {start}"
        ).format(path=path, start=_start())
    )


def check_size(path: Path, grid: Grid) -> None:
    for number, row in grid.items():
        if number > MAX_ROWS or max(row) > MAX_COLUMNS:
            raise placed(
                row_place(path, number),
                _(
                    "A sheet of rules may fill {max_rows} rows and {max_columns} columns, and "
                    "there is something beyond them here. Delete it, or move it to another "
                    "file."
                ).format(max_rows=MAX_ROWS, max_columns=MAX_COLUMNS),
            )


def version_columns(path: Path, grid: Grid) -> list[Column]:
    _check_cells_apart(path, grid)
    keys = _key_column(path, grid)
    headers = _header_rows(grid, keys)
    for number in headers[1:]:
        if _lowered(grid[number]) != _lowered(grid[headers[0]]):
            raise placed(
                row_place(path, number),
                _(
                    "This header differs from the one in row {first}. Keep only one of the two."
                ).format(first=headers[0]),
            )
    header = grid[headers[0]] if headers else {}
    top = min([*headers, *(n for n, row in grid.items() if is_key(row.get(keys)))], default=0)
    body = {
        number: row
        for number, row in grid.items()
        if number not in headers
        and not re.match(r"#(?![A-Z/0]+[!?]?$)", str(row.get(keys)))  # a comment, but not #REF!
        # Anything else above the table is a title.
        and (number >= top or _is_misspelt(row, keys) or (not header and _is_pair(row, keys)))
    }
    versions = _versions(header, body, keys)
    for number, row in body.items():
        if problem := _misplacement(row, header, keys, versions):
            raise placed(row_place(path, number), problem)
    if not versions:
        raise InputError(
            _('{path}: This sheet has no column of values. Add one headed "value".').format(
                path=path
            )
        )
    keyed = [(n, key, row) for n, row in body.items() if isinstance(key := row.get(keys), str)]
    given = {canonical(key) for _row, key, row in keyed if row.keys() & versions}
    # In any other list, such as one of cards, a header "Name" would pass for the setting.
    if not given or (given == {"name"} and not header and len(keyed) > 1):
        raise _no_setting(path)
    return [
        Column(
            column_name(at),
            None if heads_values(header.get(at)) else header.get(at),
            [Entry(number, key, row[at]) for number, key, row in keyed if at in row],
            [Entry(number, key, "") for number, key, row in keyed if at not in row],
        )
        for at in versions
    ]


def _check_cells_apart(path: Path, grid: Grid) -> None:
    """A line typed with another separator than the rest would pass for a heading."""
    for number, row in grid.items():
        first = str(row[min(row)])
        joined = re.match(r"([\w.]{1,100})(?: *[,;\t|=:]| +\d)", first)
        if joined and is_key(joined[1]) and "." in joined[1] and not any(map(is_key, row.values())):
            raise placed(
                row_place(path, number),
                _(
                    "{first} is all in one cell. Put the key and its value in two cells, with "
                    "the same separator in every row. If this is a note, start it with #."
                ).format(first=shortened(first)),
            )


def _lowered(row: Row) -> dict[int, str]:
    return {at: str(cell).lower() for at, cell in row.items()}


def _key_column(path: Path, grid: Grid) -> int:
    found = Counter(at for row in grid.values() for at, cell in row.items() if marks_keys(cell))
    if not found:
        # With no header and no right key, a near miss still gets its own message.
        found.update(min(row) for row in grid.values() if _is_misspelt(row, min(row)))
    if not found:
        raise _no_setting(path)
    column, count = found.most_common(1)[0]
    for number, row in grid.items():
        if sum(map(is_key, row.values())) > count:
            raise placed(
                row_place(path, number),
                _(
                    "The settings run across this row. Give each one a row of its own. {start}"
                ).format(start=_start()),
            )
    return column


def _is_misspelt(row: Row, keys: int) -> bool:
    dotted = re.fullmatch(r"[a-z]\w*(\.\w+)+", str(row.get(keys))[:100], re.IGNORECASE)
    return bool(dotted) and any(_is_value(row, keys, at) for at in row if at != keys)


def _header_rows(grid: Grid, keys: int) -> list[int]:
    """A header can be repeated, or be sorted in among the settings."""
    first = next((n for n, row in grid.items() if is_key(row.get(keys))), MAX_ROWS + 1)
    wide = {n: row for n, row in grid.items() if row.keys() - {keys}}
    named = [
        number
        for number, row in wide.items()
        if (heads_keys(row.get(keys)) and (number < first or _has_header_word(row)))
        or (canonical(str(row.get(keys))) == "name" and _heads_names(grid, number, keys))
    ]
    above = [n for n, row in wide.items() if n < first and not _is_misspelt(row, keys)]
    if named:  # of several above the settings, all but the last are titles
        titles = [number for number in named if number < first][:-1]
        return [number for number in named if number not in titles]
    if known := [number for number in above if _has_header_word(wide[number])]:
        return known[-1:]
    # A header in another language is the row above the first setting, unless that holds a value.
    return [number for number in above[-1:] if not _is_pair(wide[number], keys)]


def _is_pair(row: Row, keys: int) -> bool:
    return keys in row and keys + 1 in row and _is_value(row, keys, keys + 1)


def _has_header_word(row: Row) -> bool:
    return any(heads_values(cell) or heads_notes(cell) for cell in row.values())


def _heads_names(grid: Grid, number: int, keys: int) -> bool:
    """Whether "name" is the header over the keys, and not the setting."""
    is_first = not any(marks_keys(row.get(keys, "")) for n, row in grid.items() if n < number)
    settings = [row for row in grid.values() if is_key(row.get(keys))]
    beside = [at for at in grid[number] if at > keys]
    versions = [at for at in beside if any(at in row and is_number(row[at]) for row in settings)]
    return is_first and (len(versions) > 1 or any(map(heads_values, grid[number].values())))


def _is_value(row: Row, keys: int, at: int) -> bool:
    """Whether the cell looks meant as a value, and not as a note."""
    cell = row[at]
    if not isinstance(cell, str) or is_value_word(cell):
        return True
    field = field_in(row.get(keys))
    choices = [*field.choices, *map(to_italian, field.choices)] if field else []
    return bool(get_close_matches(without_accents(tidy(cell[:100])), choices, 1, 0.8))


def _versions(header: Row, body: Grid, keys: int) -> list[int]:
    settings = [row for row in body.values() if is_key(row.get(keys))]
    if not header:
        return [min((at for row in settings for at in row if at > keys), default=keys + 1)]
    headed = [at for at, cell in header.items() if at != keys and not heads_notes(cell)]
    versions = []
    for at in headed:
        filled = [row for row in settings if at in row]
        # A lone word is more likely a mistyped value than a note, and must not go unnoticed.
        is_prose = len(filled) > 2 or any(" " in row[at] for row in filled)
        # So is a column with nothing but amounts such as "25 cards".
        has_units = all(re.fullmatch(r"\d+ ?\w+", str(row[at])) for row in filled)
        is_notes = is_prose and not (has_units or any(_is_value(row, keys, at) for row in filled))
        if heads_values(header[at]) or not is_notes or (len(headed) == 1 and at > keys):
            versions.append(at)
    return versions


def _misplacement(row: Row, header: Row, keys: int, versions: list[int]) -> str | None:
    """Why a row cannot be read without dropping or misplacing something."""
    key = row.get(keys)
    if canonical(str(key).strip("[]")).partition(".")[0] in PLAYER_TABLES.values() and not (
        is_key(key) or any(at in row for at in versions)
    ):
        return _(
            "{key} does not apply to the rows below it. Delete this row, and write each key "
            "in full, such as two_players.cards.twos."
        ).format(key=shortened(key))
    for at, cell in row.items():
        letter, key_letter = column_name(at), column_name(keys)
        if not is_key(key) and at != keys and is_key(cell) and at + 1 in row:
            return _("{cell} is in column {letter}. Move it to column {key_letter}.").format(
                cell=cell, letter=letter, key_letter=key_letter
            )
        if at in versions and not isinstance(key, str):
            if _is_value(row, keys, at):
                return _(
                    "Column {letter} holds a value, but column {key_letter} names no "
                    "setting. Add the key, or delete the value."
                ).format(letter=letter, key_letter=key_letter)
        elif is_key(key) and at > keys and at not in versions and _is_value(row, keys, at):
            if at not in header:
                return _(
                    "Column {letter} holds a value but has no header. Head it with a "
                    'version\'s name, or with "notes". In a file with commas, put a list '
                    "between quotes."
                ).format(letter=letter)
            if at - 1 in versions and _has_slipped(row, header, at):
                return _(
                    "A value seems to have slipped into column {letter}. Move it back. In a "
                    "file with commas, put a list or a number with a comma between quotes."
                ).format(letter=letter)
    return None


def _has_slipped(row: Row, header: Row, at: int) -> bool:
    return isinstance(row[at], str) and (at - 1 not in row or max(row) > max(header))
