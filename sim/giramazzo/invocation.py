"""A command or option for the user to type: as this one was started, and quoted for the shell."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from contextvars import ContextVar

# Set by start.py, to words such as `python3 start.py`. Notebooks that it opens inherit it.
STARTED_AS = "GIRAMAZZO_STARTED_AS"
ON_COMMAND_LINE = ContextVar("on_command_line", default=False)


def program() -> str:
    return os.environ.get(STARTED_AS) or "giramazzo"


def for_caller(message: str) -> str:
    """In Python, a message's `--seconds-per-turn` is the keyword `seconds_per_turn`."""
    if ON_COMMAND_LINE.get():
        return message
    # A translated message is of a class that knows its language's grammar.
    return type(message)(re.sub(r"--([a-z-]+)", lambda flag: flag[1].replace("-", "_"), message))


def quoted(word: str, *, windows: bool = os.name == "nt") -> str:
    """Double quotes wherever they are safe, since a page may be read on another system."""
    # zsh expands a word that starts with =. PowerShell cuts one at a comma, and expands @name.
    if re.fullmatch(r"[\w:./\\+=-]+" if windows else r"(?!=)[\w@%+=:,./-]+", word, re.ASCII):
        return word
    if windows:
        # The space forces the quotes, with their rule for backslashes.
        return '"' + subprocess.list2cmdline([f" {word}"])[2:]
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'


def as_command(words: Sequence[str]) -> str:
    return " ".join(map(quoted, words))


def our_command(*words: str) -> str:
    """As in `giramazzo rules --out mine.xlsx`, where the words follow `giramazzo`."""
    return f"{program()} {as_command(words)}"


def through_start() -> bool:
    return program().rstrip("\"'").endswith("start.py")


def dask_command(*words: str) -> str:
    """Someone who came through start.py has Dask only by way of it."""
    return our_command("dask", *words) if through_start() else as_command(["dask", *words])
