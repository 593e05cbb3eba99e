"""Reading goals as they are typed, such as `rounds=8..10`."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from giramazzo.errors import InputError
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.error_wording import at_place, one_line, shortened
from giramazzo.settings.keys import PLAYER_TABLES, canonical
from giramazzo.settings.number_parser import GOAL, parse_number, with_two_dots
from giramazzo.stats.figure_definitions import typed_name
from giramazzo.studies.common.catalogues import catalogue_across
from giramazzo.studies.common.figure_names import figure_named, is_share, paths_of
from giramazzo.studies.common.goals import Goal
from giramazzo.studies.common.repeatable import each_of
from giramazzo.translation import _

GoalsGiven = str | Sequence[str] | Mapping[str, Any] | None


def goals_from(given: GoalsGiven, scenarios: Sequence[Scenario]) -> list[Goal]:
    """`scenarios` are those to be played. As with a setting, a goal for one number of players
    takes the place of the general goal on the same figure."""
    goals: dict[str, Goal] = {}
    for typed in _texts(given):
        with at_place(f"--goal {one_line(typed)}"):
            goal = _goal(typed, scenarios)
            if goals.setdefault(goal.name, goal) != goal:
                raise InputError(
                    _("{name} has two goals. Give it one range, such as 8..10.").format(
                        name=goal.name
                    )
                )

    def without_exceptions(goal: Goal) -> Goal:
        left = (n for n in goal.players if f"{PLAYER_TABLES[n]}.{goal.name}" not in goals)
        return replace(goal, players=tuple(left))

    return [goal for goal in map(without_exceptions, goals.values()) if goal.players]


def _texts(given: Any) -> Iterator[str]:
    if isinstance(given, Mapping):
        for name, ends in given.items():
            if isinstance(ends, list | tuple) and len(ends) == 2:
                open_ends = (None, math.inf, -math.inf)
                ends = "..".join("" if end in open_ends else str(end) for end in ends)
            yield f"{name}={ends}"
        return
    for each in each_of(given):
        if not isinstance(each, str):
            raise InputError(
                _('{each} is not a goal. Write "rounds=8..10", or {{"rounds": (8, 10)}}.').format(
                    each=shortened(each)
                )
            )
        yield each


def not_played(only: int) -> InputError:
    message = _(
        "No games of {only} players are to be played. Add {only} to --players, or "
        "leave this goal out."
    )
    return InputError(message.format(only=only))


def _goal(typed: str, scenarios: Sequence[Scenario]) -> Goal:
    # A policy's name may hold an = of its own.
    name, equals, ends = typed.rpartition("=")
    if not equals or name.rstrip().endswith(("<", ">")):
        raise InputError(
            _(
                "Write a figure, an = sign and a range, such as rounds=8..10, seat_gap=..5% or "
                "endings.supply=0.1.."
            )
        )
    table, _mark, rest = name.partition(".")
    only = next((n for n, each in PLAYER_TABLES.items() if each == canonical(table)), None)
    if only is not None:
        name, scenarios = rest, [each for each in scenarios if each.players == only]
        if not scenarios:
            raise not_played(only)
    figure = figure_named(name, scenarios)
    share = is_share(figure, scenarios)
    players = sorted({each.players for each in scenarios if figure in paths_of(each)})
    prefix = "" if only is None else PLAYER_TABLES[only] + "."
    catalogue, (low, high) = catalogue_across(scenarios), _range(ends, share)
    return Goal(prefix + typed_name(figure), figure, low, high, tuple(players), share, catalogue)


def _range(typed: str, share: bool) -> tuple[float | None, float | None]:
    ends = [end.strip() for end in with_two_dots(typed).split("..")]
    if len(ends) != 2 or not any(ends) or "..." in typed:
        raise InputError(
            _(
                "A goal is a range with two dots in it, and one end may be left open, as in "
                "rounds=8..10, seat_gap=..5% or endings.supply=0.1.."
            )
        )
    # In 20..30%, the one sign serves both ends.
    if ends[1].endswith("%") and re.fullmatch(r"[1-9][\d.,]*", ends[0]):
        ends[0] += "%"
    low, high = (_number(end, share) if end else None for end in ends)
    if low is not None and high is not None and low > high:
        raise InputError(
            _("The range runs backwards. Write {low}..{high} instead.").format(
                low=ends[1], high=ends[0]
            )
        )
    if low == high:
        raise InputError(_("No measurement is that exact. Leave some room between the two ends."))
    return low, high


def _number(typed: str, share: bool) -> float:
    if not (number := parse_number(typed, GOAL)):
        raise InputError(
            _("{typed} is not a number. Write one such as 8, 0.05 or 5%.").format(
                typed=shortened(typed)
            )
        )
    if number.is_ambiguous and not share:
        raise InputError(
            _("{typed} could mean thousands or a fraction. Write it as 1500, or as 1.5.").format(
                typed=shortened(typed)
            )
        )
    if number.suffix and not share:
        raise InputError(_("This figure is no share of anything. Write it without the % sign."))
    value = float(f"{number.real():.12g}") if number.suffix else number.real()
    if value < 0:
        raise InputError(
            _("No figure goes below 0. To leave the lower end open, write as in ..10.")
        )
    if share and value > 1:
        raise InputError(_("This figure is a share, from 0 to 1. Write 5 in 100 as 0.05 or as 5%."))
    return value
