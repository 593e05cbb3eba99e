"""A sweep: every point of a grid of rules on the same luck, of which a few figures are kept."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.error_wording import at_place
from giramazzo.stats.figure_definitions import SEAT_GAP, Path
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import ROUNDS, UNFINISHED, enough
from giramazzo.studies.common.figure_names import figure_named
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.common.vary import MOST_SWEEP_POINTS, Axis, Point, rules_at, settings_digest
from giramazzo.studies.common.verdicts import MOST_UNFINISHED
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
    # The reason, by point and number of players.
    impossible: dict[tuple[int, int], str] = field(default_factory=dict)
    # The least change that matters, by matchup and figure.
    enough: dict[tuple[int, Path], float] = field(default_factory=dict)
    # By point and matchup, the first point whose games are the same.
    same_as: dict[tuple[int, int], int] = field(default_factory=dict)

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

    @property
    def games(self) -> int:
        """All that are played."""
        return self.plan.games * sum(at == first for (at, _), first in self.same_as.items())

    def estimate(self, point: int, matchup: int, figure: Path) -> Estimate:
        found = self.values[point, matchup, self.kept.index(figure)].tolist()
        return Estimate() if math.isnan(found[0]) else Estimate(*found)

    def means(self, matchup: int, figure: Path) -> NDArray[np.float64]:
        return self.values[:, matchup, self.kept.index(figure), 0]

    def sound_means(self, matchup: int, figure: Path) -> NDArray[np.float64]:
        """NaN where so many games were cut short that the figure depends on the round limit."""
        cut_short = (self.means(matchup, UNFINISHED) > MOST_UNFINISHED) & (figure != UNFINISHED)
        return np.where(cut_short, np.nan, self.means(matchup, figure))

    def matchups_with(self, players: int) -> list[int]:
        """The witness first."""
        return [n for n, each in enumerate(self.plan.matchups) if each.players == players]


def play_grid(executor: Executor, grid: Grid) -> None:
    """One seed serves every point, so the points meet the same luck."""
    for point, matchup, scenario in grid.scenarios():
        if (first := grid.same_as[point, matchup]) != point:
            grid.values[point, matchup] = grid.values[first, matchup]
            continue
        [measured] = measure(executor, [scenario], grid.plan.games, grid.plan.seed)
        for place, figure in enumerate(grid.kept):
            if figure in measured.estimates:
                grid.values[point, matchup, place] = np.array(measured.estimates[figure], float)
                grid.enough.setdefault((matchup, figure), enough(figure, measured))
