"""What `--keep` protects: a setting, one tier or seat of it, or a whole group."""

from collections.abc import Sequence
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.settings import Rules
from giramazzo.settings.draft import no_such_rule
from giramazzo.settings.error_wording import at_place, one_line, shortened
from giramazzo.settings.keys import (
    PLAYER_TABLES,
    Key,
    canonical,
    is_table,
    parse_key,
    split_players,
)
from giramazzo.settings.rules import has_rule
from giramazzo.studies.common.repeatable import each_of
from giramazzo.studies.common.settings_in_play import values_in_play
from giramazzo.translation import _

KeepGiven = str | Sequence[str] | None


class Kept(NamedTuple):
    """With no `group`, all that one number of players plays by."""

    group: str
    players: int | None = None
    item: int | None = None

    def __str__(self) -> str:
        if self.item is not None:
            return str(Key(*self))
        return ".".join(filter(None, [PLAYER_TABLES.get(self.players or 0), self.group]))

    def covers(self, setting: str) -> bool:
        return not self.group or f"{setting}.".startswith(f"{self.group}.")


def kept_values(kept: Sequence[Kept], rules: Rules, counts: Sequence[int]) -> list[object]:
    """As they are in force, since a general setting also reaches each number of players."""
    found: list[object] = []
    for players in counts if kept else ():
        own = [each for each in kept if each.players in (None, players)]
        for setting, value in values_in_play(rules, players).items():
            for item in (each.item for each in own if each.covers(setting)):
                if item is not None and isinstance(value, tuple):
                    found.append((players, setting, value[item : item + 1]))
                else:
                    found.append((players, setting, value))
    return found


def _one(typed: object, rules: Rules) -> Kept:
    if not isinstance(typed, str) or not typed.strip():
        raise InputError(
            _("Name a setting or a group of settings, such as cards.twos or scoring.gold.")
        )
    if is_table(typed):
        players, group = split_players(canonical(typed))
        return Kept(group, players)
    key = parse_key(typed)
    if key.rule and not has_rule(rules, key.rule):
        raise InputError(no_such_rule(rules._values, key))
    return Kept(*key)


def kept_from(given: KeepGiven, rules: Rules) -> list[Kept]:
    found = []
    every = each_of(given)
    for typed in (x for y in every for x in (y.split(",") if isinstance(y, str) else [y])):
        with at_place(f"--keep {one_line(typed) if isinstance(typed, str) else shortened(typed)}"):
            found.append(_one(typed, rules))
    return list(dict.fromkeys(found))


def check_not_varied(kept: Sequence[Kept], varied: Sequence[Key]) -> None:
    for each, key in ((each, key) for each in kept for key in varied):
        counts = {each.players, key.players} - {None}
        if key.setting.startswith("target."):
            counts.add(split_players(key.setting.removeprefix("target."))[0])
        if each.covers(key.setting) and len(counts) < 2 and len({each.item, key.item} - {None}) < 2:
            raise InputError(
                _(
                    "{key} cannot be both kept and varied. Leave out its --keep or its --vary."
                ).format(key=key.shown)
            )
