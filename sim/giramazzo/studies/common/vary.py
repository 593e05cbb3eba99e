"""What `--vary` says: the settings that move, their values, and the rules that result."""

import hashlib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from giramazzo.errors import InputError
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.error_wording import at_place, one_line, shortened, warn
from giramazzo.settings.fields import OFF, field_of
from giramazzo.settings.idle_changes import players_of, unplayed_changes
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import PLAYER_TABLES, Key, Value, item_word, parse_key
from giramazzo.settings.model import MAX_AMOUNT, SEATS
from giramazzo.settings.number_parser import with_two_dots
from giramazzo.settings.rules import has_rule, key_that_counts
from giramazzo.settings.values import (
    check_commas,
    check_limits,
    could_be_thousands,
    parse_value,
    typed_value,
    whole_number,
)
from giramazzo.translation import _, number

VaryGiven = str | Sequence[str] | Mapping[str, Any] | None
# For each axis, the place of its value.
Point = tuple[int, ...]

MOST_AXES, MOST_SWEEP_POINTS = 12, 2_000
_LADDER = r"\[[^][]*\]"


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
            if self.is_numeric and _counts_thousands(self.keys[0]) and could_be_thousands(typed):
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
    return base.replace(changes_at(axes, point))


def settings_digest(scenario: Scenario) -> bytes:
    """The same for rules that differ only in what this number of players never meets."""
    settings, players = scenario.settings.model_dump(exclude={"name"}), scenario.players
    settings["target"] = settings["target"][PLAYER_TABLES[players]]
    for head_start in ("extra_gold", "extra_points"):
        settings["setup"][head_start] = settings["setup"][head_start][:players]
    return hashlib.sha256(repr(settings).encode()).digest()[:16]


def axes_from(given: VaryGiven, base: Rules, counts: Collection[int] = ()) -> list[Axis]:
    """`counts` are the numbers of players to be played, for a warning of what they never meet."""
    axes: list[Axis] = []
    for typed in _texts(given):
        with at_place(f"--vary {one_line(typed)}"):
            axes.append(_axis(typed, base))
            _check_overlap([key for axis in axes for key in axis.keys])
            if len(axes) > MOST_AXES:
                raise InputError(
                    _("At most {most_axes} ranges can vary at once. Leave some out.").format(
                        most_axes=MOST_AXES
                    )
                )
    if not axes:
        raise InputError(
            _(
                "Nothing is varied. Add --vary with a setting and its values: "
                "cards.threes=20..40, cards.threes=20,25,40 or scoring.threes.at+=-2..2"
            )
        )
    if counts:
        for sentence in _idle([key for axis in axes for key in axis.keys], base, counts):
            warn(sentence)
    return axes


def _idle(keys: Sequence[Key], base: Rules, counts: Collection[int]) -> Iterator[str]:
    yield from unplayed_changes(keys, counts)
    for rule in sorted({key.rule for key in keys if key.rule and not has_rule(base, key.rule)}):
        yield _(
            "The base has no {rule}, so every point adds that rule, with only the keys that vary."
        ).format(rule=Key(rule).shown)
    for key in keys:
        for players in sorted(set(counts) & set(players_of(key))):
            own = key_that_counts(base, key, players)
            theirs = Key(key.rule or "", players)
            if key.rule and base[key.rule] != OFF and base[str(theirs)] == OFF and not key.players:
                yield _(
                    "Varying {key} changes nothing with {players} players, who do not have that "
                    "rule."
                ).format(key=key.shown, players=players)
            elif own not in keys and own.whole() not in keys:
                yield _(
                    "Varying {key} changes nothing with {players} players, because {own} "
                    "overrides it. To vary both, write {key},{own} before the = sign."
                ).format(key=key.shown, players=players, own=own.shown)


def _texts(given: Any) -> Iterator[str]:
    if isinstance(given, Mapping):
        yield from (f"{name}={_as_typed(values)}" for name, values in given.items())
        return
    for each in given if isinstance(given, list | tuple) else [] if given is None else [given]:
        if not isinstance(each, str):
            raise InputError(
                _(
                    '{each} cannot be varied. Write "cards.threes=20..40", or '
                    '{{"cards.threes": [20, 25, 40]}}.'
                ).format(each=shortened(each))
            )
        yield each


def _as_typed(values: Any) -> str:
    values = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(values, range) and values:
        return f"{values[0]}..{values[-1]}:{abs(values.step)}"
    if isinstance(values, tuple) and [type(each) for each in values] == [int, int]:
        return "{}..{}".format(*values)  # as in a goal
    if not isinstance(values, list | tuple | range):
        return str(values)
    return ", ".join(  # with a space, a comma marks no thousands
        typed_value(tuple(v)) if isinstance(v, list | tuple) else str(v) for v in values
    )


def _check_overlap(keys: Sequence[Key]) -> None:
    for place, key in enumerate(keys):
        for other in keys[:place]:
            if key == other or key.whole() == other or key == other.whole():
                raise InputError(
                    _("{key} is varied twice. Give all of its values in one --vary.").format(
                        key=key.shown
                    )
                )


def _kind(key: Key) -> str:
    if key.setting == "name":
        raise InputError(_("The name changes no game. Vary a number or a reading instead."))
    if field_of(key.setting).is_text:
        raise InputError(_("A title changes no game. Vary another key of the rule instead."))
    if field_of(key.setting).choices:
        return "word"
    return "list" if key.is_list else "number"


def _axis(typed: str, base: Rules) -> Axis:
    names, _equals, text = (part.strip() for part in typed.partition("="))
    is_shift = names.endswith("+")
    if names.endswith(("-", "*")):
        raise InputError(
            _("A shift is written with +=, also downwards, as in cards.threes+=-5..0.")
        )
    keys = tuple(parse_key(name) for name in names.removesuffix("+").split(","))
    kinds = {_kind(key) for key in keys}
    if is_shift and any(key.setting.startswith("readings.") for key in keys):
        raise InputError(_("A reading is no number, so it cannot be shifted. Write = for +=."))
    if is_shift and "word" in kinds:
        raise InputError(_("A word is no number, so it cannot be shifted. Write = for +=."))
    if len(kinds) > 1 and not is_shift:
        raise InputError(
            _(
                "These settings take different kinds of value. Give each its own --vary, or "
                "shift them together with +=."
            )
        )
    values: Sequence[Value]
    if kinds == {"word"}:
        words = re.split(r",|\.\.", text) if text else field_of(keys[0].setting).choices
        values = [_for_all(keys, word) for word in words]
    elif not text:
        raise InputError(
            _(
                "It has no values. Write them as in cards.threes=20..40, cards.threes=20,25,40 "
                "or scoring.threes.at+=-2..2"
            )
        )
    else:
        values = _numbers(keys[0], text) if is_shift or kinds == {"number"} else _lists(keys, text)
    distinct = values if isinstance(values, range) else list(dict.fromkeys(values))
    return Axis(keys, distinct, is_shift, tuple(_in_base(key, base, is_shift) for key in keys))


def _in_base(key: Key, base: Rules, needed: bool) -> Value | None:
    if key.is_rule and not has_rule(base, key.setting):
        base.replace({str(key): OFF})  # for its refusal
    try:
        value: Value = base[str(key)]
    except InputError:
        if needed:
            raise
        return None
    if needed and key.rule and value == ():  # a list that is left out pays 0 at each tier
        return (0,) * len(base[str(Key(f"{key.rule}.at", key.players))])
    return value


def _for_all(keys: Sequence[Key], typed: str) -> Value:
    first, *others = (parse_value(key, typed) for key in keys)
    if any(other != first for other in others):
        raise InputError(
            _("{typed} does not suit them all. Give each its own --vary.").format(
                typed=shortened(typed)
            )
        )
    return first


def _lists(keys: Sequence[Key], text: str) -> list[Value]:
    if not re.fullmatch(rf"{_LADDER}(\s*,\s*{_LADDER})*", text):
        key, item = keys[0], keys[0]._replace(item=0).shown
        if item_word(key.setting) == "tier":
            raise InputError(
                _(
                    "{key} is a list. Put each list in brackets, as in [1,2,3],[2,3,4]; or vary "
                    "one tier, {item}; or shift all of it, {key}+=-2..2."
                ).format(key=key.shown, item=item)
            )
        raise InputError(
            _(
                "{key} is a list. Put each list in brackets, as in [1,2,3],[2,3,4]; or vary one "
                "seat, {item}; or shift all of it, {key}+=-2..2."
            ).format(key=key.shown, item=item)
        )
    return [_for_all(keys, each) for each in re.findall(_LADDER, text)]


def _counts_thousands(key: Key) -> bool:
    """Nobody means 5,100 cards or laps, so there a comma is in no doubt."""
    if key.rule:
        return (field_of(key.setting).limits or (0, 0))[1] == MAX_AMOUNT
    return not key.setting.startswith(("cards.", "events.", "play."))


def _numbers(key: Key, text: str) -> Sequence[int]:
    def whole(typed: str) -> int:
        return whole_number(key, typed.strip().removeprefix("+"))

    text = with_two_dots(text)
    if ".." not in text:
        check_commas(key, text, strictly=_counts_thousands(key))
        listed = text[1:-1] if re.fullmatch(_LADDER, text) else text
        return _within_reach(key, sorted(map(whole, listed.removesuffix(",").split(","))))
    match = re.fullmatch(r"([^.:,]+)\.\.([^.:,]+)(?::([^.:,]+))?", text)
    if not match:
        raise InputError(
            _("A range has whole numbers at both ends, and may have a step: 20..40 or 20..40:5.")
        )
    low, high = sorted((whole(match[1]), whole(match[2])))
    if whole(match[1]) > low:
        raise InputError(
            _("The range runs backwards. Write {low}..{high} instead.").format(low=low, high=high)
        )
    if (step := whole(match[3] or "1")) < 1:
        raise InputError(
            _("The step must be 1 or more, as in {low}..{high}:2.").format(low=low, high=high)
        )
    return _within_reach(key, range(low, high + 1, step))


def _within_reach(key: Key, rising: Sequence[int]) -> Sequence[int]:
    if max(-rising[0], rising[-1]) > MAX_AMOUNT:
        if key.rule:
            check_limits(key, max(rising[0], rising[-1], key=abs))
        raise InputError(
            _(
                "No setting goes below 0 or above {max_amount}, and a sweep takes at most "
                "{most_sweep_points} points. Give a narrower range."
            ).format(max_amount=number(MAX_AMOUNT), most_sweep_points=number(MOST_SWEEP_POINTS))
        )
    return rising
