"""The log's columns, which the kit's score sheet has too."""

import re

from giramazzo.settings.new_rule_names import without_accents
from giramazzo.translation import ENGLISH, language

# Logs are read by these, in either language, so they are not in the catalogue.
ITALIAN = {
    "date": "data",
    "version": "versione",
    "players": "giocatori",
    "minutes": "minuti",
    "rounds": "round",
    **{f"points{seat}": f"punti{seat}" for seat in range(1, 5)},
    "winner": "vincitore",
    "notes": "note",
}
POINTS = tuple(name for name in ITALIAN if name.startswith("points"))
MEASURED = ("minutes", "rounds", *POINTS, "winner")
_BY_HEADING = {
    **{name: name for name in ITALIAN},
    **{italian: name for name, italian in ITALIAN.items()},
    **{"nota": "notes", "min": "minutes", "ngiocatori": "players"},
}


def headings() -> list[str]:
    return list(ITALIAN if language() == ENGLISH else ITALIAN.values())


def heading_of(column: str) -> str:
    return column if language() == ENGLISH else ITALIAN[column]


def column_headed(cell: object) -> str | None:
    """In either language and any letter case, as in "Punti 1" or "Minutes (about)"."""
    if not isinstance(cell, str):
        return None
    plain = without_accents(cell[:100]).lower()
    spellings = (re.sub(r"[\W_]", "", each) for each in (plain, plain.partition("(")[0]))
    return next((_BY_HEADING[each] for each in spellings if each in _BY_HEADING), None)
