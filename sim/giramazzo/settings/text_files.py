"""Text files as people save them: any usual encoding and line ends will do."""

import math
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import cause_of, shortened
from giramazzo.translation import _, pgettext

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Rules are too short and too unlike prose to be scored as language. Given one character to
# score, the library takes the first of these encodings that decodes.
_NARROW = {"cp_isolation": ["ascii", "utf_8", "cp1252"], "chunk_size": 1, "threshold": math.inf}
# Those are no candidates for a file with a zero byte, and these are none for a file without.
_WIDE = {"cp_isolation": ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]}
_MISREAD_MARKS = ("ï»¿", "ÿþ", "þÿ")  # byte order marks of damaged files, as Windows-1252


def _refusal(sentence: str, path: Path, what: str, **fields: str) -> InputError:
    # Translators: each stands for {what} in several sentences, so give them all one gender.
    kinds = {
        "rules file": _("rules file"),
        "policy file": _("policy file"),
        "trained policy": pgettext("file", "trained policy"),
        "playtest log": _("playtest log"),
        "saved game": pgettext("file", "saved game"),
    }
    return InputError(sentence.format(path=path, what=kinds.get(what, what), **fields))


def expanded_path(typed: str | os.PathLike[str]) -> Path:
    """With ~ for the home folder. `expanduser` alone raises for a name such as ~draft.toml."""
    try:
        return Path(typed).expanduser()
    except (RuntimeError, ValueError):
        return Path(typed)


def path_from(given: object, refusal: str) -> Path:
    """For an option that names a file or a folder. `refusal` has the field `value`."""
    if not isinstance(given, str | os.PathLike) or not str(given).strip():
        raise InputError(refusal.format(value=shortened(given)))
    return expanded_path(given)


def decoded(data: bytes) -> "CharsetMatch | None":
    """The text as it stands, and its encoding."""
    from charset_normalizer import from_bytes  # slow to import

    encodings: dict[str, Any] = _WIDE if 0 in data else _NARROW
    return from_bytes(data, steps=1, preemptive_behaviour=False, **encodings).best()


def read_text(path: Path, what: str, max_bytes: int) -> str:
    """A file's text with \\n for every line end. `what` names it in messages: "rules file"."""
    match = decoded(read_bytes(path, what, max_bytes))
    if match is None or (text := str(match)).startswith(_MISREAD_MARKS):
        message = _("{path}: This {what} is not readable text. Save it as plain text, in UTF-8.")
        raise _refusal(message, path, what)
    # Some editors and tools leave a second byte order mark, or end the file with DOS's Ctrl-Z.
    text = re.sub(r"\r+\n?", _line_ends, text.lstrip("\ufeff").rstrip("\x1a"))
    if re.search(r"[\x00-\x08]", text) or text.startswith("{\\rtf"):
        message = _("{path}: This {what} is not plain text. Save it as plain text, in UTF-8.")
        raise _refusal(message, path, what)
    return text


def _line_ends(ends: re.Match[str]) -> str:
    # A CRLF that was converted twice is still one line end.
    return "\n" if ends[0].endswith("\n") else "\n" * len(ends[0])


def read_bytes(path: Path, what: str, max_bytes: int) -> bytes:
    try:
        if path.is_dir():
            raise _refusal(_("{path}: This is a folder. Name the {what} itself."), path, what)
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except InputError:
        raise
    except FileNotFoundError:
        message = _(
            "{path}: There is no such {what}. Check its name, and the folder that you are in."
        )
        raise _refusal(message, path, what) from None
    except (OSError, ValueError) as error:
        message = _(
            "{path}: This {what} cannot be opened ({cause}). "
            "Check its name, and that you may read it."
        )
        raise _refusal(message, path, what, cause=cause_of(error)) from None
    if len(data) > max_bytes:
        limit = f"{max_bytes // 1000} kB" if max_bytes % 10**6 else f"{max_bytes // 10**6} MB"
        message = _(
            "{path}: This is larger than a {what} may be ({limit}). "
            "Check that it is the file that you meant."
        )
        raise _refusal(message, path, what, limit=limit)
    return data
