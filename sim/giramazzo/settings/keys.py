"""The names of the settings, such as `cards.twos` and `four_players.scoring.twos.at.tier1`."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import listed, shortened
from giramazzo.settings.model import MAX_TIERS, SEATS, Settings, SettingsGroup

Value = int | str | tuple[int, ...]

PLAYER_TABLES = {2: "two_players", 3: "three_players", 4: "four_players"}
_PLAYERS_OF = {table: players for players, table in PLAYER_TABLES.items()}
_LONGEST_KEY = 100


def _flattened(table: SettingsGroup, prefix: str = "") -> Iterator[tuple[str, Value]]:
    for name in type(table).model_fields:
        value = getattr(table, name)
        if isinstance(value, SettingsGroup):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


RULEBOOK: Mapping[str, Value] = dict(_flattened(Settings.model_construct()))
_TABLES = {key.rsplit(".", n)[0] for key in RULEBOOK for n in range(1, key.count(".") + 1)}


class Key(NamedTuple):
    """A setting, for one number of players or for all, whole or one seat or tier of it."""

    setting: str
    players: int | None = None
    item: int | None = None  # from 0

    def __str__(self) -> str:
        table = "" if self.players is None else PLAYER_TABLES[self.players] + "."
        item = "" if self.item is None else f".{item_word(self.setting)}{self.item + 1}"
        return table + self.setting + item

    @property
    def is_list(self) -> bool:
        return self.item is None and item_word(self.setting) is not None

    def whole(self) -> "Key":
        return self._replace(item=None)

    def precedence(self) -> tuple[int, int]:
        """Sort key for applying: general settings before overrides, lists before their items."""
        return self.players or 0, -1 if self.item is None else self.item


def item_word(setting: str) -> str | None:
    """What a list's items are called: "seat" or "tier". None for a setting that is no list."""
    if not isinstance(RULEBOOK[setting], tuple):
        return None
    return "tier" if setting.startswith("scoring.") else "seat"


def nested(values: Mapping[str, Value]) -> dict[str, Any]:
    """Dotted keys as tables within tables, with lists for tuples."""
    top: dict[str, Any] = {}
    for key, value in values.items():
        *path, name = key.split(".")
        table = top
        for part in path:
            table = table.setdefault(part, {})
        table[name] = list(value) if isinstance(value, tuple) else value
    return top


def tidy(typed: str) -> str:
    """A key or a reading without its letter case and stray spaces."""
    return ".".join("_".join(part.split()) for part in typed.lower().replace("-", "_").split("."))


def is_table(typed: str) -> bool:
    players, rest = split_players(tidy(typed))
    return rest in _TABLES or (players is not None and not rest)


def parse_key(typed: object) -> Key:
    if not isinstance(typed, str):
        raise InputError(
            f'{shortened(typed)} is not a setting. Name one in text, such as "cards.twos".'
        )
    players, rest = split_players(tidy(typed))
    setting, _, last = rest.rpartition(".")
    if rest in RULEBOOK:
        key = Key(rest, players)
    elif setting in RULEBOOK:
        key = Key(setting, players, _item(Key(setting, players), last))
    else:
        raise InputError(_unknown(typed, players, rest))
    if players is not None and not _can_differ(key.setting):
        raise InputError(
            f"{key} cannot be set: the name and the targets do not go under a number of players. "
            f"Write {key.setting} instead."
        )
    return key


def _can_differ(setting: str) -> bool:
    return setting != "name" and not setting.startswith("target.")


def split_players(key: str) -> tuple[int | None, str]:
    first, _, rest = key.partition(".")
    return (_PLAYERS_OF[first], rest) if first in _PLAYERS_OF else (None, key)


def _item(key: Key, typed: str) -> int:
    word = item_word(key.setting)
    problem = f"There is no setting {shortened(f'{key}.{typed}')}"
    if word is None:
        raise InputError(f"{problem}: {key} is a single value. Write {key} instead.")
    last = MAX_TIERS if word == "tier" else key.players or SEATS
    match = re.fullmatch(f"{word}_?([1-{last}])", typed)
    if not match:
        raise InputError(f"{problem}. Its {word}s go from {key}.{word}1 to {word}{last}.")
    return int(match[1]) - 1


def _unknown(typed: str, players: int | None, rest: str) -> str:
    table = "" if players is None else PLAYER_TABLES[players] + "."
    if table and rest == "target":
        return f"There is no setting {table}target. Write target.{table[:-1]} instead."
    if is_table(typed):
        inside = [key for key in RULEBOOK if key.startswith(rest + ".")] or ["cards.twos"]
        return (
            f"{shortened(typed)} is a group of settings. "
            f"Name one of them, such as {table}{inside[0]}."
        )
    nearest = _nearest_keys((table + rest)[:_LONGEST_KEY])
    hint = f" Did you mean {listed(nearest, 'or')}?" if nearest else ""
    return f"There is no setting {shortened(typed)}.{hint} `giramazzo rules` lists them all."


def _nearest_keys(typed: str) -> list[str]:
    first, _, rest = typed.partition(".")
    spelt = first.replace("2", "two").replace("3", "three").replace("4", "four")
    if rest and (table := difflib.get_close_matches(spelt, _PLAYERS_OF, 1, 0.7)):
        if rest == "target":
            return [f"target.{table[0]}"]
        return [f"{table[0]}.{key}" if _can_differ(key) else key for key in _nearest_settings(rest)]
    return _nearest_settings(typed)


def _nearest_settings(typed: str) -> list[str]:
    if typed in RULEBOOK:
        return [typed]
    if item := re.fullmatch(r"(.+)(\.(tier|seat)\d)", typed):
        return _closest(item[1], (key for key in RULEBOOK if item_word(key) == item[3]), item[2])
    # A right name with its table left out, or under the wrong one, is as common as a misspelling.
    if endings := [key for key in RULEBOOK if key.endswith("." + typed)]:
        return endings
    name = typed.rpartition(".")[2]
    namesakes = [key for key in RULEBOOK if key.endswith("." + name)]
    if close := _closest(typed, namesakes or RULEBOOK):
        return close
    names = difflib.get_close_matches(name, {key.rpartition(".")[2] for key in RULEBOOK}, 1, 0.7)
    return [key for key in RULEBOOK if key.rpartition(".")[2] in names]


def _closest(typed: str, keys: Iterable[str], ending: str = "") -> list[str]:
    return [key + ending for key in difflib.get_close_matches(typed, list(keys), 1)]
