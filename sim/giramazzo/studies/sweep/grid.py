"""A sweep: every point of a grid of rules on the same luck, of which a few figures are kept."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.error_wording import at_place
from giramazzo.stats.figure_definitions import SEAT_GAP, Path
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import ROUNDS, UNFINISHED, enough
from giramazzo.studies.common.figure_names import figure_named
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.settings_in_play import settings_digest
from giramazzo.studies.common.vary import Axis, Point, rules_at
from giramazzo.studies.common.vary_values import MOST_SWEEP_POINTS
from giramazzo.studies.common.verdicts import MOST_UNFINISHED
from giramazzo.studies.panel.line_ups import further_judges, has_panel, panel_of
from giramazzo.studies.panel.pooling import Panel, games_of
from giramazzo.studies.train.judges import JUDGES
from giramazzo.translation import _, number

_MAIN = (ROUNDS, SEAT_GAP, ("margin",), ("lead_changes",), ("comebacks",), ("endings", "supply"))


def figures_from(given: str | Sequence[str] | None, plan: Plan) -> list[Path]:
    """By default the main figures of balance, and the wins of one that plays against others."""
    if given is None or given in ([], ()):
        witness = plan.matchups[0]
        own = [("win_by_policy", witness.scenario.line_up.names[0])] if witness.is_mixed else []
        return [*own, *_MAIN]
    scenarios = [each.scenario for each in plan.matchups]
    with at_place("--figure"):
        typed = given if isinstance(given, list | tuple) else [given]
        return list(dict.fromkeys(figure_named(each, scenarios) for each in typed))


def _estimate(values: NDArray[np.float64]) -> Estimate:
    return Estimate() if math.isnan(values[0]) else Estimate(*values.tolist())


@dataclass
class Grid:
    """Matchups and points are known by their places in `plan.matchups` and `points`."""

    plan: Plan
    axes: Sequence[Axis]
    figures: Sequence[Path]
    points: Sequence[Point] = field(init=False)
    # Those that are shown, and those that explain them.
    kept: Sequence[Path] = field(init=False)
    # By point, matchup and kept figure: mean, low and high.
    values: NDArray[np.float64] = field(init=False)
    # For a matchup that is a panel, whose `values` are pooled: by point, judge and kept figure.
    by_judge: dict[int, NDArray[np.float64]] = field(init=False)
    # The reason, by point and number of players.
    impossible: dict[tuple[int, int], str] = field(default_factory=dict)
    # The least change that matters, by matchup and figure.
    enough: dict[tuple[int, Path], float] = field(default_factory=dict)
    # By point and matchup, the first point whose games are the same.
    same_as: dict[tuple[int, int], int] = field(default_factory=dict)
    # The points and matchups that were screened and no more. The others were judged in full.
    screened: set[tuple[int, int]] = field(default_factory=set)
    # If there was a screening, its `values`, and whether its players learnt each point briefly.
    screening: NDArray[np.float64] | None = None
    learnt_briefly: bool = False
    # The numbers of players whose witness learnt, and the points at which that did not settle.
    learnt: set[int] = field(default_factory=set)
    unsettled: set[tuple[int, int]] = field(default_factory=set)
    # All that were measured.
    games: int = 0

    def __post_init__(self) -> None:
        """Raises InputError if there are too many points, or none that can be played."""
        if (size := math.prod(len(axis.values) for axis in self.axes)) > MOST_SWEEP_POINTS:
            raise InputError(
                _(
                    "This sweep has {points} points, and the limit is {most}. Take larger steps, "
                    "as in 20..40:5, or let `{command}` search these ranges."
                ).format(
                    points=number(size), most=number(MOST_SWEEP_POINTS), command=our_command("tune")
                )
            )
        self.points = list(itertools.product(*(range(len(axis.values)) for axis in self.axes)))
        seats = range(max(self.plan.player_counts) if SEAT_GAP in self.figures else 0)
        explaining = [*(("win_by_seat", seat) for seat in seats), UNFINISHED]
        self.kept = list(dict.fromkeys([*self.figures, *explaining]))
        self.values = np.full((size, len(self.plan.matchups), len(self.kept), 3), np.nan)
        self.by_judge = {
            place: np.full((size, len(JUDGES), len(self.kept), 3), np.nan)
            for place, each in enumerate(self.plan.matchups)
            if self.plan.is_witness(each) and has_panel(each.scenario)
        }
        first: dict[tuple[int, bytes], int] = {}
        for point, matchup, scenario in self.scenarios():
            self.same_as[point, matchup] = first.setdefault(
                (matchup, settings_digest(scenario)), point
            )
        if not first:
            reason = next(iter(self.impossible.values()))
            raise InputError(
                _("--vary: No point of this sweep can be played. At the first: {reason}").format(
                    reason=reason
                )
            )

    def scenarios(self) -> Iterator[tuple[int, int, Scenario]]:
        """Made one at a time, so that none has to be kept."""
        for place, point in enumerate(self.points):
            rules = None
            for column, matchup in enumerate(self.plan.matchups):
                try:
                    rules = rules or rules_at(self.plan.rules, self.axes, point)
                    scenario = replace(matchup.scenario, rules=rules)
                except InputError as error:
                    self.impossible[place, matchup.players] = str(error)
                else:
                    yield place, column, scenario

    def distinct(self, matchup: int) -> list[int]:
        """The points that have to be played."""
        return [at for at in range(len(self.points)) if self.same_as.get((at, matchup)) == at]

    def rules(self, point: int) -> Rules:
        return rules_at(self.plan.rules, self.axes, self.points[point])

    def is_screened(self, point: int, matchup: int) -> bool:
        return (self.same_as.get((point, matchup)), matchup) in self.screened

    def estimate(
        self, point: int, matchup: int, figure: Path, judge: int | None = None
    ) -> Estimate:
        """Of a panel, the pooled one unless a `judge` is given."""
        if judge is not None:
            return self.own(point, matchup, figure)[judge]
        return _estimate(self.values[point, matchup, self.kept.index(figure)])

    def own(self, point: int, matchup: int, figure: Path) -> list[Estimate]:
        """Each judge's, or the one line-up's."""
        if matchup not in self.by_judge:
            return [self.estimate(point, matchup, figure)]
        return list(map(_estimate, self.by_judge[matchup][point, :, self.kept.index(figure)]))

    def one_by_one(self) -> list[tuple[int, int, Matchup]]:
        """The plan's matchups and then the further judges', each with its place and its judge's."""
        further = further_judges(self.plan)
        return [(at, 0, each) for at, each in enumerate(self.plan.matchups)] + [
            (at, judge, each)
            for at in self.by_judge
            for judge, each in enumerate(panel_of(self.plan.matchups[at]))
            if judge in further
        ]

    def keep(self, point: int, matchup: int, measured: Measurement) -> None:
        self.games += games_of(measured)
        for place, figure in enumerate(self.kept):
            if figure in measured.estimates:
                self.values[point, matchup, place] = np.array(measured.estimates[figure], float)
                self.enough.setdefault((matchup, figure), enough(figure, measured))
                if isinstance(measured, Panel):
                    self.by_judge[matchup][point, :, place] = np.array(measured.own(figure), float)

    def fill_in_repeats(self) -> None:
        for (point, matchup), first in self.same_as.items():
            self.values[point, matchup] = self.values[first, matchup]
            if matchup in self.by_judge:
                self.by_judge[matchup][point] = self.by_judge[matchup][first]

    def means(self, matchup: int, figure: Path) -> NDArray[np.float64]:
        return self.values[:, matchup, self.kept.index(figure), 0]

    def cut_short(self, matchup: int) -> NDArray[np.bool_]:
        """By point: whether too many games did not finish, for any of a panel's judges."""
        own = self.by_judge.get(matchup, self.values[:, matchup, None])
        too_many = own[:, :, self.kept.index(UNFINISHED), 0] > MOST_UNFINISHED
        return np.asarray(too_many.any(axis=1))

    def sound_means(self, matchup: int, figure: Path) -> NDArray[np.float64]:
        """NaN where so many games were cut short that the figure depends on the round limit."""
        cut_short = self.cut_short(matchup) & (figure != UNFINISHED)
        return np.where(cut_short, np.nan, self.means(matchup, figure))

    def matchups_with(self, players: int) -> list[int]:
        """The witness first."""
        return [n for n, each in enumerate(self.plan.matchups) if each.players == players]
