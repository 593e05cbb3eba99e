"""The language in force, and its gettext catalogue. Each `.po` beside this file is a language."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.translation.italian import Sentence

ENGLISH = "en"
# Each language's marks for thousands and for decimals.
MARKS = {ENGLISH: ",.", "it": ".,"}
_MARKED = {lang: str.maketrans(MARKS[ENGLISH], marks) for lang, marks in MARKS.items()}

_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    return _language.get()


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """For this thread only, so whatever is worded later has to remember `language()`."""
    code = lang.strip().lower() if isinstance(lang, str) else None
    if code is None or code not in MARKS:
        raise InputError(f"lang must be en (English) or it (italiano), not {repr(lang)[:60]}.")
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def marked(digits: str) -> str:
    """A number as Python writes it, with the marks of the language in force."""
    return digits.translate(_MARKED[language()])


def number(value: float, decimals: int = 0, *, signed: bool = False) -> str:
    text = f"{value:{'+' if signed else ''}z,.{decimals}f}"
    return marked(text if text.strip("+0.") else text.lstrip("+"))


def percent(share: float, decimals: int = 0, *, signed: bool = False) -> str:
    return number(100 * share, decimals, signed=signed) + "%"


def catalogue_file(lang: str) -> Path:
    return Path(__file__).with_name(f"{lang}.po")


@cache
def _catalogue(lang: str) -> gettext.NullTranslations:
    """Compiled in memory, so that there is no `.mo` file to fall out of date."""
    if lang == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with catalogue_file(lang).open("rb") as file:
        write_mo(compiled, read_po(file))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _ready(text: str) -> str:
    return Sentence(text) if language() == "it" else text


def _(message: str) -> str:
    # gettext keeps its header under the empty message.
    return message and _ready(_catalogue(language()).gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _ready(_catalogue(language()).ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    """For English words that are translated in two ways."""
    return _ready(_catalogue(language()).pgettext(context, message))
