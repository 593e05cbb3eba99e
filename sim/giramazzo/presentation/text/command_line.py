"""A command for a page to print, as short as it can be."""

from collections.abc import Sequence
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.settings import Rules, changes, read_rules
from giramazzo.settings.error_wording import quietly
from giramazzo.settings.keys import Key, Value, parse_key
from giramazzo.settings.rules import files_of
from giramazzo.settings.values import typed_setting
from giramazzo.settings.variants import typed_value
from giramazzo.stats.table_pace import Pace
from giramazzo.translation import ENGLISH, language

Options = Sequence[tuple[str, object]]

# What a command does without being told, and where some commands differ from the rest.
_DEFAULTS: dict[str, object] = {"players": "2,3,4", "seed": 0, "seating": "all"}
_DEFAULTS |= {"seconds-per-turn": Pace.turn, "seconds-per-scoring": Pace.scoring}
_OWN_DEFAULTS: dict[str, dict[str, object]] = {
    "replay": {"players": 4, "policies": "trained", "game": 1},
    "train": {"policies": "trained", "variety": 0},
}


def _typed(key: Key, value: Value) -> str:
    # An = in the name would start another setting.
    if key.setting == "name":
        return f"{key}={typed_value(value).replace('=', ' ')}"
    return typed_setting(key, value)


def typed_path(file: Path) -> str:
    """From the current folder, if it is in there. A page may be sent on, with its commands."""
    near = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
    # It would pass for an option.
    return f"./{near}" if str(near).startswith("-") else str(near)


def _sets(rules: Rules, base: Rules) -> Options:
    return [("set", _typed(parse_key(key), value)) for key, value in changes(rules, base).items()]


def _rules_options(rules: Rules) -> Options:
    """Their files, if those save a --set. They are read again, since they may have changed."""
    spelt_out, files = _sets(rules, Rules()), files_of(rules)
    if not (files and spelt_out and all(each.is_file() for each in files)):
        return spelt_out
    try:
        with quietly():
            rest = _sets(rules, read_rules(files, ()))
    except InputError:
        return spelt_out
    named = [("rules", typed_path(each)) for each in files]
    return [*named, *rest] if len(rest) < len(spelt_out) else spelt_out


def _word(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def command_line(
    command: str, rules: Rules, options: Options, arguments: Sequence[str] = ()
) -> str:
    """It leaves out the defaults. An option whose value is True is a flag on its own."""
    usual = _DEFAULTS | _OWN_DEFAULTS.get(command, {})
    given = [(flag, value) for flag, value in options if value != usual.get(flag)]
    lang = [("lang", language())] * (language() != ENGLISH)
    words = [command, *arguments]
    for flag, value in (*_rules_options(rules), *given, *lang):
        words += [f"--{flag}"] if value is True else [f"--{flag}", _word(value)]
    return our_command(*words)
