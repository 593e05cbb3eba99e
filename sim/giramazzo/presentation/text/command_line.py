"""The command that makes a page again, as it can be typed in any shell."""

import re
import shlex
from collections.abc import Sequence

from giramazzo.settings import Rules, changes
from giramazzo.settings.variants import typed_value
from giramazzo.translation import ENGLISH, language


def _quoted(word: str) -> str:
    # Double quotes work on Windows too, so they are used wherever they are safe.
    safe = shlex.quote(word)
    return safe if safe == word or re.search(r'["$`\\!]', word) else f'"{word}"'


def command_line(
    command: str, rules: Rules, options: Sequence[tuple[str, object]], arguments: Sequence[str] = ()
) -> str:
    """It spells out the rules, so it needs no file that may since have changed.

    An option whose value is True is a flag on its own.
    """
    sets = [("set", f"{key}={typed_value(value)}") for key, value in changes(rules).items()]
    lang = [("lang", language())] * (language() != ENGLISH)
    words = [
        f"--{flag}" if value is True else f"--{flag} {_quoted(str(value))}"
        for flag, value in (*sets, *options, *lang)
    ]
    return " ".join(["giramazzo", command, *map(_quoted, arguments), *words])
