"""Small changes to the rules in force, for a finding to try as its remedy."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from giramazzo.settings import READINGS, Rules, changes, rulebook_value
from giramazzo.settings.fields import OFF
from giramazzo.settings.keys import PLAYER_TABLES, parse_key
from giramazzo.settings.rules import key_that_counts
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.printable_values import (
    has_even_steps,
    is_round,
    rounded,
    thresholds_near,
)
from giramazzo.studies.report.remedies import Change

Ladder = tuple[int, ...]

_MOST_UNDONE = 4
_STEPS = (1, 2, 3, 4, 5, 10)


def _changed_keys(rules: Rules) -> list[str]:
    return [key for key in changes(rules) if key != "name"]


def _everywhere(rules: Rules, setting: str, value: object) -> dict[str, object]:
    """Also sets each override for a number of players, which would hide the general value."""
    own = [key for key in _changed_keys(rules) if parse_key(key).setting == setting]
    return dict.fromkeys([setting, *own], value)


def moved(rules: Rules, setting: str, by: int) -> Change:
    """Adds to a number, or to each number of a ladder."""
    now = rules[setting]
    value = [each + by for each in now] if isinstance(now, tuple) else now + by
    return Change(setting, _everywhere(rules, setting, value), {"value": value})


def other_reading(rules: Rules, name: str) -> Change:
    reading, setting = READINGS[name], f"readings.{name}"
    value = reading.other if rules[setting] == reading.default else reading.default
    return Change("other_reading", _everywhere(rules, setting, value))


def adjusted(
    kind: str, matchups: Iterable[Matchup], setting: str, new: Any, **fields: object
) -> Change:
    """Sets the value that these matchups play by: their own override, or else the general one.

    `new` is the value, or a function from the old value to the new.
    """
    settings = {}
    for each in matchups:
        rules, own = each.scenario.rules, f"{PLAYER_TABLES[each.players]}.{setting}"
        key = own if own in changes(rules) else setting
        if parse_key(setting).rule:
            key = str(key_that_counts(rules, parse_key(setting), each.players))
        settings[key] = new(rules[own]) if callable(new) else new
    return Change(kind, settings, fields)


def targets_times(rules: Rules, factors: Mapping[int, float]) -> Change:
    """In round numbers, as a box would print them."""
    targets = {}
    for players, factor in factors.items():
        wanted = rules[f"target.{PLAYER_TABLES[players]}"] * factor
        targets[players] = max(rounded(wanted), 1)
    settings = {f"target.{PLAYER_TABLES[n]}": each for n, each in targets.items()}
    return Change("targets", settings, {"targets": targets})


def _round_down(number: int) -> int:
    return next(each for each in range(number, number - 5, -1) if is_round(each))


def _nearest_printable(now: Sequence[int], ladders: Iterable[Ladder]) -> list[Ladder]:
    """One, or none."""
    fit = (x for x in ladders if x[0] > 0 and has_even_steps(x) and all(map(is_round, x)))
    return sorted(fit, key=lambda x: sum(abs(a - b) for a, b in zip(x, now, strict=True)))[:1]


def ending_by(now: Sequence[int], top: int) -> list[Ladder]:
    """The printable ladder nearest to this one whose last tier is at most `top`, if it is not."""
    if top >= now[-1]:
        return []
    top = max(_round_down(top), len(now))
    near = (each for each in thresholds_near(now, [top]) if each[-1] <= top)
    tight = [tuple(range(end - len(now) + 1, end + 1)) for end in range(len(now), min(top, 15) + 1)]
    return _nearest_printable(now, near) or _nearest_printable(now, tight)


def starting_by(now: Sequence[int], first: int) -> list[Ladder]:
    """The same for the first tier. The last does not rise."""
    starts = _round_down(first), first // 5 * 5
    even = [tuple(x + by * n for n in range(len(now))) for x in starts for by in _STEPS]
    ladders = [*thresholds_near(now, ()), *even]
    return _nearest_printable(now, (x for x in ladders if x[0] <= first and x[-1] <= now[-1]))


def rewards_raised(rules: Rules, group: str, way: int = 1) -> list[Change]:
    """`way` is -1 to lower them."""
    return [
        *(moved(rules, f"scoring.{group}.at", way * by) for by in (-1, -2)),
        *(moved(rules, f"scoring.{group}.points", way * by) for by in (1, 3)),
    ]


def undone(rules: Rules) -> Iterator[Change]:
    """A fault may have come in with one of the designer's own changes, or with a table of them:
    all three targets, or a ladder whose lists cannot be put back one at a time."""
    usual = {key: rulebook_value(parse_key(key).setting) for key in _changed_keys(rules)}
    before = {key: value for key, value in usual.items() if value is not None}
    tables: dict[str, dict[str, object]] = defaultdict(dict)
    for key, value in before.items():
        tables[parse_key(key).setting.partition(".")[0]][key] = value
    for key, value in list(before.items())[:_MOST_UNDONE]:
        yield Change("undo", {key: value})
    for table in [name for name, own in tables.items() if len(own) > 1][:_MOST_UNDONE]:
        yield Change("undo_table", tables[table], {"table": table})


def removed(plan: Plan) -> Iterator[Change]:
    """Each of the designer's own rules in turn."""
    for rule in dict.fromkeys(parse_key(key).rule for key in _changed_keys(plan.rules)):
        if rule and any(
            plan.rules[f"{PLAYER_TABLES[n]}.{rule}"] != OFF for n in plan.player_counts
        ):
            yield Change("remove_rule", {rule: OFF}, {"rule": rule})


def amounts_moved(
    matchups: Sequence[Matchup], rule: str, coin: str, steps: Iterable[int]
) -> Iterator[Change]:
    """What a new action or event pays, in "gold" or in "points"."""
    for by in steps:
        kind = "rule_pays_more" if by > 0 else "rule_pays_less"
        yield adjusted(
            kind, matchups, f"{rule}.{coin}", by.__add__, rule=rule, amount=(coin, abs(by))
        )
