"""The versions to set against a base: files, settings in one piece of text, or Python's values."""

import itertools
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import at_place, one_line, shortened, unused_name
from giramazzo.settings.keys import PLAYER_TABLES, Value, is_table, tidy
from giramazzo.settings.rules import Rules, changes, read_versions

OneVariant = Rules | str | os.PathLike[str] | Mapping[str, Any]
VariantsGiven = OneVariant | Sequence[OneVariant]

# What tables call the base. No variant may take this name.
BASE = "base"
# All are played side by side, so each takes memory.
MOST_VARIANTS = 50
_EXAMPLE = 'a rules file such as v2.toml, or settings such as "cards.twos=30 cards.threes=25"'
# A value may hold spaces and commas, so a setting ends only where the next key begins.
_BEFORE_A_KEY = re.compile(r"(?<=[^\s,;])[\s,;]+(?=[A-Za-z][\w.-]*\s*=)")
_FILE_ENDING = re.compile(r"\.(toml|csv|xlsx)$", re.IGNORECASE)


class Variant(NamedTuple):
    name: str
    rules: Rules


def _is_file(text: str) -> bool:
    return bool(_FILE_ENDING.search(text)) or os.path.isfile(text)  # noqa: PTH113 (never raises)


def _named(rules: Rules, base: Rules, otherwise: str) -> Variant:
    """By its own name, unless it has only inherited that of the base or the rulebook."""
    return Variant(otherwise if rules.name in (base.name, Rules().name) else rules.name, rules)


def _from_file(path: Path, base: Rules) -> Iterator[Variant]:
    versions = read_versions(path, base)
    for rules in versions:
        yield Variant(rules.name, rules) if len(versions) > 1 else _named(rules, base, path.stem)


def _from_text(text: str, base: Rules) -> Iterator[Variant]:
    if _is_file(text):
        yield from _from_file(Path(text), base)
        return
    if "=" not in text:
        raise InputError(f"{shortened(text)} is not a variant. Give {_EXAMPLE}.")
    pieces, settings = _BEFORE_A_KEY.split(text.strip()), dict[str, str]()
    for piece in pieces:
        key, _equals, value = piece.partition("=")
        settings.pop(key, None)  # so that the last one typed is also the last one applied
        settings[key] = value
    with at_place(f"Variant {shortened(text)}"):
        rules = base.replace(settings)
    yield _named(rules, base, " ".join(pieces))


def _names_a_variant(key: object, value: object) -> bool:
    """Whether an entry is a name with its variant, and not a setting or a table of them."""
    if isinstance(value, str):
        return key != "name" and ("=" in value or _is_file(value))
    if isinstance(value, Mapping) and isinstance(key, str) and is_table(key):
        whole_keys = any(is_table(str(inner).partition(".")[0]) for inner in value)
        return whole_keys and tidy(key) not in PLAYER_TABLES.values()
    return isinstance(value, Rules | os.PathLike | Mapping)


def _read(given: object, base: Rules) -> Iterator[Variant]:
    """One argument may hold several variants. A name is empty if the argument gives none."""
    if isinstance(given, Rules):
        yield _named(given, base, "")
    elif isinstance(given, str):
        yield from _from_text(given, base)
    elif isinstance(given, os.PathLike):
        yield from _from_file(Path(given), base)
    elif not isinstance(given, Mapping):
        raise InputError(f"{shortened(given)} is not a variant. Give {_EXAMPLE}.")
    elif any(itertools.starmap(_names_a_variant, given.items())):
        for name, inner in given.items():
            with at_place(one_line(str(name))):
                found = list(_read(inner, base))
            yield from (each._replace(name=str(name).strip()) for each in found)
    else:
        yield _named(base.replace(given), base, "")


def typed_value(value: Value) -> str:
    return f"[{','.join(map(str, value))}]" if isinstance(value, tuple) else str(value)


def typed_changes(rules: Rules, base: Rules) -> str:
    """As a variant that can be typed again. Empty if only the name differs."""
    return " ".join(
        f"{key}={typed_value(value)}"
        for key, value in changes(rules, base).items()
        if key != "name"
    )


def variants_from(given: VariantsGiven, base: Rules) -> list[Variant]:
    """In the order given, each with a name of its own. `Rules` are whole, and ignore the base."""
    arguments = given if isinstance(given, list | tuple) else [given]
    found = [variant for argument in arguments for variant in _read(argument, base)]
    if not found:
        raise InputError(f"There is nothing to compare. Give a variant: {_EXAMPLE}.")
    if len(found) > MOST_VARIANTS:
        raise InputError(
            f"There are {len(found)} variants. Compare up to {MOST_VARIANTS} at once, or try many "
            "values of a setting with `giramazzo sweep`."
        )
    named: dict[str, Rules] = {}
    for own, rules in found:
        name = own or typed_changes(rules, base) or rules.name
        named[unused_name(name, (*named, BASE))] = rules
    return list(itertools.starmap(Variant, named.items()))
