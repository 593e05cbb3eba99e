"""The names of the settings, such as `cards.twos` and `four_players.scoring.twos.at.tier1`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.settings.error_wording import listed, shortened, suggestion
from giramazzo.settings.fields import (
    FIELDS,
    NEW_FIELDS,
    Value as Value,
    field_of,
    rule_of,
    settings_of,
)
from giramazzo.settings.italian_names import localised, to_english, to_italian
from giramazzo.settings.model import MAX_TIERS, SEATS
from giramazzo.settings.near_keys import nearest, nearest_table
from giramazzo.settings.new_rule_names import check_rule_name
from giramazzo.translation import _

PLAYER_TABLES = {2: "two_players", 3: "three_players", 4: "four_players"}
_PLAYERS_OF = {table: players for players, table in PLAYER_TABLES.items()}
_LONGEST_KEY = 100

# Every setting but those of new rules, with the rulebook's value.
RULEBOOK: Mapping[str, Value] = {
    key: field.default for key, field in FIELDS.items() if field.default is not None
}
# What the rulebook's game does without, and release 0.1 did not have.
EXTRAS = frozenset(
    [f"actions.{key}" for key in ("one_cost", "two_cost", "sell_pair", "sell_hand")]
    + [f"actions.take_{card}" for card in ("one", "two", "three")]
    + ["play.last_round", "play.scoring_order"]
)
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

    @property
    def rule(self) -> str | None:
        """The new rule that it belongs to, such as new_actions.swap."""
        return rule_of(self.setting)

    @property
    def is_rule(self) -> bool:
        """Whether it is a new rule's own key, which is "on" or "off"."""
        return self.rule == self.setting

    def whole(self) -> "Key":
        return self._replace(item=None)

    def precedence(self) -> tuple[int, int, int, str]:
        """Sort key for applying: general settings before overrides, lists before their items.

        Whether a new rule is there is settled last, so that "off" wins over the rule's keys.
        """
        if self.is_rule:
            return 1, self.players is None, 0, ""
        item = -1 if self.item is None else self.item
        return 0, self.players or 0, item, self.setting if self.rule else ""


def rulebook_value(setting: str) -> Value | None:
    """None for a key of a new rule."""
    return None if rule_of(setting) else RULEBOOK[setting]


def item_word(setting: str) -> str | None:
    """What a list's items are called: "seat" or "tier". None for a setting that is no list."""
    if not field_of(setting).is_list:
        return None
    return "seat" if setting.startswith("setup.") else "tier"


def in_file_order(rules: Iterable[str]) -> list[Key]:
    """Every key that there can be with these new rules, so that equal rules are written alike."""
    settings = [*RULEBOOK, *(key for rule in sorted(rules) for key in (rule, *settings_of(rule)))]
    return [Key(setting, players) for players in (None, *PLAYER_TABLES) for setting in settings]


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
    return rest in _TABLES or rest in NEW_FIELDS or (players is not None and not rest)


def parse_key(typed: object) -> Key:
    if not isinstance(typed, str):
        raise InputError(
            _('{typed} is not a setting. Name one in text, such as "cards.twos".').format(
                typed=shortened(typed)
            )
        )
    players, rest = split_players(canonical(typed))
    setting, _mark, last = rest.rpartition(".")
    if rule_of(rest):
        key = _new_key(players, rest, typed.split(".")[1 if players is None else 2 :])
    elif rest in RULEBOOK:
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


def _new_key(players: int | None, setting: str, typed: list[str]) -> Key:
    """`typed` holds the parts from the name on, as they were typed."""
    table, name, *parts = setting.split(".", 3)
    check_rule_name(table, typed[0].strip())
    if parts and parts[0] not in NEW_FIELDS[table]:
        known = list(NEW_FIELDS[table])
        hint = suggestion([localised(each) for each in nearest(parts[0][:_LONGEST_KEY], known)])
        raise InputError(
            _("{rule} has no key {typed}.{hint} Its keys are {keys}.").format(
                rule=Key(f"{table}.{name}", players).shown,
                typed=shortened(typed[1].strip()),
                hint=_belongs_elsewhere(parts[0], typed[1]) or hint,
                keys=listed([localised(each) for each in known]),
            )
        )
    key = Key(".".join([table, name, *parts[:1]]), players)
    return key._replace(item=_item(key, parts[1])) if parts[1:] else key


def _belongs_elsewhere(name: str, typed: str) -> str:
    """A line that is added at the end of a TOML file falls under the last rule's heading."""
    found = [key for key in RULEBOOK if key.endswith(f".{name}")]
    if len(found) != 1:
        return ""
    key = found[0] if tidy(typed) == name else to_italian(found[0])
    words = _("That is the setting {key}, which in a TOML file goes under [{table}].")
    return " " + words.format(key=key, table=key.rpartition(".")[0])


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
        own = [f"{rest}.bonus.gold"] if rest in NEW_FIELDS else ["cards.twos"]
        inside = [key for key in RULEBOOK if key.startswith(rest + ".")] or own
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
    first, _mark, rest = typed.partition(".")
    # As new_action.swap.gold, or actions.swap.gold.
    is_deep = "." in rest and to_english(first) in ("actions", "events")
    if rest and (is_deep or first.startswith("n")):
        tables = nearest(first, list(NEW_FIELDS))
        if len(tables) == 1:
            return [f"{tables[0]}.{rest}"]
    if item := re.fullmatch(r".+(\.(tier|seat)\d)", to_english(typed)):
        lists = [key for key in RULEBOOK if item_word(key) == item[2]]
        return [key + item[1] for key in nearest(typed.rpartition(".")[0], lists)]
    return nearest(typed, list(RULEBOOK))
