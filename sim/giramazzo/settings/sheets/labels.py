"""The words by which a sheet's parts are known: its keys, and its headers in English or Italian."""

import re
from functools import lru_cache
from typing import NamedTuple

from giramazzo.settings.keys import RULEBOOK, Key, canonical, split_players
from giramazzo.settings.meanings import READINGS
from giramazzo.settings.model import ScoringSettings
from giramazzo.settings.sheets.cells import Cell, is_number

LISTED = "listed"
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
        return [Key(key, self.players) for key in RULEBOOK if key.startswith(self.group + ".")]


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
    match = re.fullmatch(r"(scoring\.(\w+))\.tiers", rest)
    return (
        TierCount(match[1], players) if match and match[2] in ScoringSettings.model_fields else None
    )


@lru_cache(maxsize=4096)
def is_key(cell: Cell | None) -> bool:
    """Whether it names a setting. This is asked of every cell, so it looks for no near misses."""
    if not isinstance(cell, str) or len(cell) > 100:
        return False
    if "." not in cell:
        return canonical(cell) == "name"
    rest = split_players(canonical(cell))[1]
    return re.sub(r"\.(tier|seat)_?\d+$", "", rest) in RULEBOOK or ladder_of(cell) is not None


def is_value_word(cell: Cell) -> bool:
    """Whether some setting could have it as its value."""
    return not isinstance(cell, str) or is_number(cell) or canonical(cell[:100]) in _WORDS


def marks_keys(cell: Cell) -> bool:
    return is_key(cell) or heads_keys(cell)
