"""The language of what people read. Mark each whole sentence with `_`, then fill it in."""

import gettext
from contextvars import ContextVar

_catalogue = ContextVar("catalogue", default=gettext.NullTranslations())  # noqa: B039


def _(message: str) -> str:
    return _catalogue.get().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.get().ngettext(singular, plural, count)


def number(value: float, decimals: int = 0, *, signed: bool = False) -> str:
    text = f"{value:{'+' if signed else ''}z,.{decimals}f}"
    return text if text.strip("+0.") else text.lstrip("+")


def percent(share: float, decimals: int = 0, *, signed: bool = False) -> str:
    return number(100 * share, decimals, signed=signed) + "%"
