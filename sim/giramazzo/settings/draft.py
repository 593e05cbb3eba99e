"""Rules while they are being changed, when they may be impossible for a moment."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import at_place, one_line, shortened, warn
from giramazzo.settings.idle_changes import Provenance
from giramazzo.settings.keys import PLAYER_TABLES, Key, Value, is_table, item_word, parse_key
from giramazzo.settings.model import SEATS
from giramazzo.settings.values import MAX_NAME, parse_value, whole_number
from giramazzo.translation import _

# four_players.scoring.twos.at.tier1
_DEEPEST = 5
# A value may hold spaces and commas, so a setting ends only where the next key begins.
_BEFORE_A_KEY = re.compile(r"(?<=[^\s,;])[\s,;]+(?=\d?_?[A-Za-z][\w.-]*\s*\+?=)")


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


def split_settings(typed: str) -> list[str]:
    """Each KEY=VALUE of a text such as "name=Two decks cards.twos=30"."""
    key, equals, rest = typed.strip().partition("=")
    first, *others = _BEFORE_A_KEY.split(equals + rest)
    return [key + first, *others]


def _typed_setting(typed: str) -> tuple[Key, str]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise InputError(_("There is no = sign. Write KEY=VALUE, such as cards.twos=30."))
    key = parse_key(name)
    if key.setting == "name" and re.search(r"[a-z]\.[a-z]\w*\s*=", value, re.IGNORECASE):
        raise InputError(
            _("The name {value} seems to hold a setting. Put a space before the setting.").format(
                value=shortened(value)
            )
        )
    if key.setting == "name":
        _warn_of_keys_in(value)
    return key, value


def _warn_of_keys_in(name: str) -> None:
    """Not refused, since a version may well be named for what it changes."""
    for word in re.findall(r"\w+(?:\.\w+)+", name[:MAX_NAME]):
        try:
            key = parse_key(word)
        except InputError:
            continue
        warning = _(
            "{key} is taken as part of the name {name}, and is not changed. To change it, write "
            "{key}=VALUE."
        )
        warn(warning.format(key=key.shown, name=shortened(name)))


class Draft:
    """Every general setting and any overrides, with the place where each was last changed."""

    def __init__(self, values: Mapping[Key, Value], provenance: Provenance | None = None) -> None:
        self.values = dict(values)
        self.places: dict[Key, str] = {}
        self._named: dict[Key, Value] = {}
        self.provenance = deepcopy(provenance) if provenance else Provenance()

    def set(self, key: Key, given: object, place: str | None = None) -> None:
        with at_place(place):
            if key.item is None:
                self.values[key] = parse_value(key, given)
            else:
                self.values[key.whole()] = self._with_item(key, key.item, whole_number(key, given))
        if place:
            self.places.pop(key.whole(), None)  # so that the latest change is the last
            self.places[key.whole()] = place
        if key.players:
            self.provenance.reveal(key)
            self.provenance.origins[key.whole()] = place or ""
        else:
            overrides = (key._replace(players=players) for players in PLAYER_TABLES)
            self.provenance.hiding |= {each for each in overrides if each.whole() in self.values}

    def set_together(
        self, settings: Iterable[tuple[Key, object]], place: str | None = None
    ) -> None:
        """Settings that were named in one breath, so that an override among them is meant."""
        keys = []
        for key, given in settings:
            before = self.values.get(key.whole())
            self.set(key, given, place)
            self._check_repetition(key, parse_value(key, given))
            keys.append(key)
            if self.values[key.whole()] != before:
                self.provenance.typed.add(key)
        for key in keys:
            self.provenance.reveal(key)

    def _check_repetition(self, key: Key, value: Value) -> None:
        if (first := self._named.get(key, value)) != value:
            warning = _("{key} is given more than once. {last} is used, and not {first}.")
            warn(warning.format(key=key.shown, last=shortened(value), first=shortened(first)))
        self._named[key] = value

    def set_typed(self, texts: Sequence[str], option: str | None = None) -> None:
        """Apply texts of one KEY=VALUE or more. Of two values for a key, the last is used."""
        for text in texts:
            place = option and f"{option} {one_line(text)}"
            with at_place(place):
                settings = [_typed_setting(each) for each in split_settings(text)]
            self.set_together(settings, place)

    def place_of(self, *keys: Key) -> str | None:
        """Where the latest change to any of these was made."""
        return next((self.places[key] for key in reversed(self.places) if key in keys), None)

    def _with_item(self, key: Key, item: int, number: int) -> tuple[int, ...]:
        numbers = self.values[key_in_force(self.values, key.setting, key.players)]
        assert isinstance(numbers, tuple)
        if key.players and item_word(key.setting) == "seat":
            numbers = numbers[: key.players] + (0,) * (SEATS - key.players)
        if item > len(numbers):
            missing = len(numbers) + 1
            raise InputError(
                _(
                    "{key} would leave a gap, since {whole} has no tier {missing}. Set that "
                    "tier first, or give the whole list."
                ).format(key=key.shown, whole=key.whole().shown, missing=missing)
            )
        return (*numbers[:item], number, *numbers[item + 1 :])
