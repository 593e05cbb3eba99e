"""Goals, such as `rounds=8..10`, and judging a measurement by them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from giramazzo.runner.measure import Measurement
from giramazzo.settings.catalogue import Catalogue
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import Pooled
from giramazzo.studies.common.verdicts import is_cut_short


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


class GoalScore(NamedTuple):
    """One goal in one matchup."""

    goal: Goal
    players: int
    line_up: str
    estimate: Estimate
    outcome: GoalStatus


def scores_of(goals: Sequence[Goal], name: str, measured: Measurement) -> list[GoalScore]:
    players = measured.scenario.players
    return [
        GoalScore(j.goal, players, name, j.estimate, j.outcome) for j in judged(goals, measured)
    ]
