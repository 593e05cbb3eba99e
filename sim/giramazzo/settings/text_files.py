"""Text files as people save them: any usual encoding and line ends in, plain UTF-8 out."""

import math
import os
import re
import tempfile
from pathlib import Path
from typing import Any

from giramazzo.atomic_write import write_atomically
from giramazzo.errors import InputError
from giramazzo.settings.error_wording import cause_of

# Rules are too short and too unlike prose to be scored as language. Given one character to
# score, the library takes the first of these encodings that decodes.
_NARROW = {"cp_isolation": ["ascii", "utf_8", "cp1252"], "chunk_size": 1, "threshold": math.inf}
# Those are no candidates for a file with a zero byte, and these are none for a file without.
_WIDE = {"cp_isolation": ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]}
_MISREAD_MARKS = ("ï»¿", "ÿþ", "þÿ")  # byte order marks of damaged files, as Windows-1252
_SAVE_AS_TEXT = "Save it as plain text, in UTF-8."


def typed_path(typed: str | os.PathLike[str]) -> Path:
    """With ~ for the home folder. `expanduser` alone raises for a name such as ~draft.toml."""
    try:
        return Path(typed).expanduser()
    except (RuntimeError, ValueError):
        return Path(typed)


def read_text(path: Path, what: str, max_bytes: int) -> str:
    """A file's text with \\n for every line end. `what` names it in messages: "rules file"."""
    from charset_normalizer import from_bytes  # slow to import

    data = read_bytes(path, what, max_bytes)
    encodings: dict[str, Any] = _WIDE if 0 in data else _NARROW
    match = from_bytes(data, steps=1, preemptive_behaviour=False, **encodings).best()
    if match is None or (text := str(match)).startswith(_MISREAD_MARKS):
        raise InputError(f"{path}: This {what} is not readable text. {_SAVE_AS_TEXT}")
    # Some editors and tools leave a second byte order mark, or end the file with DOS's Ctrl-Z.
    text = re.sub(r"\r+\n?", _line_ends, text.lstrip("\ufeff").rstrip("\x1a"))
    if re.search(r"[\x00-\x08]", text) or text.startswith("{\\rtf"):
        raise InputError(f"{path}: This {what} is not plain text. {_SAVE_AS_TEXT}")
    return text


def _line_ends(ends: re.Match[str]) -> str:
    # A CRLF that was converted twice is still one line end.
    return "\n" if ends[0].endswith("\n") else "\n" * len(ends[0])


def read_bytes(path: Path, what: str, max_bytes: int) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path}: This is a folder. Name the {what} itself.")
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(
            f"{path}: There is no such {what}. Check its name, and the folder that you are in."
        ) from None
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path}: This {what} cannot be opened ({cause_of(error)}). "
            "Check its name, and that you may read it."
        ) from None
    if len(data) > max_bytes:
        limit = f"{max_bytes // 1000} kB" if max_bytes % 10**6 else f"{max_bytes // 10**6} MB"
        raise InputError(
            f"{path}: This is larger than a {what} may be ({limit}). "
            "Check that it is the file that you meant."
        )
    return data


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.replace("\n", os.linesep).encode())


def write_bytes(path: Path, data: bytes) -> None:
    """A file that the user named. If anything goes wrong, the old one is left as it was."""
    try:
        target = Path(os.path.realpath(path))  # a link keeps pointing at the file
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target.parent, {target.name: data})
    except (OSError, ValueError) as error:
        raise _unwritable(path, cause_of(error)) from None


def check_writable(path: Path) -> None:
    """Before long work. It leaves nothing behind."""
    try:
        if path.is_dir():
            raise _unwritable(path, "it is a folder")
        folder = next(each for each in Path(os.path.realpath(path)).parents if each.exists())
        tempfile.TemporaryFile(dir=folder).close()
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise _unwritable(path, cause_of(error)) from None


def _unwritable(path: Path, cause: str) -> InputError:
    return InputError(
        f"{path}: This file cannot be written ({cause}). Choose another name or folder."
    )
