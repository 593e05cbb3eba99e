"""Small pieces of wording: for the messages about bad input, and for names that clash."""

import errno
import io
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from difflib import get_close_matches
from itertools import count
from reprlib import Repr
from typing import Literal

from giramazzo.errors import InputError, tell
from giramazzo.translation import ENGLISH, _, language

_LONGEST = 70


def one_line(text: str) -> str:
    """What the user typed, cut short and with nothing in it that would upset a terminal."""
    cut = text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "..."
    return "".join(letter if letter.isprintable() else "?" for letter in cut)


def shortened(value: object) -> str:
    """Any value, as a message quotes it."""
    if isinstance(value, str):
        return f'"{one_line(value)}"'
    if isinstance(value, bool):
        return str(value).lower()
    try:
        return one_line(Repr().repr(value) if isinstance(value, list | dict) else str(value))
    except (ValueError, RecursionError):  # Python refuses to print thousands of digits
        return _("a value too large to show")


def listed(words: Sequence[str], last: Literal["and", "or"] = "and") -> str:
    """As in "a, b and c", in the language in force."""
    if len(words) < 2:
        return "".join(words)
    both = _("{first} and {last}") if last == "and" else _("{first} or {last}")
    return both.format(first=", ".join(words[:-1]), last=words[-1])


def cause_of(error: Exception) -> str:
    """What the operating system said. It speaks English, so its usual causes are translated."""
    usual = {
        errno.EACCES: _("permission denied"),
        errno.EPERM: _("operation not permitted"),
        errno.ENOENT: _("no such file or directory"),
        errno.EEXIST: _("file exists"),
        errno.EISDIR: _("is a directory"),
        errno.ENOTDIR: _("not a directory"),
        errno.ENOTEMPTY: _("directory not empty"),
        errno.ENOSPC: _("no space left on device"),
        errno.EDQUOT: _("disk quota exceeded"),
        errno.EROFS: _("read-only file system"),
        errno.ENAMETOOLONG: _("file name too long"),
        errno.ELOOP: _("too many levels of symbolic links"),
        errno.EMFILE: _("too many open files"),
        errno.EFBIG: _("file too large"),
        errno.EBUSY: _("device or resource busy"),
        errno.EINVAL: _("invalid argument"),
        errno.EIO: _("input/output error"),
        errno.ETIMEDOUT: _("connection timed out"),
        errno.ECONNREFUSED: _("connection refused"),
    }
    if language() != ENGLISH and isinstance(error, OSError) and error.errno in usual:
        return usual[error.errno]
    return (getattr(error, "strerror", None) or str(error)).lower()


def suggestion(names: Sequence[str]) -> str:
    """A sentence with a space before it, or nothing if there is no name to suggest."""
    return " " + _("Did you mean {name}?").format(name=listed(names, "or")) if names else ""


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    return suggestion(get_close_matches(typed, list(known), 1))


def unused_name(name: str, taken: Container[str]) -> str:
    """The name itself, or else the first of "name (2)", "name (3)"... that is free."""
    copies = (name + f" ({copy})" * (copy > 1) for copy in count(1))
    return next(each for each in copies if each not in taken)


def warn(message: str) -> None:
    """For input that is used, but perhaps not as it was meant."""
    tell(_("Warning: {message}").format(message=message))


def quietly() -> redirect_stderr[io.StringIO]:
    """For a first look at a file. A warning about how it reads is for whoever plays by it."""
    return redirect_stderr(io.StringIO())


def placed(place: str | None, message: str) -> InputError:
    return InputError(f"{place}: {message}" if place else message)


@contextmanager
def at_place(place: str | None) -> Iterator[None]:
    """Start any message from inside with where the input came from."""
    try:
        yield
    except InputError as error:
        raise placed(place, str(error)) from None
