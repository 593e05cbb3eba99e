"""Changes to the rules, as a designer would say them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from giramazzo.errors import InputError
from giramazzo.presentation.text.names import listed, lower_first, players_name, title_of
from giramazzo.presentation.text.new_rules import rule_titled
from giramazzo.settings import Rules, meaning_of
from giramazzo.settings.catalogue import Catalogue
from giramazzo.settings.fields import OFF
from giramazzo.settings.keys import Key, Value, item_word, parse_key
from giramazzo.settings.levers import by_lever
from giramazzo.settings.meanings import reading_of
from giramazzo.settings.values import shown_value
from giramazzo.translation import _, ngettext, number


class Base(Protocol):
    """What is changed, such as a study's plan."""

    @property
    def rules(self) -> Rules: ...

    @property
    def player_counts(self) -> Sequence[int]: ...

    @property
    def catalogue(self) -> Catalogue: ...


def value_before(base: Base, key: str) -> Value | None:
    try:
        value: Value = base.rules[key]
    except InputError:  # a tier, or a rule, that --vary adds
        return None
    return value


def _seats_played(base: Base, key: Key) -> int:
    return key.players or max(base.player_counts)


def _value_text(base: Base, key: Key, value: Value | None) -> str:
    if value is None or value == ():
        return _("none")
    if isinstance(value, tuple):
        seats = _seats_played(base, key) if item_word(key.setting) == "seat" else None
        return listed(list(map(number, value[:seats])))
    return number(value) if isinstance(value, int) else shown_value(key.setting, value)


def _plain(base: Base, key: Key, new: Value) -> str:
    """The setting's meaning, without any remark that follows it."""
    what = re.split(r"[;.](?: |$)", meaning_of(key.setting))[0]
    if key.item is not None:
        what = f"{what} ({key.shown.rpartition('.')[2]})"
    old = _value_text(base, key, value_before(base, str(key)))
    said = _("{what}: {new}, instead of {old}.").format(
        what=what, new=_value_text(base, key, new), old=old
    )
    if key.rule and value_before(base, key.rule) not in (None, OFF):
        return _("In “{rule}”: {change}").format(
            rule=rule_titled(base.catalogue, key.rule), change=lower_first(said)
        )
    return said


def _special(base: Base, key: Key, new: Value) -> str | None:
    old = value_before(base, str(key))
    if reading := reading_of(key.setting):
        means = _(reading.default_means if new == reading.default else reading.other_means)
        if key.setting != "readings.first_player":
            return means
        words = _("The first player rotates. {meaning}")
        if new == "fixed":
            words = _("The first player no longer rotates. {meaning}")
        return words.format(meaning=means)
    if key.is_rule and new == OFF and old is not None:
        return _("Take “{rule}” out of the game.").format(
            rule=rule_titled(base.catalogue, key.setting)
        )
    if key.setting == "play.last_round" and new == 0:
        return _("The game no longer has a fixed last round.")
    if key.setting == "play.pass_every" and new == 0:
        return _("The decks are never passed.")
    if key.setting == "play.scoring_order":
        if new == "rewards_first":
            return _("At a scoring, each player earns the rewards first, and then pays the taxes.")
        return _("At a scoring, each player pays the taxes first, and then earns the rewards.")
    if key.setting.startswith("actions.") and isinstance(new, str):
        title = title_of(base.catalogue.actions, key.setting.removeprefix("actions."))
        words = _("Take “{rule}” out of the game.") if new == OFF else _("Allow “{rule}” again.")
        return words.format(rule=title)
    if key.setting == "setup.extra_points" and isinstance(new, tuple) and isinstance(old, tuple):
        seats = _seats_played(base, key)
        (points, *others), had = new[:seats], set(old[:seats])
        if points and set(others) == {points} and had == {0}:
            words = ngettext(
                "Every player starts with {count} point.",
                "Every player starts with {count} points.",
                points,
            )
            return words.format(count=number(points))
    return None


def _shortened(base: Base, settings: Mapping[str, Value]) -> str | None:
    """For a ladder that only loses its top tiers."""
    pairs = {key: (value_before(base, key), new) for key, new in settings.items()}
    for key, (old, new) in pairs.items():
        if not (isinstance(old, tuple) and isinstance(new, tuple) and old[: len(new)] == new != ()):
            return None
        if key.endswith(".at"):
            name, gone = key.split(".")[-2], old[len(new) :]
    if not any(key.endswith(".at") for key in pairs):
        return None
    words = ngettext(
        "“{group}” loses its tier at {tiers}.", "“{group}” loses its tiers at {tiers}.", len(gone)
    )
    title = title_of(base.catalogue.groups, name)
    return words.format(group=title, tiers=listed(list(map(number, gone))))


def _lever_text(base: Base, settings: Mapping[str, Value]) -> str:
    keys = {parse_key(key): value for key, value in settings.items()}
    each = (_special(base, *pair) or _plain(base, *pair) for pair in keys.items())
    said = _shortened(base, settings) or " ".join(each)
    if players := next(iter(keys)).players:
        return _("Only with {players}. {change}").format(players=players_name(players), change=said)
    return said


def changes_text(base: Base, changes: Iterable[tuple[str, Value]]) -> str:
    return " ".join(_lever_text(base, each) for each in by_lever(changes).values())
