"""The command that makes a page again."""

from collections.abc import Sequence

from giramazzo.invocation import our_command
from giramazzo.settings import Rules, changes
from giramazzo.settings.keys import Key, Value, parse_key
from giramazzo.settings.values import typed_setting
from giramazzo.settings.variants import typed_value
from giramazzo.translation import ENGLISH, language


def _typed(key: Key, value: Value) -> str:
    # An = in the name would start another setting.
    if key.setting == "name":
        return f"{key}={typed_value(value).replace('=', ' ')}"
    return typed_setting(key, value)


def command_line(
    command: str, rules: Rules, options: Sequence[tuple[str, object]], arguments: Sequence[str] = ()
) -> str:
    """It spells out the rules, so it needs no file that may since have changed.

    An option whose value is True is a flag on its own.
    """
    sets = [("set", _typed(parse_key(key), value)) for key, value in changes(rules).items()]
    lang = [("lang", language())] * (language() != ENGLISH)
    words = [command, *arguments]
    for flag, value in (*sets, *options, *lang):
        words += [f"--{flag}"] if value is True else [f"--{flag}", str(value)]
    return our_command(*words)
