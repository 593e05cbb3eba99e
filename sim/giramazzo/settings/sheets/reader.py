"""From a sheet's file to its versions, and from one version to the rules."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.settings.draft import Draft
from giramazzo.settings.error_wording import at_place, listed, placed, shortened
from giramazzo.settings.fields import OFF, rule_of
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import PLAYER_TABLES, Key, Value, canonical, parse_key, split_players
from giramazzo.settings.new_rules import rule_in_force
from giramazzo.settings.sheets.blank_rules import with_names
from giramazzo.settings.sheets.cells import cell_value
from giramazzo.settings.sheets.csv_files import read_delimited, split_lines
from giramazzo.settings.sheets.labels import LISTED, TierCount, heads_base, ladder_of
from giramazzo.settings.sheets.table_finder import Column, check_size, version_columns
from giramazzo.translation import _

_NAME = Key("name")
# Each key's value and row.
_Found = dict[Key, tuple[Value, int]]


def read_sheet(path: Path, draft: Draft) -> None:
    """Apply a sheet that holds one version."""
    columns = _columns(path)
    filled = [column for column in columns if column.entries]
    if len(filled) > 1:
        letters = listed([column.letter for column in filled[:2]])
        raise InputError(
            _(
                "{path}: This sheet holds {count} versions of the rules, starting with "
                "columns {letters}, and one is needed here. Give the sheet to `{command}`, or "
                'keep one column of values and head the others "notes".'
            ).format(path=path, count=len(filled), letters=letters, command=our_command("compare"))
        )
    _apply(filled[0], draft, _places(path, filled[0], alone=True))


def sheet_drafts(path: Path, base: Draft) -> list[Draft]:
    """Each version on top of the base, named by its header. One headed Base goes under the rest."""
    columns = _columns(path)
    alone, written = len(columns) == 1, _rules_written(columns)
    if not alone and (own := [each for each in columns if heads_base(each.header)]):
        name, base = base.values[_NAME], Draft(base.values, base.provenance)
        _apply(own[0], base, _places(path, own[0], alone), written)
        base.set(_NAME, name)
    drafts = []
    letters: dict[Value, str] = {}
    for column in columns:
        draft = Draft(base.values, base.provenance)
        _apply(column, draft, _places(path, column, alone), written)
        if column.header is not None:
            with at_place(
                _("{path}, the header of column {letter}").format(path=path, letter=column.letter)
            ):
                draft.set(_NAME, cell_value(_NAME, column.header))
        name = draft.values[_NAME]
        if letters.setdefault(name, column.letter) != column.letter:
            first = letters[name]
            raise InputError(
                _(
                    "{path}: Columns {first} and {letter} are both named {name}. Give each "
                    "version a header of its own."
                ).format(path=path, first=first, letter=column.letter, name=shortened(name))
            )
        drafts.append(draft)
    return drafts


def _place(path: Path, row: int, letter: str | None) -> str:
    place = _("{path}, row {row}, column {letter}") if letter else _("{path}, row {row}")
    return place.format(path=path, row=row, letter=letter)


def _places(path: Path, column: Column, alone: bool) -> Callable[[int], str]:
    """By row. The column is named where there are several, and for a new rule."""
    rows = (*column.entries, *column.empty)
    new = {x.row for x in rows if rule_of(split_players(canonical(x.key))[1])}
    return lambda row: _place(path, row, None if alone and row not in new else column.letter)


def _rules_written(columns: Sequence[Column]) -> set[str]:
    """The new rules that have a key in any column, so that another column can say "off"."""
    rules = set()
    for entry in (each for column in columns for each in column.entries):
        with suppress(InputError):  # it is refused in its turn
            key = parse_key(entry.key)
            if key.rule and not key.is_rule:
                rules.add(key.rule)
    return rules


def _columns(path: Path) -> list[Column]:
    if path.suffix.lower() == ".xlsx":
        from giramazzo.settings.sheets.xlsx_reader import read_workbook  # slow to import

        grid = read_workbook(path)
    else:
        grid = read_delimited(path)
    check_size(path, grid)
    grid = split_lines(grid)
    check_size(path, grid)
    return with_names(version_columns(path, grid), partial(_place, path))


def _apply(
    column: Column, draft: Draft, place: Callable[[int], str], written: Collection[str] = ()
) -> None:
    found, ladders = _found(column, place)
    for row, typed, _cell in column.empty:
        if rule_of(split_players(canonical(typed))[1]):
            with suppress(InputError):  # a row with no value is never refused
                draft.empty_cells[parse_key(typed)] = place(row)
    for key, (value, row) in found.items():
        whole, other = found.get(key.whole(), (None, 0))
        if key.item is not None and isinstance(whole, tuple) and whole[key.item :][:1] != (value,):
            raise placed(
                place(row),
                _(
                    "{key} is {value}, but row {other} gives the whole list as {whole}. Remove "
                    "one of the two."
                ).format(key=key.shown, value=value, other=other, whole=list(whole)),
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
        if value == OFF and key.setting in written:
            counts = [key.players] if key.players else PLAYER_TABLES
            if not any(rule_in_force(draft.values, key.setting, each) for each in counts):
                continue
        draft.set(key, value, place(row))


def _found(column: Column, place: Callable[[int], str]) -> tuple[_Found, dict[TierCount, int]]:
    found: _Found = {}
    ladders = {}
    for row, typed, cell in column.entries:
        with at_place(place(row)):
            if ladder := ladder_of(typed):
                if not isinstance(cell, str) or canonical(cell.rstrip(".")) != LISTED:
                    raise InputError(
                        _(
                            '{key} can only be "{word}", or empty. To change the number of '
                            "tiers, add or delete the rows of the top tier."
                        ).format(key=localised(str(ladder)), word=localised(LISTED))
                    )
                if rule_of(ladder.group):
                    parse_key(typed.rpartition(".")[0])  # for its name
                ladders[ladder] = row
                continue
            key = parse_key(typed)
            value = cell_value(key, cell)
            before, other = found.setdefault(key, (value, row))
            if before != value:
                raise InputError(
                    _(
                        "{key} is given twice: it is {value} here, and {before} in row {other}. "
                        "Remove one."
                    ).format(
                        key=key.shown, value=shortened(value), before=shortened(before), other=other
                    )
                )
    return found, ladders
