"""A command for the user to type: begun as he started this one, and quoted for his shell."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence

# Set by start.py, to words such as `python3 start.py`. Notebooks that it opens inherit it.
STARTED_AS = "GIRAMAZZO_STARTED_AS"


def program() -> str:
    return os.environ.get(STARTED_AS) or "giramazzo"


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


def dask_command(*words: str) -> str:
    """Someone who came through start.py has Dask only by way of it."""
    through_start = program().rstrip("\"'").endswith("start.py")
    return our_command("dask", *words) if through_start else as_command(["dask", *words])
