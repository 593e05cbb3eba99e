"""The rules as rows. Each value is one whole number or one word, which no spreadsheet alters."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.settings.checksums import BLANK, with_checksum
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import Key, Value, item_word
from giramazzo.settings.meanings import MEANINGS, reading_of
from giramazzo.settings.sheets.cells import escaped
from giramazzo.settings.sheets.csv_files import delimited_bytes
from giramazzo.settings.sheets.labels import LISTED, TierCount
from giramazzo.translation import _

_Row = tuple[str, int | str, str]


def sheet_rows(values: Mapping[Key, Value], suffix: str) -> list[_Row]:
    return [(_("key"), _("value"), _("meaning")), *_rows(values, typed=suffix == ".xlsx")]


def sheet_bytes(path: Path, values: Mapping[Key, Value]) -> bytes:
    suffix = path.suffix.lower()
    rows = sheet_rows(values, suffix)
    if suffix != ".xlsx":
        # The checksum ends the name's meaning, where no reader of the sheet minds it.
        key, name, meaning = rows[1]
        rows[1] = key, name, f"{meaning} ({BLANK})"
        content = delimited_bytes(rows, suffix)
        if suffix == ".txt":
            return with_checksum(content.decode("utf-16").encode()).decode().encode("utf-16")
        return with_checksum(content)
    if {"\ufffe", "\uffff"} & set(str(values[Key("name")])):
        message = _("{path}: The name has a character that no workbook holds. Retype it.")
        raise InputError(message.format(path=path))
    from giramazzo.settings.sheets.xlsx_writer import workbook_bytes  # slow to import

    return workbook_bytes(rows)


def _rows(values: Mapping[Key, Value], typed: bool) -> Iterator[_Row]:
    done = set()
    for key, value in values.items():
        if not isinstance(value, tuple):
            said = localised(str(value)) if reading_of(key.setting) else value
            cell = escaped(said, typed=typed) if isinstance(said, str) else said
            yield key.shown, cell, _meaning(key)
        elif item_word(key.setting) == "seat":
            for seat, number in enumerate(value[: key.players]):
                yield _item_row(key._replace(item=seat), number)
        elif (ladder := TierCount(key.setting.rpartition(".")[0], key.players)) not in done:
            done.add(ladder)
            yield from _ladder_rows(ladder, values)


def _ladder_rows(ladder: TierCount, values: Mapping[Key, Value]) -> Iterator[_Row]:
    meaning = _(
        "This ladder has just the tiers in this sheet. Delete or add the top tier's rows to change "
        "its length. Without this row, tiers that are left out stay as they were."
    )
    yield localised(str(ladder)), localised(LISTED), meaning
    lists = {key: held for key in ladder.lists() if isinstance(held := values.get(key), tuple)}
    # Tier by tier, so that the top tier's rows are together at the end.
    for tier, numbers in enumerate(zip(*lists.values(), strict=True)):
        for key, number in zip(lists, numbers, strict=True):
            yield _item_row(key._replace(item=tier), number)
    if not any(lists.values()) and len(lists) < len(ladder.lists()):
        yield from ((key.shown, "[]", _meaning(key)) for key in lists)


def _item_row(key: Key, number: int) -> _Row:
    place = str(key).rpartition(".")[2]
    label = _("Seat {seat}") if place.startswith("seat") else _("Tier {tier}")
    label = label.format(seat=place[-1], tier=place[-1])
    return key.shown, number, f"{label.capitalize()}. {_meaning(key)}"


def _meaning(key: Key) -> str:
    # A spreadsheet that expects semicolons would cut the line at one.
    meaning = _(MEANINGS[key.setting]).replace(";", ":")
    if reading := reading_of(key.setting):
        meaning += f" {localised(reading.default)}: {_(reading.default_means)}"
        meaning += f" {localised(reading.other)}: {_(reading.other_means)}"
    only = _("Only with {players} players.").format(players=key.players)
    return f"{only} {meaning}" if key.players else meaning
