"""The language of what people read. Mark each whole sentence with `_`, then fill it in."""

from giramazzo.translation import _, language, marked, ngettext, pgettext, speaking

__all__ = ["_", "language", "marked", "ngettext", "number", "percent", "pgettext", "speaking"]


def number(value: float, decimals: int = 0, *, signed: bool = False) -> str:
    text = f"{value:{'+' if signed else ''}z,.{decimals}f}"
    return marked(text if text.strip("+0.") else text.lstrip("+"))


def percent(share: float, decimals: int = 0, *, signed: bool = False) -> str:
    return number(100 * share, decimals, signed=signed) + "%"
