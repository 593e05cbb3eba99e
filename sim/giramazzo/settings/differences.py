"""The settings that lead from one version of the rules to another."""

from collections.abc import Iterator, Mapping

from giramazzo.settings.draft import Draft, key_in_force
from giramazzo.settings.fields import OFF, ON, Value
from giramazzo.settings.keys import PLAYER_TABLES, RULEBOOK, Key, in_file_order, item_word
from giramazzo.settings.new_rules import defaults_of, own_values, rule_in_force, rules_among

_Values = Mapping[Key, Value]
_KEYS = in_file_order(())


def own_differences(values: _Values) -> dict[Key, Value]:
    """What makes just these values from the rulebook's, overrides that change nothing included."""
    usual = dict(RULEBOOK)
    for rule in rules_among(values):
        # A rule whose effects are all in its overrides would otherwise be lost.
        if own_values(values, rule, None) != defaults_of(rule):
            usual |= defaults_of(rule)
    return {key: x for key, x in values.items() if key.players or x != usual.get(key.setting)}


def changed_values(before: _Values, after: _Values) -> dict[Key, Value]:
    """Applied in this order to `before`, they give the same games as `after`."""
    changed = {}
    for key in _KEYS:
        value = after[key_in_force(after, key.setting, key.players)]
        # Where the base has no override, the general setting, changed or not, is what applies.
        if value != before.get(key, after[Key(key.setting)]):
            # A general head start may be for seats that an override cannot name.
            if key.players and item_word(key.setting) == "seat" and isinstance(value, tuple):
                value = value[: key.players] + (0,) * len(value[key.players :])
            if value != before.get(key):
                changed[key] = value
    for rule in rules_among(before, after):
        draft = Draft({key: value for key, value in before.items() if key.rule == rule})
        for key, value in _steps(rule, draft.values, after):
            draft.set(key, value)
            changed[key] = value
    return changed


def _steps(rule: str, now: _Values, after: _Values) -> Iterator[tuple[Key, Value]]:
    """`now` has to take each step before the next is asked for."""
    if now and rule not in rules_among(after):
        yield Key(rule), OFF
    for players in (None, *PLAYER_TABLES):
        wanted = rule_in_force(after, rule, players)
        if wanted and Key(rule, players) in now:
            yield Key(rule, players), ON
        held = rule_in_force(now, rule, players)
        if held and not wanted:
            yield Key(rule, players), OFF
        held = held or defaults_of(rule)
        yield from ((Key(key, players), x) for key, x in wanted.items() if x != held.get(key))
