"""The formats of `Rules.save` that lie above the settings, which cannot import their writers."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

KIT_SUFFIXES = (".html", ".htm")
# By a file's ending. Each takes the rules and the path, and the package's `__init__` adds it.
WRITERS: dict[str, Callable[[Any, Path], None]] = {}
