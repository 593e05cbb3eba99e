"""The designer's own rules among the settings, where each is a few keys that start alike.

A rule for every number of players holds all its keys but the required ones that were not given.
Under a number of players there are only the keys that were given, or else the rule's own, as "off".
"""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from giramazzo.settings.fields import OFF, Value, settings_of
from giramazzo.settings.keys import Key


def rules_among(*values: Mapping[Key, Value]) -> list[str]:
    """As new_actions.swap, for any number of players, by table and then by name."""
    return sorted({key.rule for each in values for key in each if key.rule})


def near_rule(rule: str, others: Iterable[str]) -> str | None:
    """The one of its kind whose name it may be a slip for. A number at the end is no slip."""
    table, name = rule.split(".")
    names = [each.partition(".")[2] for each in others if each.startswith(f"{table}.")]
    unlike = [each for each in names if each.rstrip("0123456789_") != name.rstrip("0123456789_")]
    return next((f"{table}.{each}" for each in get_close_matches(name, unlike, 1, 0.75)), None)


def defaults_of(rule: str) -> dict[str, Value]:
    fields = settings_of(rule).items()
    return {setting: each.default for setting, each in fields if each.default is not None}


def own_values(values: Mapping[Key, Value], rule: str, players: int | None) -> dict[str, Value]:
    """Those that stand under just this number of players, or under none."""
    keys = (Key(setting, players) for setting in settings_of(rule))
    return {key.setting: values[key] for key in keys if key in values}


def rule_in_force(values: Mapping[Key, Value], rule: str, players: int | None) -> dict[str, Value]:
    """By setting. Empty if games of so many players do not have the rule."""
    given = own_values(values, rule, None) | own_values(values, rule, players)
    if not given or values.get(Key(rule, players)) == OFF:
        return {}
    every = defaults_of(rule) | given
    return {setting: every[setting] for setting in settings_of(rule) if setting in every}


def tables_in_force(values: Mapping[Key, Value], players: int) -> dict[str, list[dict[str, Any]]]:
    """As `Settings` takes them."""
    tables: dict[str, list[dict[str, Any]]] = {}
    for rule in rules_among(values):
        if found := rule_in_force(values, rule, players):
            table, name = rule.split(".")
            own = {setting.rpartition(".")[2]: value for setting, value in found.items()}
            tables.setdefault(table, []).append({"name": name, **own})
    return tables
