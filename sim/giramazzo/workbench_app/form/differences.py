"""What differs between two versions, in the form's words."""

from collections.abc import Iterator
from typing import NamedTuple

from giramazzo.presentation.text.setting_names import key_name
from giramazzo.settings import Rules, changes
from giramazzo.settings.fields import Value, field_of
from giramazzo.settings.keys import Key, parse_key
from giramazzo.settings.rules import new_rules_of
from giramazzo.translation import _, number
from giramazzo.workbench_app.form.names import choice_name


class Difference(NamedTuple):
    what: str
    before: str
    after: str


def value_text(key: Key, value: Value) -> str:
    if isinstance(value, tuple):
        return " · ".join(map(number, value)) or _("none")
    if isinstance(value, int):
        return number(value)
    return choice_name(key.setting, value) if field_of(key.setting).choices else value


def _said(rules: Rules) -> dict[str, tuple[str, str]]:
    """By new rule, its title and all its forms."""
    every = new_rules_of(rules)
    return {
        each.rule: (each.entry.title, " ".join(x.sentence for x in every if x.rule == each.rule))
        for each in every
    }


def differences(before: Rules, after: Rules) -> Iterator[Difference]:
    for key in map(parse_key, changes(after, before)):
        if not key.rule and key.setting != "name":
            yield Difference(
                key_name(key), *(value_text(key, x[str(key)]) for x in (before, after))
            )
    old, new = _said(before), _said(after)
    for rule, (title, _sentence) in (old | new).items():
        if old.get(rule) != new.get(rule):
            texts = [each[rule][1] if rule in each else _("Not in the game") for each in (old, new)]
            is_retitled = texts[0] == texts[1]
            yield Difference(title, *((old[rule][0], title) if is_retitled else texts))
