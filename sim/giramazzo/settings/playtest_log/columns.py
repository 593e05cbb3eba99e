"""The log's columns, which the kit's score sheet has too."""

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


def headings() -> list[str]:
    return list(ITALIAN if language() == ENGLISH else ITALIAN.values())
