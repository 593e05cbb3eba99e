"""A unit is what the form edits, checks and resets as one: a setting, or a whole ladder.

Its fields have the names of a rules file's keys, such as `two_players.scoring.twos.at.tier1`."""

import re
from collections.abc import Mapping
from typing import Any

from giramazzo.errors import InputError
from giramazzo.settings import Rules
from giramazzo.settings.fields import field_of
from giramazzo.settings.keys import Key, item_word, parse_key
from giramazzo.settings.model import MAX_TIERS, SEATS
from giramazzo.settings.sheets.labels import TierCount
from giramazzo.translation import _, number

Texts = Mapping[str, str]


def is_ladder(key: Key) -> bool:
    return item_word(key.setting) == "tier"


def unit_of(field: str) -> Key:
    """A ladder goes by its `at`."""
    key = parse_key(field)
    if key.setting == "name" or key.is_list:
        raise InputError(_("The form has no such field."))
    group = key.setting.rpartition(".")[0]
    return Key(f"{group}.at", key.players) if is_ladder(key) else key.whole()


def keys_of(unit: Key) -> list[Key]:
    group = unit.setting.rpartition(".")[0]
    return TierCount(group, unit.players).lists() if is_ladder(unit) else [unit]


def saved_texts(rules: Rules, unit: Key) -> dict[str, str]:
    """By field, row by row. A tier that the ladder lacks has empty ones."""
    if not unit.is_list:
        return {str(unit): str(rules[str(unit)])}
    rows = MAX_TIERS if is_ladder(unit) else unit.players or SEATS
    fields = [key._replace(item=row) for row in range(rows) for key in keys_of(unit)]
    filled = len(rules[str(unit)])
    return {str(x): str(rules[str(x)]) if (x.item or 0) < filled else "" for x in fields}


def settings_typed(rules: Rules, unit: Key, typed: Texts) -> dict[str, Any]:
    """For `Rules.replace`. A row that is left empty is no tier."""
    texts = [typed.get(field, text).strip() for field, text in saved_texts(rules, unit).items()]
    if not unit.is_list:
        if not texts[0] and field_of(unit.setting).limits:
            raise InputError(_("This is empty. Type a number."))
        return {str(unit): texts[0]}
    if not is_ladder(unit):
        return {str(unit): [each or "0" for each in texts]}
    keys = keys_of(unit)
    rows = [texts[start : start + len(keys)] for start in range(0, len(texts), len(keys))]
    for place, row in enumerate(rows, start=1):
        if any(row) and not all(row):
            message = _("Tier {tier} has an empty cell. Fill it in, or remove the tier.")
            raise InputError(message.format(tier=number(place)))
    rows = [row for row in rows if any(row)]
    # A new tier is typed in the last row, wherever it belongs.
    if len(rows) > len(rules[str(unit)]) and all(re.fullmatch("[0-9]{1,9}", x[0]) for x in rows):
        rows.sort(key=lambda row: int(row[0]))
    return {str(key): [row[at] for row in rows] for at, key in enumerate(keys)}
