"""The language of what people read. Mark each whole sentence with `_`, then fill it in."""

from giramazzo.translation import ENGLISH, MARKS, _, language, ngettext, pgettext, speaking

__all__ = ["_", "language", "ngettext", "number", "percent", "pgettext", "speaking"]

_MARKED = {lang: str.maketrans(MARKS[ENGLISH], marks) for lang, marks in MARKS.items()}


def number(value: float, decimals: int = 0, *, signed: bool = False) -> str:
    text = f"{value:{'+' if signed else ''}z,.{decimals}f}"
    return (text if text.strip("+0.") else text.lstrip("+")).translate(_MARKED[language()])


def percent(share: float, decimals: int = 0, *, signed: bool = False) -> str:
    return number(100 * share, decimals, signed=signed) + "%"
