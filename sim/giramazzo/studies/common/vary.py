"""The axes of `--vary`: the settings that move, their values, and the rules that result."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from giramazzo.settings import Rules
from giramazzo.settings.error_wording import quietly
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import Key, Value, item_word, parse_key
from giramazzo.settings.model import SEATS
from giramazzo.settings.values import could_be_thousands, typed_value
from giramazzo.studies.common.vary_values import counts_thousands

# For each axis, the place of its value.
Point = tuple[int, ...]


def as_json(settings: Mapping[str, Value]) -> dict[str, Any]:
    return {key: list(each) if isinstance(each, tuple) else each for key, each in settings.items()}


@dataclass(frozen=True)
class Axis:
    """One `--vary`: settings that move together, to each value or, if `is_shift`, by it."""

    keys: tuple[Key, ...]
    values: Sequence[Value]
    is_shift: bool
    # Each key's value in the base. None for a tier that the base does not have.
    base: tuple[Value | None, ...]

    @property
    def name(self) -> str:
        return ",".join(map(str, self.keys))

    @property
    def shown(self) -> str:
        """Its name for people, in the language in force."""
        return ",".join(key.shown for key in self.keys)

    @property
    def shown_with_values(self) -> str:
        return re.sub(r"[a-z][\w.]*", lambda word: localised(word[0]), str(self))

    @property
    def is_numeric(self) -> bool:
        return isinstance(self.values[0], int)

    def __str__(self) -> str:
        """As it can be typed again."""
        if isinstance(values := self.values, range):
            typed = f"{values[0]}..{values[-1]}" + f":{values.step}" * (values.step > 1)
        else:
            typed = ",".join(map(typed_value, values))
            if self.is_numeric and counts_thousands(self.keys[0]) and could_be_thousands(typed):
                typed = f"[{typed}]"
        return f"{self.name}{'+=' if self.is_shift else '='}{typed}"

    def label(self, place: int) -> str:
        value = self.values[place]
        return f"{value:+}" if self.is_shift and value else localised(typed_value(value))

    def settings(self, place: int) -> dict[str, Value]:
        value, pairs = self.values[place], zip(self.keys, self.base, strict=True)
        return {
            str(key): _shifted(key, old, value) if self.is_shift else value for key, old in pairs
        }

    def changes(self, place: int) -> dict[str, Value]:
        """Those of its settings that differ from the base."""
        pairs = zip(self.settings(place).items(), self.base, strict=True)
        return {key: new for (key, new), old in pairs if new != old}


def _shifted(key: Key, old: Any, by: Any) -> Value:
    if not isinstance(old, tuple):
        return int(old + by)
    # Seats that a game of so many players lacks stay at 0.
    used = (key.players or SEATS) if item_word(key.setting) == "seat" else len(old)
    return tuple(number + by if place < used else 0 for place, number in enumerate(old))


def settings_at(axes: Sequence[Axis], point: Point) -> dict[str, Value]:
    pairs = zip(axes, point, strict=True)
    return {key: value for axis, place in pairs for key, value in axis.settings(place).items()}


def changes_at(axes: Sequence[Axis], point: Point) -> dict[str, Value]:
    pairs = zip(axes, point, strict=True)
    found = {key: value for axis, place in pairs for key, value in axis.changes(place).items()}
    # A setting for one number of players has to stay, or it would follow the general one.
    moved = {parse_key(key).setting for key in found if parse_key(key).players is None}
    every = settings_at(axes, point)
    kept = [key for key in every if key in found or _overrides(parse_key(key), moved)]
    # The general ones first, since a tier for one number of players starts from their ladder.
    # A rule that is "off" goes last, or one of its keys would bring it back.
    kept.sort(key=lambda key: parse_key(key).precedence()[:2])
    return {key: every[key] for key in kept}


def _overrides(key: Key, settings: set[str]) -> bool:
    return key.players is not None and key.setting in settings


def rules_at(base: Rules, axes: Sequence[Axis], point: Point) -> Rules:
    """Raises InputError, with the reason, if there can be no such rules."""
    with quietly():  # a rule that the points add is warned of once, with the axes
        return base.replace(changes_at(axes, point))
