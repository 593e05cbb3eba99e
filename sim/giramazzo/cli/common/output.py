"""The two streams: the answer on standard output, and all else on standard error."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, Protocol

_PLAIN = {"±": "+/-", "–": "-", "—": "-", "−": "-", "×": "x", "’": "'", "“": '"', "”": '"'}
_PLAIN |= {"✓": "+", "✗": "X"}


class Printable(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """The nearest ASCII to a letter that the console cannot show."""
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _PLAIN.get(letter, bare or "?"), error.start + 1


def prepare_streams() -> None:
    codecs.register_error("giramazzo", _plainer)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Closed by the caller; `print` would fall back on the other one.
            setattr(sys, name, stream := open(os.devnull, "w"))  # noqa: PTH123, SIM115
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="giramazzo")


def print_text(text: str) -> None:
    print(text.rstrip("\n"), flush=True)


def print_json(data: dict[str, Any]) -> None:
    print_text(json.dumps(data, allow_nan=False))


def answer(work: Callable[[], Printable], as_json: bool) -> None:
    """Do the work and print its result. What a policy prints meanwhile goes to standard error."""
    with redirect_stdout(sys.stderr):
        result = work()
    if as_json:
        print_json(result.to_dict())
    else:
        print_text(str(result))
