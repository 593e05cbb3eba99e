"""The rows in which a new rule is written under a name that is typed once.

Their keys have a ? for the name, as in new_actions.?.gold, so they can stand in any order.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import at_place, placed
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import Key, canonical, parse_key, tidy
from giramazzo.settings.new_rule_names import check_rule_name
from giramazzo.settings.sheets.labels import blank_of
from giramazzo.settings.sheets.table_finder import Column, Entry
from giramazzo.translation import _

# Where a cell is, from its row and its column's letter.
Place = Callable[[int, str], str]


def with_names(columns: Sequence[Column], place: Place) -> list[Column]:
    """With each ? replaced by the name in its own column, or else by the only one in the row."""
    names = {column.letter: _names(column, place) for column in columns}
    filled = {blank_of(x.key) for column in columns for x in column.entries if not _is_name(x)}
    for letter, own in names.items():
        for blank, (name, row) in own.items():
            if blank not in filled:
                message = _(
                    "{rule} has only a name, so it does nothing. Fill in its other rows, which "
                    "start with {blank}, or delete the name."
                ).format(rule=localised(_named(blank, name)), blank=localised(blank))
                raise placed(place(row, letter), message)
    return [
        column._replace(
            entries=[
                _with_name(entry, column.letter, names, place)
                for entry in column.entries
                if not _is_name(entry)
            ],
            empty=list(_empty_with_names(column, names, place)),
        )
        for column in columns
    ]


def _empty_with_names(
    column: Column, names: dict[str, dict[str, tuple[str, int]]], place: Place
) -> Iterator[Entry]:
    for entry in column.empty:
        with suppress(InputError):  # a block that is not in use has no name
            yield _with_name(entry, column.letter, names, place)


def _is_name(entry: Entry) -> bool:
    return canonical(entry.key) == f"{blank_of(entry.key)}.name"


def _named(key: str, name: str) -> str:
    return re.sub(r"\?\d*", name, key, count=1)


def _names(column: Column, place: Place) -> dict[str, tuple[str, int]]:
    """Each block's name, and the row that gives it."""
    if not any(map(_is_name, column.entries)):
        return {}  # Parsing is slow for a key that is no setting, since it looks for near ones.
    taken = {}
    for entry in column.entries:
        with suppress(InputError):  # it is refused in its turn
            key = parse_key(entry.key)
            if not key.is_rule:
                taken[Key(str(key.rule), key.players)] = entry.row
    names: dict[str, tuple[str, int]] = {}
    for entry in filter(_is_name, column.entries):
        blank = str(blank_of(entry.key))
        with at_place(place(entry.row, column.letter)):
            # A spreadsheet gives a typed word a capital by itself.
            name = tidy(entry.cell if isinstance(entry.cell, str) else entry.cell.text)
            check_rule_name(blank.split(".")[-2], name)
            rule = parse_key(_named(blank, name))
            if names.setdefault(blank, (name, entry.row))[0] != name:
                raise InputError(
                    _(
                        "{blank} is already named in row {row}. For another rule, write ?2 in "
                        "place of the ? in each of its keys."
                    ).format(blank=localised(blank), row=names[blank][1])
                )
            if taken.setdefault(rule, entry.row) != entry.row:
                raise InputError(
                    _("{rule} is already a rule, in row {row}. Choose another name.").format(
                        rule=rule.shown, row=taken[rule]
                    )
                )
    return names


def _with_name(
    entry: Entry, letter: str, names: dict[str, dict[str, tuple[str, int]]], place: Place
) -> Entry:
    if not (blank := blank_of(entry.key)):
        return entry
    sources = [names[letter]] if blank in names[letter] else names.values()
    found = {each[blank][0] for each in sources if blank in each}
    if len(found) != 1:
        message = _(
            "{key} is filled in, but its rule has no name in this column. Type one beside "
            "{name}, in small letters, digits and underscores."
        ).format(key=localised(canonical(entry.key)), name=localised(f"{blank}.name"))
        raise placed(place(entry.row, letter), message)
    return entry._replace(key=_named(entry.key, found.pop()))
