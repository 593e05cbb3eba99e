"""Settings that a designer changes as one."""

from collections.abc import Iterable
from functools import cache

from giramazzo.settings.keys import Key, Value, parse_key


@cache
def lever_of(key: str) -> str:
    """A ladder's lists are one lever."""
    parsed = parse_key(key)
    is_ladder = parsed.setting.startswith("scoring.") or (
        parsed.setting.startswith("new_scoring.") and parsed.whole().is_list
    )
    setting = parsed.setting.rpartition(".")[0] if is_ladder else parsed.setting
    return str(Key(setting, parsed.players))


def by_lever(changes: Iterable[tuple[str, Value]]) -> dict[str, dict[str, Value]]:
    found: dict[str, dict[str, Value]] = {}
    for key, value in changes:
        found.setdefault(lever_of(key), {})[key] = value
    return found
