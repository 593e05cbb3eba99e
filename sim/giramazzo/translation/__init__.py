"""The language in force, and its gettext catalogue. Each `.po` beside this file is a language."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from giramazzo.errors import InputError
from giramazzo.invocation import for_caller
from giramazzo.translation.italian_articles import Sentence

ENGLISH = "en"
# Each language's marks for thousands and for decimals.
MARKS = {ENGLISH: ",.", "it": ".,"}
_MARKED = {lang: str.maketrans(MARKS[ENGLISH], marks) for lang, marks in MARKS.items()}

DEFAULT_VARIABLE = "GIRAMAZZO_LANG"


class _NotGiven(str):
    """Reads as "en" in a signature, and can be told from an "en" that was passed."""


NOT_GIVEN = _NotGiven(ENGLISH)

_language = ContextVar("language", default="")


def _default() -> str:
    return os.environ.get(DEFAULT_VARIABLE, "").strip().lower() or ENGLISH


def language() -> str:
    """A default that is no language counts as English here, and `speaking` refuses it."""
    return _language.get() or (default if (default := _default()) in MARKS else ENGLISH)


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """For this thread only, so whatever is worded later has to remember `language()`.

    With `NOT_GIVEN`, the language in force stays, or else the default is taken.
    """
    given = (_language.get() or _default()) if lang is NOT_GIVEN else lang
    code = given.strip().lower() if isinstance(given, str) else ""
    if code not in MARKS:
        message = _("{option} must be en (English) or it (italiano), not {value}.")
        option = DEFAULT_VARIABLE if lang is NOT_GIVEN else for_caller("--lang")
        raise InputError(message.format(option=option, value=repr(given)[:60]))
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
def catalogue(lang: str) -> dict[tuple[str, str], tuple[str, ...]]:
    """By context and English, the singular and any plural. No `.mo` file can fall out of date."""
    if lang == ENGLISH:
        return {}
    from babel.messages.pofile import read_po

    def forms(text: Any) -> tuple[str, ...]:
        return (text,) if isinstance(text, str) else tuple(text)

    with catalogue_file(lang).open("rb") as file:
        messages = [each for each in read_po(file) if each.id and each.string]
    return {(each.context or "", forms(each.id)[0]): forms(each.string) for each in messages}


def _translated(context: str, english: tuple[str, ...], form: int = 0) -> str:
    lang = language()
    text = catalogue(lang).get((context, english[0]), english)[form]
    return Sentence(text) if lang == "it" else text


def _(message: str) -> str:
    return _translated("", (message,))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translated("", (singular, plural), count != 1)


def pgettext(context: str, message: str) -> str:
    """For English words that are translated in two ways."""
    return _translated(context, (message,))
