"""Rules while they are being changed, when they may be impossible for a moment."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import at_place, listed, one_line, shortened, suggestion, warn
from giramazzo.settings.fields import ON
from giramazzo.settings.idle_changes import Provenance
from giramazzo.settings.keys import PLAYER_TABLES, Key, Value, is_table, item_word, parse_key
from giramazzo.settings.model import SEATS
from giramazzo.settings.new_rules import defaults_of, near_rule, own_values, rules_among
from giramazzo.settings.values import MAX_NAME, check_limits, parse_value, whole_number
from giramazzo.translation import _

# four_players.scoring.twos.at.tier1
_DEEPEST = 5
# A value may hold spaces and commas, so a setting ends only where the next key begins.
_BEFORE_A_KEY = re.compile(r"(?<=[^\s,;])[\s,;]+(?=\d?_?[A-Za-z][\w.-]*\s*\+?=)")
# A title may hold an = sign too, so after one, only the name or a key with a dot begins a setting.
_AFTER_A_TITLE = re.compile(
    r"(?<=[^\s,;])[\s,;]+(?=(?:n[ao]me|\d?_?[a-z][\w-]*\.[a-z][\w.-]*)\s*\+?=)", re.IGNORECASE
)
_TITLE = re.compile(r"\.[^.]+\.\s*(title|titolo)\s*$", re.IGNORECASE)
_QUOTED = re.compile(r'\s*"((?:[^"]|"")*+)"')


class RulesConflict(Exception):
    """Why settings make no game, and the keys that have a part in it."""

    def __init__(self, message: str, *keys: Key, otherwise: Sequence[Key] = ()) -> None:
        super().__init__(message)
        self.keys, self.otherwise = keys, otherwise


def key_in_force(values: Mapping[Key, Value], setting: str, players: int | None) -> Key:
    """The key that decides a setting: the one for this number of players, else the general one."""
    return Key(setting, players) if Key(setting, players) in values else Key(setting)


def list_in_force(values: Mapping[Key, Value], key: Key) -> tuple[int, ...]:
    """A list that a new group leaves out pays 0 at each tier."""
    numbers = values.get(key_in_force(values, key.setting, key.players), ())
    assert isinstance(numbers, tuple)
    if key.rule and not numbers and not key.setting.endswith(".at"):
        return (0,) * len(list_in_force(values, Key(f"{key.rule}.at", key.players)))
    return numbers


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
    text, start, settings = typed.strip(), 0, []
    while (equals := text.find("=", start)) >= 0:
        before, value = _BEFORE_A_KEY, equals + 1
        if _TITLE.search(text, start, equals):
            quoted = _QUOTED.match(text, value)
            before, value = _AFTER_A_TITLE, quoted.end() if quoted else value
        if not (gap := before.search(text, value)):
            break
        settings.append(text[start : gap.start()])
        start = gap.end()
    return [*settings, text[start:]]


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
    if _TITLE.search(name) and (quoted := _QUOTED.fullmatch(value.strip())):
        value = quoted[1].replace('""', '"')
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


def no_such_rule(values: Mapping[Key, Value], key: Key, advice: str = "") -> str:
    rule, rules = str(key.rule), rules_among(values)
    message = _("These rules have no {rule}.").format(rule=Key(rule, key.players).shown)
    message = f"{message} {advice}".rstrip()
    if not rules:
        return message
    if rule in rules:
        return message + " " + _("That rule is only for another number of players.")
    if near := near_rule(rule, rules):
        return message + suggestion([Key(near).shown])
    names = listed([Key(each).shown for each in rules])
    return message + " " + _("Their new rules are {names}.").format(names=names)


def zero_for_none(short: Key) -> str:
    """For a new group's list that lacks a tier: a sentence with a space before it, or nothing."""
    if not short.rule or short.setting.endswith(".at"):
        return ""
    if short.setting.endswith(".gold"):
        return " " + _("A tier that pays no gold takes a 0 there.")
    return " " + _("A tier that pays no points takes a 0 there.")


def _could_be_decimal(given: object) -> bool:
    """As 0,5, alone or in a list that has spaces after its other commas."""
    return isinstance(given, str) and "[" not in given and len(re.findall(r",\d", given)) == 1


class Draft:
    """Every general setting and any overrides, with the place where each was last changed."""

    def __init__(self, values: Mapping[Key, Value], provenance: Provenance | None = None) -> None:
        self.values = dict(values)
        self.places: dict[Key, str] = {}
        # For messages: where a sheet has an empty cell for a key, and lists typed like 0,5.
        self.empty_cells: dict[Key, str] = {}
        self.like_decimals: dict[Key, bool] = {}
        self._named: dict[Key, Value] = {}
        self.provenance = deepcopy(provenance) if provenance else Provenance()

    def set(self, key: Key, given: object, place: str | None = None) -> None:
        with at_place(place):
            value = parse_value(key, given)
            if key.is_rule:
                self._switch(key, value, place)
                return
            if key.rule:
                check_limits(key, value)
                self._begin(key.rule, key.players)
            if key.item is not None:
                value = self._with_item(key, key.item, whole_number(key, given))
            self.values[key.whole()] = value
        self.like_decimals[key.whole()] = _could_be_decimal(given)
        if place:
            self.places.pop(key.whole(), None)  # so that the latest change is the last
            self.places[key.whole()] = place
        if key.players:
            self.provenance.reveal(key)
            self.provenance.origins[key.whole()] = place or ""
        else:
            overrides = (key._replace(players=players) for players in PLAYER_TABLES)
            self.provenance.hiding |= {each for each in overrides if each.whole() in self.values}

    def _begin(self, rule: str, players: int | None) -> None:
        """A key of a new rule brings the rule into being."""
        self.values.pop(Key(rule, players), None)
        if players is None:
            for setting, default in defaults_of(rule).items():
                self.values.setdefault(Key(setting), default)

    def _switch(self, key: Key, value: Value, place: str | None) -> None:
        """Under no number of players, "off" takes the rule's overrides away with it."""
        rule, values = key.setting, self.values
        own = [x for x in values if x.rule == rule and key.players in (None, x.players)]
        is_general = bool(own_values(values, rule, None))
        if not own and not is_general:
            advice = _("So it cannot be removed.")
            if value == ON:
                advice = _("To add it, give its keys.")
            raise InputError(no_such_rule(values, key, advice))
        if value == ON:
            if values.pop(key, None) and place:
                self.places[key] = place
            return
        for each in own:
            del values[each]
            self.places.pop(each, None)
        self._named = {x: named for x, named in self._named.items() if x.whole() not in own}
        self.provenance.forget(own)
        if key.players and is_general:
            values[key] = value

    def set_together(
        self, settings: Iterable[tuple[Key, object]], place: str | None = None
    ) -> None:
        """Settings that were named in one breath, so that an override among them is meant."""
        keys, had = [], rules_among(self.values)
        for key, given in settings:
            before = self.values.get(key.whole())
            self.set(key, given, place)
            if not key.is_rule:
                self._check_repetition(key, parse_value(key, given))
            keys.append(key)
            if self.values.get(key.whole()) != before:
                self.provenance.typed.add(key)
        for key in keys:
            self.provenance.reveal(key)
        self._check_new_names(had)

    def _check_new_names(self, had: Sequence[str]) -> None:
        """A slip in a rule's name starts a second rule. If the first has gone, it is renamed."""
        now = rules_among(self.values)
        for rule in now:
            if rule not in had and (near := near_rule(rule, set(had) & set(now))):
                warning = _(
                    "{rule} is added as another rule, beside {near}. If you meant to change that "
                    "one, correct the name."
                )
                warn(warning.format(rule=Key(rule).shown, near=Key(near).shown))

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
        numbers = list_in_force(self.values, key)
        if key.players and item_word(key.setting) == "seat":
            numbers = numbers[: key.players] + (0,) * (SEATS - key.players)
        if item > len(numbers):
            missing = len(numbers) + 1
            message = _(
                "{key} would leave a gap, since {whole} has no tier {missing}. Set that "
                "tier first, or give the whole list."
            ).format(key=key.shown, whole=key.whole().shown, missing=missing)
            raise InputError(message + zero_for_none(key))
        return (*numbers[:item], number, *numbers[item + 1 :])
