"""Rules while they are being changed, when they may be impossible for a moment."""

from collections.abc import Iterator, Mapping
from typing import Any

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import at_place, one_line
from giramazzo.settings.keys import Key, Value, is_table, item_word, parse_key
from giramazzo.settings.model import SEATS
from giramazzo.settings.values import parse_value, whole_number

# four_players.scoring.twos.at.tier1
_DEEPEST = 5


def key_in_force(values: Mapping[Key, Value], setting: str, players: int | None) -> Key:
    """The key that decides a setting: the one for this number of players, else the general one."""
    return Key(setting, players) if Key(setting, players) in values else Key(setting)


def entries(tables: Mapping[Any, object], path: tuple[str, ...] = ()) -> Iterator[tuple[Any, Any]]:
    """Tables within tables as dotted keys with their values, in the order given."""
    for name, value in tables.items():
        if not isinstance(name, str):
            yield name, value
            continue
        key = ".".join((*path, name))
        # An empty table is passed on unless it is a real one, so that its name gets refused.
        if isinstance(value, Mapping) and len(path) < _DEEPEST and (value or is_table(key)):
            yield from entries(value, (*path, name))
        else:
            yield key, value


class Draft:
    """Every general setting and any overrides, with the place where each was last changed."""

    def __init__(self, values: Mapping[Key, Value]) -> None:
        self.values = dict(values)
        self.places: dict[Key, str] = {}

    def set(self, key: Key, given: object, place: str | None = None) -> None:
        with at_place(place):
            if key.item is None:
                self.values[key] = parse_value(key, given)
            else:
                self.values[key.whole()] = self._with_item(key, key.item, whole_number(key, given))
        if place:
            self.places.pop(key.whole(), None)  # so that the latest change is the last
            self.places[key.whole()] = place

    def set_typed(self, typed: str) -> None:
        """Apply one KEY=VALUE."""
        place = f"--set {one_line(typed)}"
        name, equals, value = typed.partition("=")
        with at_place(place):
            if not equals:
                raise InputError("There is no = sign. Write KEY=VALUE, such as cards.twos=30.")
            key = parse_key(name)
        self.set(key, value, place)

    def place_of(self, *keys: Key) -> str | None:
        """Where the latest change to any of these was made."""
        return next((self.places[key] for key in reversed(self.places) if key in keys), None)

    def _with_item(self, key: Key, item: int, number: int) -> tuple[int, ...]:
        numbers = self.values[key_in_force(self.values, key.setting, key.players)]
        assert isinstance(numbers, tuple)
        if key.players and item_word(key.setting) == "seat":
            numbers = numbers[: key.players] + (0,) * (SEATS - key.players)
        if item > len(numbers):
            raise InputError(
                f"{key} would leave a gap, since {key.whole()} has no tier {len(numbers) + 1}. "
                "Set that tier first, or give the whole list."
            )
        return (*numbers[:item], number, *numbers[item + 1 :])
