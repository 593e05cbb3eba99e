"""Italian articles bend to the number that follows, which a catalogue cannot know beforehand."""

import re
from string import Formatter

# What stands for each article before a vowel, less its ending, and its preposition alone.
_ARTICLES = {
    "il": ("l", ""),
    "del": ("dell", "di "),
    "al": ("all", "a "),
    "dal": ("dall", "da "),
    "nel": ("nell", "in "),
    "sul": ("sull", "su "),
}
_ARTICLE = rf"\b({'|'.join(_ARTICLES)})"
_BEFORE_A_NUMBER = re.compile(rf"{_ARTICLE} ([<>]?)(\d+(?:\.\d{{3}})*)", re.IGNORECASE)
# A range of shares with an open end, and the first sign of a closed one.
_OPEN_RANGE = re.compile(rf"{_ARTICLE} (?:<1%–(\d+%)|(\d+%)–>99%)", re.IGNORECASE)
_FIRST_SIGN = re.compile(r"(?<![<\d])(\d+)%(?=–\d[\d,]*%)")
# A range of shares that starts below zero, as in "da -1% a +5%".
_SIGNED_RANGE = re.compile(rf"{_ARTICLE} (?=da -\d)", re.IGNORECASE)
# The amount or range that a field starts with, which is all of it that an article depends on.
_AMOUNT = re.compile(r"da -\d|[<>]?\d[\d.,]*%?(?:–>?\d[\d.,]*%?$|(?=[\s–]|$))")
_SET_ASIDE = "\0"


def _like(article: str, said: str) -> str:
    return said[0].upper() + said[1:] if article[0].isupper() else said


def _opened(match: re.Match[str]) -> str:
    article, most, least = match.groups()
    bound = f"non più del {most}" if most else f"almeno il {least}"
    return _like(article, _ARTICLES[article.lower()][1] + bound)


def _as_a_share(match: re.Match[str]) -> str:
    return _like(match[1], _ARTICLES[match[1].lower()][1] + "una quota ")


def _bent(match: re.Match[str]) -> str:
    article, sign, digits = match.groups()
    stem, preposition = _ARTICLES[article.lower()]
    if sign:
        said = preposition + _with_articles(f"{'meno' if sign == '<' else 'più'} del {digits}")
    elif digits == "0":
        said = f"{stem}o 0"
    elif digits == "1" or digits[0] == "8" or digits.partition(".")[0] == "11":
        said = f"{stem}’{digits}"
    else:
        return match[0]
    return _like(article, said)


def _with_articles(text: str) -> str:
    """So "il 8%" becomes "l’8%", "nel 0,5%" "nello 0,5%", and "il <1%" "meno dell’1%"."""
    text = _FIRST_SIGN.sub(r"\1", _OPEN_RANGE.sub(_opened, text))
    return _BEFORE_A_NUMBER.sub(_bent, _SIGNED_RANGE.sub(_as_a_share, text))


class _Filler(Formatter):
    """Sets each field's text aside, since it may be the user's own, such as "il 1.csv"."""

    def __init__(self) -> None:
        self.aside: list[str] = []

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        amount = match[0] if (match := _AMOUNT.match(text)) else ""
        if amount == text:
            return text
        self.aside.append(text.removeprefix(amount))
        return amount + _SET_ASIDE


class Sentence(str):
    """A translation whose own articles are set right when it is filled in."""

    def format(self, *values: object, **fields: object) -> str:
        filler = _Filler()
        bent = _with_articles(filler.vformat(self, values, fields))
        return re.sub(_SET_ASIDE, lambda _mark: filler.aside.pop(0), bent)

    def __add__(self, other: str) -> "Sentence":
        return Sentence(super().__add__(other))
