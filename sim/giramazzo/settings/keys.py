"""The names of the settings, such as `cards.twos` and `four_players.scoring.twos.at.tier1`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.settings.error_wording import shortened, suggestion
from giramazzo.settings.italian_names import localised, to_english
from giramazzo.settings.model import MAX_TIERS, SEATS, Settings, SettingsGroup
from giramazzo.settings.near_keys import nearest, nearest_table
from giramazzo.translation import _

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
    def shown(self) -> str:
        """For sheets and messages, in the language in force. What is stored uses `str`."""
        return localised(str(self))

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


def canonical(typed: str) -> str:
    """A key or a reading, typed in either language, in its English spelling."""
    return to_english(tidy(typed))


def is_table(typed: str) -> bool:
    players, rest = split_players(canonical(typed))
    return rest in _TABLES or (players is not None and not rest)


def parse_key(typed: object) -> Key:
    if not isinstance(typed, str):
        raise InputError(
            _('{typed} is not a setting. Name one in text, such as "cards.twos".').format(
                typed=shortened(typed)
            )
        )
    players, rest = split_players(canonical(typed))
    setting, _mark, last = rest.rpartition(".")
    if rest in RULEBOOK:
        key = Key(rest, players)
    elif setting in RULEBOOK:
        key = Key(setting, players, _item(Key(setting, players), last))
    else:
        raise InputError(_unknown(typed, players, rest))
    if players is not None and not _can_differ(key.setting):
        raise InputError(
            _(
                "{key} cannot be set: the name and the targets do not go under a number of "
                "players. Write {general} instead."
            ).format(key=key.shown, general=localised(key.setting))
        )
    return key


def _can_differ(setting: str) -> bool:
    return setting != "name" and not setting.startswith("target.")


def split_players(key: str) -> tuple[int | None, str]:
    first, _mark, rest = key.partition(".")
    return (_PLAYERS_OF[first], rest) if first in _PLAYERS_OF else (None, key)


def _item(key: Key, typed: str) -> int:
    word, unknown = item_word(key.setting), shortened(localised(f"{key}.{typed}"))
    if word is None:
        raise InputError(
            _(
                "There is no setting {unknown}: {key} is a single value. Write {key} instead."
            ).format(unknown=unknown, key=key.shown)
        )
    last = MAX_TIERS if word == "tier" else key.players or SEATS
    if match := re.fullmatch(f"{word}_?([1-{last}])", typed):
        return int(match[1]) - 1
    if word == "tier":
        raise InputError(
            _("There is no setting {unknown}. Its tiers go from {key}.tier1 to tier{last}.").format(
                unknown=unknown, key=key.shown, last=last
            )
        )
    raise InputError(
        _("There is no setting {unknown}. Its seats go from {key}.seat1 to seat{last}.").format(
            unknown=unknown, key=key.shown, last=last
        )
    )


def _unknown(typed: str, players: int | None, rest: str) -> str:
    table = "" if players is None else PLAYER_TABLES[players] + "."
    if table and rest == "target":
        wrong, right = localised(table + rest), localised(f"target.{table[:-1]}")
        return _("There is no setting {wrong}. Write {right} instead.").format(
            wrong=wrong, right=right
        )
    if is_table(typed):
        inside = [key for key in RULEBOOK if key.startswith(rest + ".")] or ["cards.twos"]
        example = localised(table + inside[0])
        return _("{typed} is a group of settings. Name one of them, such as {example}.").format(
            typed=shortened(typed), example=example
        )
    hint = suggestion([localised(key) for key in _nearest_keys(tidy(typed)[:_LONGEST_KEY])])
    return _("There is no setting {typed}.{hint} `{command}` lists them all.").format(
        typed=shortened(typed), hint=hint, command=our_command("rules")
    )


def _nearest_keys(typed: str) -> list[str]:
    first, _mark, rest = typed.partition(".")
    if rest and (table := nearest_table(first, list(_PLAYERS_OF))):
        if to_english(rest) == "target":
            return [f"target.{table}"]
        return [f"{table}.{key}" if _can_differ(key) else key for key in _nearest_settings(rest)]
    return _nearest_settings(typed)


def _nearest_settings(typed: str) -> list[str]:
    if item := re.fullmatch(r".+(\.(tier|seat)\d)", to_english(typed)):
        lists = [key for key in RULEBOOK if item_word(key) == item[2]]
        return [key + item[1] for key in nearest(typed.rpartition(".")[0], lists)]
    return nearest(typed, list(RULEBOOK))
