"""The words by which a sheet's parts are known: its keys, and its headers in English or Italian."""

import re
from functools import lru_cache
from typing import NamedTuple

from giramazzo.settings.fields import FIELDS, NEW_FIELDS, Field, field_of, rule_of, settings_of
from giramazzo.settings.keys import Key, canonical, split_players
from giramazzo.settings.meanings import READINGS
from giramazzo.settings.model import ScoringSettings
from giramazzo.settings.sheets.cells import Cell, is_number

LISTED = "listed"
# It stands for the name in the keys of a rule that is yet to be written.
BLANK_NAME = "?"
_WORDS = {LISTED, *(word for each in READINGS.values() for word in each.choices)}

_KEY = "keys?|settings?|parameters?|options?|rules?|chiav[ei]|impostazion[ei]|parametr[oi]|"
_KEY += "opzion[ei]|regol[ae]|voc[ei]"
_VALUE = "values?|valor[ei]|amount|number|quantit[yà]|numero"
_BASE = "base|baseline|base (version|rules)|(versione|regole) (di )?base"
_NOTES = "meanings?|what it means|descriptions?|explanations?|not[ae]|notes|comments?|remarks?|"
_NOTES += "significat[oi]|cosa significa|descrizion[ei]|spiegazion[ei]|comment[oi]|"
_NOTES += "annotazioni|osservazioni|appunti|units?|unità|id|"


class TierCount(NamedTuple):
    """The row `scoring.twos.tiers`, which says that the ladder has just the tiers in the sheet."""

    group: str
    players: int | None

    def __str__(self) -> str:
        return str(Key(f"{self.group}.tiers", self.players))

    def lists(self) -> list[Key]:
        fields = settings_of(self.group) if rule_of(self.group) else FIELDS
        own = (key for key in fields if key.startswith(self.group + "."))
        return [Key(key, self.players) for key in own if fields[key].is_list]


def _says(words: str, cell: Cell | None) -> bool:
    if not isinstance(cell, str) or len(cell) > 100:
        return False
    return re.fullmatch(words, " ".join(cell.lower().strip("#*: ").split())) is not None


def heads_keys(cell: Cell | None) -> bool:
    return _says(_KEY, cell)


def heads_values(cell: Cell | None) -> bool:
    return _says(_VALUE, cell)


def heads_base(cell: Cell | None) -> bool:
    return _says(_BASE, cell)


def heads_notes(cell: Cell | None) -> bool:
    return _says(_NOTES, cell)


def ladder_of(text: str) -> TierCount | None:
    players, rest = split_players(canonical(text))
    groups = "|".join(ScoringSettings.model_fields)
    match = re.fullmatch(rf"(scoring\.(?:{groups})|new_scoring\.[^.]+)\.tiers", rest)
    return TierCount(match[1], players) if match else None


def blank_of(text: str) -> str | None:
    """As new_actions.? for a key of that block. A second block of a kind has ?2, and so on."""
    match = re.match(rf"(\w+\.)?({'|'.join(NEW_FIELDS)})\.\?\d*(?=\.|$)", canonical(text))
    return match[0] if match else None


def field_in(cell: Cell | None) -> Field | None:
    """Of the setting that it names. A new rule's name is not judged here."""
    if not isinstance(cell, str) or len(cell) > 100:
        return None
    rest = split_players(canonical(cell))[1]
    if blank_of(cell) and rest.split(".")[2:] == ["name"]:
        return FIELDS["name"]
    try:
        return field_of(re.sub(r"(\.[^.]+)\.(tier|seat)_?\d+$", r"\1", rest))
    except KeyError:
        return None


@lru_cache(maxsize=4096)
def is_key(cell: Cell | None) -> bool:
    """Whether it names a setting. This is asked of every cell, so it looks for no near misses."""
    if not isinstance(cell, str) or len(cell) > 100:
        return False
    if "." not in cell:
        return canonical(cell) == "name"
    return field_in(cell) is not None or ladder_of(cell) is not None


def is_value_word(cell: Cell) -> bool:
    """Whether it is a number, or a word that is only ever a value, unlike "gold" or "no"."""
    return not isinstance(cell, str) or is_number(cell) or canonical(cell[:100]) in _WORDS


def marks_keys(cell: Cell) -> bool:
    return is_key(cell) or heads_keys(cell)
