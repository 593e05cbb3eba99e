"""What has been typed, applied as far as it makes a game. The rest waits, and is tried again with
each later edit, since one value may need another: a larger hand needs a larger smallest deck."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.settings import Rules
from giramazzo.settings.keys import Key
from giramazzo.settings.rules import own_settings
from giramazzo.workbench_app.form.names import with_names
from giramazzo.workbench_app.form.units import Texts, keys_of, settings_typed, unit_of


class Applied(NamedTuple):
    rules: Rules
    # What is left of the typing, and by unit why.
    typed: dict[str, str]
    errors: dict[Key, str]


def without(rules: Rules, keys: Collection[Key]) -> Rules:
    """These are then as the rulebook has them, or as all numbers of players do."""
    gone = set(map(str, keys))
    return Rules().replace({key: x for key, x in own_settings(rules).items() if key not in gone})


def _with(rules: Rules, units: Collection[Key], typed: Texts) -> Rules:
    given = {key: x for unit in units for key, x in settings_typed(rules, unit, typed).items()}
    changed = rules.replace(given)
    # An exception that has come back to the general value would hide a later change of that.
    for keys in (keys_of(unit) for unit in units if unit.players and not unit.is_rule):
        with suppress(InputError):
            if all(changed[str(key)] == changed[key.setting] for key in keys):
                changed = without(changed, keys)
    return changed


def _has(rules: Rules, unit: Key) -> bool:
    """Its rule may have been taken out since."""
    return not unit.rule or unit.is_rule or rules[str(Key(unit.rule, unit.players))] == "on"


def applied(rules: Rules, typed: Texts) -> Applied:
    left = [each for each in dict.fromkeys(map(unit_of, typed)) if _has(rules, each)]
    all_but_one = [[x for x in left if x != each] for each in left] * (len(left) > 2)
    errors = {}
    for units in (left, *all_but_one, *([each] for each in 2 * left)):
        if units and set(units) <= set(left):
            try:
                rules, left = _with(rules, units, typed), [x for x in left if x not in units]
            except InputError as error:
                errors[units[0]] = with_names(str(error))
    waiting = {field: text for field, text in typed.items() if unit_of(field) in left}
    return Applied(rules, waiting, {unit: errors[unit] for unit in left})
