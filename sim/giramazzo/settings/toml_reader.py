"""Reading a rules file in TOML, with the line of each setting for messages."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.settings.draft import Draft, entries
from giramazzo.settings.error_wording import at_place, one_line, placed
from giramazzo.settings.keys import Key, parse_key, tidy
from giramazzo.settings.text_files import read_text
from giramazzo.settings.values import parse_value
from giramazzo.translation import _

MAX_FILE_BYTES = 100_000
# This also keeps the parser from very long keys and numbers, which are slow or fatal to it.
MAX_LINE = 1_000


def read_toml(path: Path, draft: Draft) -> None:
    """Apply the file's settings to the draft. Their order in the file makes no difference."""
    lines = read_lines(path, "rules file")
    tables = parsed(path, lines, _fix)
    line_of = key_lines(lines)
    found: dict[Key, tuple[object, str]] = {}
    for typed, given in entries(tables):
        place = _place(path, line_of, typed)
        with at_place(place):
            key = parse_key(typed)
            value = parse_value(key, given)
            if key in found and found[key][0] != value:
                raise InputError(
                    _("{key} is given twice, with different values. Remove one.").format(
                        key=key.shown
                    )
                )
        found[key] = value, place
    if not found:
        command = our_command("rules", "--out", "rules.toml")
        raise InputError(
            _(
                "{path}: This file holds no setting. Write one as cards.twos = 30. `{command}` "
                "writes a file to start from."
            ).format(path=path, command=command)
        )
    for key in sorted(found, key=Key.precedence):
        draft.set(key, *found[key])


def read_lines(path: Path, what: str) -> list[str]:
    text = read_text(path, what, MAX_FILE_BYTES)
    # Text pasted from a page or a word processor brings spaces that only look ordinary.
    return [re.sub(r"[^\S\t]", " ", line) for line in text.split("\n")]


def parsed(path: Path, lines: list[str], fix: Callable[[str, str], str]) -> dict[str, Any]:
    """`fix` words the advice for a line that cannot be read, from the line and the cause."""
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE and not line.lstrip().startswith("#"):
            raise placed(
                _("{path}, line {line}").format(path=path, line=number),
                _(
                    "This line has more than {max_line} characters. Write one setting on each line."
                ).format(max_line=MAX_LINE),
            )
    try:
        # Fractions stay as text, so that 1.000 is not taken for 1.
        return tomllib.loads("\n".join(lines) + "\n", parse_float=str)
    except RecursionError:
        raise placed(
            str(path), _("Its brackets are nested too deeply. Write a list as [1, 3, 5].")
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(path, lines, str(error), fix) from None


def _syntax_error(
    path: Path, lines: list[str], cause: str, fix: Callable[[str, str], str]
) -> InputError:
    where = re.search(r"\(at line (\d+), column \d+\)$", cause)
    if not where:
        return placed(str(path), _("The file ends inside a list or a quotation. Close it."))
    number = min(int(where[1]), len(lines))
    line = lines[number - 1].strip()
    return placed(
        _("{path}, line {line}").format(path=path, line=number),
        _("Cannot read `{line}`. {fix}").format(line=one_line(line), fix=fix(line, cause)),
    )


def _fix(line: str, cause: str) -> str:
    _mark, equals, value = (part.strip() for part in line.partition("#")[0].partition("="))
    if cause.startswith(("Cannot", "Duplicate")):
        return _("This setting or heading is already given further up. Keep only one of the two.")
    if cause.startswith("Unclosed array"):
        return _("A list here or just above lacks a comma or its closing bracket, as in [1, 3, 5].")
    if re.search("[“”‘’«»]", line):
        return _('Its quotation marks are curly. Use straight ones: "like this".')
    if equals and not value:
        return _("It has no value. Add one after the = sign, or remove the line.")
    if value[:1].isalpha():
        return _('Words go in quotation marks: "{value}".').format(value=one_line(value))
    if re.fullmatch(r"[0-9][0-9,.' ]*", value):
        return _("Write a whole number in digits alone, as in 1000, and a list as [1, 3, 5].")
    return _("Write a heading as [cards], a setting as twos = 30, and a comment after a # sign.")


def key_lines(lines: list[str]) -> dict[str, int]:
    """The line of each heading and key. The parser keeps none, and only messages need them."""
    line_of: dict[str, int] = {}
    table = ""
    for number, line in enumerate(lines, start=1):
        bare = re.sub("[\"']", "", line.partition("#")[0]).strip()
        if bare.startswith("["):
            table = tidy(bare.strip("[]"))
            line_of[table] = number
        elif "=" in bare:
            line_of[f"{table}.{tidy(bare.partition('=')[0])}".removeprefix(".")] = number
    return line_of


def _place(path: Path, line_of: dict[str, int], typed: str) -> str:
    key = tidy(typed)
    while key and key not in line_of:  # a key between braces is on the line of its table
        key = key.rpartition(".")[0]
    return _("{path}, line {line}").format(path=path, line=line_of[key]) if key else str(path)
