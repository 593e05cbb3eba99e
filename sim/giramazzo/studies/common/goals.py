"""Goals, such as `rounds=8..10`: reading them, and judging a measurement by them."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, NamedTuple

from giramazzo.errors import InputError
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import Catalogue
from giramazzo.settings.error_wording import at_place, one_line, shortened
from giramazzo.settings.keys import PLAYER_TABLES, canonical
from giramazzo.settings.number_parser import GOAL, parse_number, with_two_dots
from giramazzo.stats.figure_definitions import Path, typed_name
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import Pooled
from giramazzo.studies.common.catalogues import catalogue_across
from giramazzo.studies.common.figure_names import figure_named, is_share, paths_of
from giramazzo.studies.common.repeatable import each_of
from giramazzo.studies.common.verdicts import is_cut_short
from giramazzo.translation import _

GoalsGiven = str | Sequence[str] | Mapping[str, Any] | None


class GoalStatus(Enum):
    MET = "met"
    MISSED = "missed"
    TOO_CLOSE = "too_close"
    # On how people play: a panel's interval lies across an end, and more games would leave it so.
    DEPENDS = "depends"


@dataclass(frozen=True)
class Goal:
    # As typed but tidied, with any number of players: `four_players.rounds`.
    name: str
    figure: Path
    # None is an open end.
    low: float | None
    high: float | None
    # The numbers of players that it holds for.
    players: tuple[int, ...]
    is_share: bool
    # It has the title of whatever the figure counts.
    catalogue: Catalogue = field(compare=False, repr=False)

    def __str__(self) -> str:
        """As it can be typed again."""
        low, high = ("" if end is None else f"{end:.12g}" for end in (self.low, self.high))
        return f"{self.name}={low}..{high}"

    @property
    def limits(self) -> tuple[float, float]:
        """The ends that need room. No figure can pass 0, and no share 1, so those are open."""
        if self.high is None or (self.is_share and self.high >= 1):
            return self.low or -math.inf, math.inf
        return self.low or -math.inf, self.high

    def outside(self, value: float) -> float:
        """How far above the range a value is; negative below it, and 0 within."""
        if self.high is not None and value > self.high:
            return value - self.high
        return value - self.low if self.low is not None and value < self.low else 0.0

    def outcome(self, estimate: Estimate) -> GoalStatus:
        """Met if the whole interval is in the range, and missed if none of it is."""
        if estimate.low is None or estimate.high is None:
            return GoalStatus.MISSED
        low, high = self.outside(estimate.low), self.outside(estimate.high)
        if low == high == 0:
            return GoalStatus.MET
        if low > 0 or high < 0:
            return GoalStatus.MISSED
        final = isinstance(estimate, Pooled) and estimate.is_narrowest
        return GoalStatus.DEPENDS if final else GoalStatus.TOO_CLOSE


class Judged(NamedTuple):
    goal: Goal
    estimate: Estimate
    outcome: GoalStatus


def judged(goals: Sequence[Goal], measured: Measurement) -> list[Judged]:
    """The goals that hold for this matchup. One on a tier that these rules lack is missed, and
    so is one that only games cut short could meet. An action, an event or an ending that they
    lack never happens."""
    found = []
    for goal in goals:
        absent = goal.figure[0] == "win_by_policy" and goal.figure not in measured.estimates
        if measured.scenario.players in goal.players and not absent:
            is_count = goal.figure[0] in ("actions", "events", "endings")
            lacking = Estimate(0.0, 0.0, 0.0) if is_count else Estimate()
            estimate = measured.estimates.get(goal.figure, lacking)
            if is_cut_short(measured) and goal.figure[0] != "endings":
                estimate = Estimate()
            found.append(Judged(goal, estimate, goal.outcome(estimate)))
    return found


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
