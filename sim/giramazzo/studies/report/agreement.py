"""Whether two changes to the same rules can both be recommended, and the rules with both."""

from collections import defaultdict

from giramazzo.errors import InputError
from giramazzo.settings import Rules, changes
from giramazzo.settings.keys import Value, parse_key


def _setting_of(typed: str) -> str:
    """As a designer counts them: with its overrides, and a ladder or a new rule as one."""
    key = parse_key(typed)
    if key.setting.startswith("scoring."):
        return key.setting.rpartition(".")[0]
    return key.rule or key.setting


def _by_setting(rules: Rules, base: Rules) -> dict[str, dict[str, Value]]:
    found: dict[str, dict[str, Value]] = defaultdict(dict)
    for key, value in changes(rules, base).items():
        found[_setting_of(key)][key] = value
    return found


def together(base: Rules, one: Rules, other: Rules) -> Rules | None:
    """None if they change one setting in two ways, or make no game between them."""
    first, second = _by_setting(one, base), _by_setting(other, base)
    if any(first[setting] != second[setting] for setting in first.keys() & second.keys()):
        return None
    try:
        return one.replace(changes(other, base))
    except InputError:
        return None
