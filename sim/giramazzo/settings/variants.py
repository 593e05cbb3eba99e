"""The versions to set against a base: files, settings in one piece of text, or Python's values."""

import itertools
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.settings.draft import split_settings
from giramazzo.settings.error_wording import at_place, one_line, quietly, shortened, unused_name
from giramazzo.settings.fields import NEW_TABLES
from giramazzo.settings.formats import SHEETS
from giramazzo.settings.keys import PLAYER_TABLES, canonical, is_table, parse_key, split_players
from giramazzo.settings.rules import Rules, changes, read_versions, with_typed
from giramazzo.settings.sheets.labels import heads_base
from giramazzo.settings.values import typed_setting, typed_value as typed_value
from giramazzo.translation import _

OneVariant = Rules | str | os.PathLike[str] | Mapping[str, Any]
VariantsGiven = OneVariant | Sequence[OneVariant]

# What tables call the base. No variant may take this name.
BASE = "base"
# All are played side by side, so each takes memory.
MOST_VARIANTS = 50
_FILE_ENDING = re.compile(r"\.(toml|csv|xlsx)$", re.IGNORECASE)


class Variant(NamedTuple):
    name: str
    rules: Rules


def _no_variant(given: object) -> InputError:
    return InputError(
        _(
            "{given} is not a variant. Give a rules file such as v2.toml, or settings such as "
            '"cards.twos=30 cards.threes=25".'
        ).format(given=shortened(given))
    )


def _is_file(text: str) -> bool:
    return bool(_FILE_ENDING.search(text)) or os.path.isfile(text)  # noqa: PTH113 (never raises)


def _named(rules: Rules, base: Rules, otherwise: str) -> Variant:
    """By its own name, unless it has only inherited that of the base or the rulebook."""
    return Variant(otherwise if rules.name in (base.name, Rules().name) else rules.name, rules)


def _from_file(path: Path, base: Rules) -> Iterator[Variant]:
    versions = read_versions(path, base)
    if len(versions) == 1:
        yield _named(versions[0], base, path.stem)
    else:
        yield from (Variant(rules.name, rules) for rules in versions if not heads_base(rules.name))


def _from_text(text: str, base: Rules) -> Iterator[Variant]:
    if _is_file(text):
        yield from _from_file(Path(text), base)
        return
    if "=" not in text:
        raise _no_variant(text)
    with at_place(_("Variant {name}").format(name=shortened(text))):
        rules = with_typed(base, text)
    yield _named(rules, base, " ".join(split_settings(text)))


def _names_a_variant(key: object, value: object) -> bool:
    """Whether an entry is a name with its variant, and not a setting or a table of them."""
    if split_players(canonical(str(key)))[1].partition(".")[0] in NEW_TABLES:
        return False
    if isinstance(value, str):
        return canonical(str(key)) != "name" and ("=" in value or _is_file(value))
    if isinstance(value, Mapping) and isinstance(key, str) and is_table(key):
        whole_keys = any(is_table(str(inner).partition(".")[0]) for inner in value)
        return whole_keys and canonical(key) not in PLAYER_TABLES.values()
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
        raise _no_variant(given)
    elif any(itertools.starmap(_names_a_variant, given.items())):
        for name, inner in given.items():
            with at_place(one_line(str(name))):
                found = list(_read(inner, base))
            yield from (each._replace(name=str(name).strip()) for each in found)
    else:
        yield _named(base.replace(given), base, "")


def _files(given: object) -> Iterator[Path]:
    if isinstance(given, os.PathLike) or (isinstance(given, str) and _is_file(given)):
        yield Path(given)
    elif isinstance(given, Mapping) and any(itertools.starmap(_names_a_variant, given.items())):
        for inner in given.values():
            yield from _files(inner)


def _arguments(given: VariantsGiven) -> Sequence[object]:
    return given if isinstance(given, list | tuple) else [given]


def files_given(given: VariantsGiven) -> list[Path]:
    """The arguments, if every one is a file. Otherwise none."""
    files = [path for x in _arguments(given) if not isinstance(x, Mapping) for path in _files(x)]
    return files if len(files) == len(_arguments(given)) else []


def base_among(given: VariantsGiven, rules: Rules) -> tuple[Rules, str | None]:
    """A sheet's column headed Base on top of the rules, and the sheet's name. Else the rules."""
    files = (path for argument in _arguments(given) for path in _files(argument))
    with quietly():
        sheets = {x: read_versions(x, rules) for x in files if x.suffix.lower() in SHEETS}
    bases = [
        (version, path.name)
        for path, versions in sheets.items()
        for version in versions
        if len(versions) > 1 and heads_base(version.name)
    ]
    for other, second in bases[1:]:
        if changes(other, bases[0][0]).keys() - {"name"}:
            first = bases[0][1]
            raise InputError(
                _(
                    "{first} and {second} each have a column headed Base, and the two differ. A "
                    "comparison has one base: give the other column another header."
                ).format(first=first, second=second)
            )
    return bases[0] if bases else (rules, None)


def typed_changes(rules: Rules, base: Rules) -> str:
    """As a variant that can be typed again. Empty if only the name differs."""
    return " ".join(
        typed_setting(parse_key(key), value)
        for key, value in changes(rules, base).items()
        if key != "name"
    )


def variants_from(given: VariantsGiven, base: Rules) -> list[Variant]:
    """In the order given, each with a name of its own. `Rules` are whole, and ignore the base."""
    found = [variant for argument in _arguments(given) for variant in _read(argument, base)]
    if not found:
        raise InputError(
            _(
                "There is nothing to compare. Give a variant: a rules file such as v2.toml, "
                'or settings such as "cards.twos=30 cards.threes=25".'
            )
        )
    if len(found) > MOST_VARIANTS:
        raise InputError(
            _(
                "There are {count} variants. Compare up to {most_variants} at once, or try many "
                "values of a setting with `{command}`."
            ).format(count=len(found), most_variants=MOST_VARIANTS, command=our_command("sweep"))
        )
    named: dict[str, Rules] = {}
    for own, rules in found:
        name = own or typed_changes(rules, base) or rules.name
        named[unused_name(name, (*named, BASE))] = rules
    return list(itertools.starmap(Variant, named.items()))
