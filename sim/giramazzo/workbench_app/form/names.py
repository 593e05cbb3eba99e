"""What the form calls each table and choice, and how it words what speaks of keys."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from giramazzo.errors import InputError
from giramazzo.presentation.text.names import extreme_name, measure_name
from giramazzo.presentation.text.setting_names import key_name
from giramazzo.settings.keys import parse_key
from giramazzo.settings.meanings import meaning_of, reading_of
from giramazzo.translation import _


def table_names() -> dict[str, str]:
    """In the rulebook's order. A table that has no name goes with the one before it."""
    return {
        "cards": _("The box"),
        "setup": _("Set-up"),
        "play": _("A round"),
        "actions": _("Actions"),
        "scoring": _("Scoring"),
        "events": _("Events"),
        "target": _("The end"),
        "readings": _("Unclear rules"),
    }


def setting_meaning(setting: str) -> str:
    """As in a rules file, but where that explains words which the form has a menu for."""
    own = {
        "effects.gain_gold": _("What each player gets when that event is turned."),
        "effects.pay_gold": _("What each player pays when that event is turned."),
        "who": _("All who tie are included."),
        "pays": _("With multiples, there is one tier: if it is at 3, whoever has 7 is paid twice."),
    }
    return own.get(setting) or own.get(setting.split(".")[-1]) or with_names(meaning_of(setting))


def choice_name(setting: str, choice: str) -> str:
    if reading := reading_of(setting):
        return _(reading.default_means if choice == reading.default else reading.other_means)
    if setting.endswith(".counts"):
        return measure_name(choice)
    if choice.startswith(("most_", "fewest_")):
        return _("Whoever has {most}").format(most=extreme_name(choice))
    return {
        "on": _("Allowed"),
        "off": _("Not in the game"),
        "taxes_first": _("Taxes first"),
        "rewards_first": _("Rewards first"),
        "none": _("No card"),
        "any": _("Any card"),
        "one": _("A {value}").format(value=1),
        "two": _("A {value}").format(value=2),
        "three": _("A {value}").format(value=3),
        "as_usual": _("Move as usual"),
        "stay": _("Stay where they are"),
        "left": _("Go to the left"),
        "everyone": _("Everyone"),
        "highest": _("Once, at the highest tier"),
        "each": _("For every multiple"),
        "every_round": _("After every round"),
        "game_end": _("At the end of the game"),
    }[choice]


def with_names(message: str) -> str:
    """A message about a rules file, with the form's names in place of its keys."""

    def named(match: re.Match[str]) -> str:
        try:
            key = parse_key(match[0])
        except InputError:
            return match[0]
        return _("This rule") if key.is_rule else _("“{action}”").format(action=key_name(key))

    return re.sub(r"\b[a-z_]+(\.[a-z0-9_]+)+", named, message)


@contextmanager
def refusing_with_names() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(with_names(str(error))) from None
