"""An option that can be repeated, as Python gives it: not at all, once, or as a list."""

from collections.abc import Sequence
from typing import Any


def each_of(given: Any) -> Sequence[Any]:
    return given if isinstance(given, list | tuple) else [] if given is None else [given]
