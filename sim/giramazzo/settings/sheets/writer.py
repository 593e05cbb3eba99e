"""The rules as rows. Each value is one whole number or one word, which no spreadsheet alters."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.settings.checksums import BLANK, with_checksum
from giramazzo.settings.fields import NEW_TABLES, ON, field_of, settings_of
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import Key, Value, item_word
from giramazzo.settings.meanings import meaning_of, reading_of
from giramazzo.settings.said_back import SaidRule, said_rules, sentences_for
from giramazzo.settings.sheets.cells import escaped
from giramazzo.settings.sheets.csv_files import delimited_bytes
from giramazzo.settings.sheets.labels import BLANK_NAME, LISTED, TierCount
from giramazzo.settings.values import allowed_values, shown_value
from giramazzo.translation import _

_Row = tuple[str, int | str, str]
_BLANK_TIERS = 3


def sheet_rows(values: Mapping[Key, Value], suffix: str) -> list[_Row]:
    return [(_("key"), _("value"), _("meaning")), *_rows(values, typed=suffix == ".xlsx")]


def _marked(rows: list[_Row], before: list[_Row]) -> dict[int, _Row]:
    """By place, the rows that differ, each saying what it was. A ladder that is shorter now is
    marked at its first row."""
    old = {key: value for key, value, _meaning in before}
    gone = old.keys() - {key for key, _value, _meaning in rows}
    found = {}
    for place, (key, value, meaning) in enumerate(rows):
        if key not in old:
            found[place] = key, value, " ".join([_("NEW."), meaning])
        elif old[key] != value:
            found[place] = (
                key,
                value,
                " ".join([_("CHANGED from {old}.").format(old=old[key]), meaning]),
            )
        elif value == localised(LISTED) and any(x.startswith(key.rpartition(".")[0]) for x in gone):
            found[place] = key, value, " ".join([_("CHANGED: it has fewer tiers."), meaning])
    return found


def sheet_bytes(
    path: Path, values: Mapping[Key, Value], before: Mapping[Key, Value] | None = None
) -> bytes:
    """What differs from `before` is marked."""
    suffix = path.suffix.lower()
    rows = sheet_rows(values, suffix)
    marked = _marked(rows, sheet_rows(before, suffix)) if before else {}
    rows = [*(marked.get(place, row) for place, row in enumerate(rows)), *_blank_rows()]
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

    return workbook_bytes(rows, marked=marked)


def _rows(values: Mapping[Key, Value], typed: bool) -> Iterator[_Row]:
    done: set[Key | TierCount] = set()
    said = said_rules(values)
    for key, value in values.items():
        if key.rule and (rule := Key(key.rule, key.players)) not in done:
            done.add(rule)
            yield _rule_row(rule, values.get(rule, ON), said)
        if key.is_rule:
            continue
        if isinstance(value, str):
            text = shown_value(key.setting, value)
            yield key.shown, text and escaped(text, typed=typed), _meaning(key)
        elif isinstance(value, int):
            yield key.shown, value, _meaning(key)
        elif item_word(key.setting) == "seat":
            for seat, number in enumerate(value[: key.players]):
                yield _item_row(key._replace(item=seat), number)
        elif (ladder := TierCount(key.setting.rpartition(".")[0], key.players)) not in done:
            done.add(ladder)
            yield from _ladder_rows(ladder, values)


def _rule_row(rule: Key, state: Value, said: list[SaidRule]) -> _Row:
    meaning = _("{sentence} That is the rule as this sheet was written. {off} removes it.")
    sentence = " ".join(sentences_for(said, rule))
    if state == ON:
        sentence = meaning.format(sentence=sentence, off=f'"{localised("off")}"')
    return rule.shown, localised(str(state)), sentence


def _blank_rows() -> Iterator[_Row]:
    """A place for one more rule of each kind."""
    openings = (_("TO ADD AN ACTION"), _("TO ADD AN EVENT"), _("TO ADD A WAY TO SCORE"))
    how = _(
        "{opening}: type a name for it here, in small letters, digits and underscores, and fill "
        "in the rows below that it needs. With no name and no values, these rows do nothing."
    )
    order = {
        "new_actions": _(
            "A simple player with nothing else to do takes the first new action that it can, in "
            "the alphabetical order of the names."
        ),
        "new_scoring": _("Several new groups are scored in the alphabetical order of their names."),
    }
    for table, opening in zip(NEW_TABLES, openings, strict=True):
        rule = f"{table}.{BLANK_NAME}"
        meaning = f"{how.format(opening=opening)} {order.get(table, '')}".rstrip()
        yield localised(f"{rule}.name"), "", meaning
        keys = [Key(setting) for setting in settings_of(rule)]
        lists = [key for key in keys if key.is_list]
        for key in keys:
            if not key.is_list:
                yield key.shown, "", _meaning(key) + _if_empty(key)
            elif key == lists[0]:
                for tier in range(_BLANK_TIERS):
                    for each in lists:
                        shown, empty, meaning = _item_row(item := each._replace(item=tier), None)
                        yield shown, empty, meaning + _if_empty(item)


def _if_empty(key: Key) -> str:
    field = field_of(key.setting)
    if field.default is None or (key.setting.endswith(".at") and key.item == 0):
        return " " + _("It is required.")
    usual = _("Empty means {value}.").format(value=shown_value(key.setting, field.default))
    return f" {usual}" if field.choices else ""


def _ladder_rows(ladder: TierCount, values: Mapping[Key, Value]) -> Iterator[_Row]:
    meaning = _(
        "This ladder has just the tiers in this sheet. Delete or add the top tier's rows to change "
        "its length. Without this row, tiers that are left out stay as they were."
    )
    yield localised(str(ladder)), localised(LISTED), meaning
    lists = {key: held for key in ladder.lists() if isinstance(held := values.get(key), tuple)}
    # Tier by tier, so that the top tier's rows are together at the end.
    for tier, numbers in enumerate(zip_longest(*lists.values())):
        for key, number in zip(lists, numbers, strict=True):
            # A list that a new group leaves out has empty rows, to be filled in.
            if number is not None or not key.players:
                yield _item_row(key._replace(item=tier), number)
    # Under a number of players, a list with no rows would follow the general one.
    if ladder.players and (any(lists.values()) or len(lists) < len(ladder.lists())):
        yield from ((key.shown, "[]", _meaning(key)) for key in lists if not lists[key])


def _item_row(key: Key, number: int | None) -> _Row:
    place = str(key).rpartition(".")[2]
    label = _("Seat {seat}") if place.startswith("seat") else _("Tier {tier}")
    label = label.format(seat=place[-1], tier=place[-1])
    return key.shown, "" if number is None else number, f"{label.capitalize()}. {_meaning(key)}"


def _meaning(key: Key) -> str:
    # A spreadsheet that expects semicolons would cut the line at one.
    meaning = meaning_of(key.setting).replace(";", ":")
    if reading := reading_of(key.setting):
        meaning += f" {localised(reading.default)}: {_(reading.default_means)}"
        meaning += f" {localised(reading.other)}: {_(reading.other_means)}"
    elif field_of(key.setting).choices:
        meaning += " " + _("Choose {choices}.").format(choices=allowed_values(key.setting))
    only = _("Only with {players} players.").format(players=key.players)
    return f"{only} {meaning}" if key.players else meaning
