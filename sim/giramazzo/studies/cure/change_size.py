"""How large a change feels to a designer: about 1 for each lever, and more for an unwelcome one."""

import math
from collections.abc import Mapping

from giramazzo.settings import Rules, rulebook_value
from giramazzo.settings.fields import OFF
from giramazzo.settings.keys import Key, Value, item_word, parse_key
from giramazzo.settings.levers import by_lever
from giramazzo.settings.rules import key_that_counts
from giramazzo.studies.cure.versions import Version

Settings = Mapping[str, Value]
# What a change adds to its size. Going back to the rulebook's value is the smallest of all.
_UNDOING, _FOR_ONE_COUNT, _MORE_COMPONENTS, _A_NEW_FEEL, _LOSING_A_RULE = -0.5, 1.0, 1.5, 1.0, 2.5
# For a number that is doubled or halved.
_FAR = 1.2
# For a ladder that loses a tier. It grows with the square, since a bare ladder is another rule.
_FOR_A_TIER = 0.8
# For each further list of a ladder that is rewritten.
_FOR_A_LIST = 1.5
# They change how the game feels, whatever they do to its balance.
_OF_THE_FEEL = ("play.hand_size", "play.laps", "play.pass_every", "play.last_round")
_SWITCHES = tuple(
    f"actions.{each}" for each in ("take_one", "take_two", "take_three", "sell_pair", "sell_hand")
)


def is_component(setting: str) -> bool:
    """Whether more of it means more in the box."""
    is_event = setting.startswith("new_events.") and setting.endswith(".cards")
    return is_event or setting.startswith(("cards.", "tokens.", "events."))


def usual_value(key: str) -> Value | None:
    return rulebook_value(parse_key(key).setting)


def _distance(setting: str, old: Value, new: Value) -> float:
    if isinstance(old, str) or isinstance(new, str):
        return 0.0
    pairs = zip(*((each,) if isinstance(each, int) else each for each in (old, new)), strict=False)
    # A head start is small beside a target.
    least = 16 if item_word(setting) == "seat" else 2
    ratios = (1 + abs(a - b) / (min(abs(a), abs(b)) + least) for a, b in pairs)
    return _FAR * math.log2(max(ratios, default=1))


def _size_of_setting(base: Rules, key: str, new: Value) -> float:
    parsed, old = parse_key(key), base[key]
    setting = parsed.setting
    if new == rulebook_value(setting):
        return _UNDOING
    size = _distance(setting, old, new) + _A_NEW_FEEL * (setting in _OF_THE_FEEL)
    if parsed.players and not key_that_counts(base, Key(setting), parsed.players).players:
        size += _FOR_ONE_COUNT
    if new == OFF and (parsed.is_rule or setting in _SWITCHES):
        size += _LOSING_A_RULE
    if isinstance(new, tuple) and len(new) < len(old):
        size += _FOR_A_TIER * (len(old) - len(new)) ** 2
    return size + _MORE_COMPONENTS * (is_component(setting) and new > old)


def _size_of_lever(base: Rules, settings: Settings) -> float:
    """A ladder counts once, but more of its lists make it a larger change."""
    sizes = [_size_of_setting(base, *each) for each in settings.items()]
    rewritten = [
        key
        for key, new in settings.items()
        if isinstance(new, tuple) and new not in (base[key][: len(new)], usual_value(key))
    ]
    return 1 + max(sizes) + _FOR_A_LIST * max(len(rewritten) - 1, 0)


def change_size(base: Rules, version: Version) -> float:
    return sum(_size_of_lever(base, each) for each in by_lever(version).values())
