"""The values after the = sign of a `--vary`: words, lists, numbers or a range."""

import re
from collections.abc import Sequence

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import shortened
from giramazzo.settings.fields import field_of
from giramazzo.settings.keys import Key, Value, item_word
from giramazzo.settings.model import MAX_AMOUNT
from giramazzo.settings.number_parser import with_two_dots
from giramazzo.settings.values import check_commas, check_limits, parse_value, whole_number
from giramazzo.translation import _, number

MOST_SWEEP_POINTS = 2_000
_LADDER = r"\[[^][]*\]"


def value_for_all(keys: Sequence[Key], typed: str) -> Value:
    first, *others = (parse_value(key, typed) for key in keys)
    if any(other != first for other in others):
        raise InputError(
            _("{typed} does not suit them all. Give each its own --vary.").format(
                typed=shortened(typed)
            )
        )
    return first


def typed_lists(keys: Sequence[Key], text: str) -> list[Value]:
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
    return [value_for_all(keys, each) for each in re.findall(_LADDER, text)]


def counts_thousands(key: Key) -> bool:
    """Nobody means 5,100 cards or laps, so there a comma is in no doubt."""
    if key.rule:
        return (field_of(key.setting).limits or (0, 0))[1] == MAX_AMOUNT
    return not key.setting.startswith(("cards.", "events.", "play."))


def typed_numbers(key: Key, text: str) -> Sequence[int]:
    def whole(typed: str) -> int:
        return whole_number(key, typed.strip().removeprefix("+"))

    text = with_two_dots(text)
    if ".." not in text:
        check_commas(key, text, strictly=counts_thousands(key))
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
