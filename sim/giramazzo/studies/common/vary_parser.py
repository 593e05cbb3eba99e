"""Reading `--vary` as it is typed, with its refusals and warnings."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from giramazzo.errors import InputError
from giramazzo.settings import Rules
from giramazzo.settings.error_wording import at_place, one_line, shortened, suggestion, warn
from giramazzo.settings.fields import OFF, field_of
from giramazzo.settings.idle_changes import players_of, unplayed_changes
from giramazzo.settings.keys import Key, Value, parse_key
from giramazzo.settings.new_rules import near_rule
from giramazzo.settings.rules import has_rule, key_that_counts, new_rules_of
from giramazzo.settings.values import typed_value
from giramazzo.studies.common.repeatable import each_of
from giramazzo.studies.common.vary import Axis
from giramazzo.studies.common.vary_values import typed_lists, typed_numbers, value_for_all
from giramazzo.translation import _

VaryGiven = str | Sequence[str] | Mapping[str, Any] | None
MOST_AXES = 12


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
        near = near_rule(rule, (each.rule for each in new_rules_of(base)))
        yield _(
            "The base has no {rule}, so every point adds that rule, with only the keys that vary."
        ).format(rule=Key(rule).shown) + suggestion([Key(near).shown] if near else [])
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
    for each in each_of(given):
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
        values = [value_for_all(keys, word) for word in words]
    elif not text:
        raise InputError(
            _(
                "It has no values. Write them as in cards.threes=20..40, cards.threes=20,25,40 "
                "or scoring.threes.at+=-2..2"
            )
        )
    else:
        values = (
            typed_numbers(keys[0], text)
            if is_shift or kinds == {"number"}
            else typed_lists(keys, text)
        )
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
