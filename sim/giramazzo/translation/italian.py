"""Italian articles bend to the number that follows, which a catalogue cannot know beforehand."""

import re

# What stands for each article before a vowel, less its ending, and its preposition alone.
_ARTICLES = {
    "il": ("l", ""),
    "del": ("dell", "di "),
    "al": ("all", "a "),
    "dal": ("dall", "da "),
    "nel": ("nell", "in "),
    "sul": ("sull", "su "),
}
_BEFORE_A_NUMBER = re.compile(
    rf"\b({'|'.join(_ARTICLES)}) ([<>]?)(\d+(?:\.\d{{3}})*)", re.IGNORECASE
)


def _bent(match: re.Match[str]) -> str:
    article, sign, digits = match.groups()
    stem, preposition = _ARTICLES[article.lower()]
    if sign:
        said = preposition + with_articles(f"{'meno' if sign == '<' else 'più'} del {digits}")
    elif digits == "0":
        said = f"{stem}o 0"
    elif digits == "1" or digits[0] == "8" or digits.partition(".")[0] == "11":
        said = f"{stem}’{digits}"
    else:
        return match[0]
    return said[0].upper() + said[1:] if article[0].isupper() else said


def with_articles(text: str) -> str:
    """So "il 8%" becomes "l’8%", "nel 0,5%" "nello 0,5%", and "il <1%" "meno dell’1%"."""
    return _BEFORE_A_NUMBER.sub(_bent, text)


class Sentence(str):
    """A translation whose articles are set right when it is filled in."""

    def format(self, *values: object, **fields: object) -> str:
        return with_articles(super().format(*values, **fields))

    def __add__(self, other: str) -> "Sentence":
        return Sentence(super().__add__(other))
