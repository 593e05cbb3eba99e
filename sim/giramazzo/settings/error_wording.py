"""Small pieces of wording: for the messages about bad input, and for names that clash."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import count
from reprlib import Repr

from giramazzo.errors import InputError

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
        return "a value too large to show"


def listed(words: Sequence[str], last: str = "and") -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def cause_of(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence with a space before it, or nothing if no name is near."""
    return "".join(f" Did you mean {near}?" for near in get_close_matches(typed, list(known), 1))


def unused_name(name: str, taken: Container[str]) -> str:
    """The name itself, or else the first of "name (2)", "name (3)"... that is free."""
    copies = (name + f" ({copy})" * (copy > 1) for copy in count(1))
    return next(each for each in copies if each not in taken)


def placed(place: str | None, message: str) -> InputError:
    return InputError(f"{place}: {message}" if place else message)


@contextmanager
def at_place(place: str | None) -> Iterator[None]:
    """Start any message from inside with where the input came from."""
    try:
        yield
    except InputError as error:
        raise placed(place, str(error)) from None
