"""`sweep`: how does the game respond to this number?"""

from collections.abc import Iterator, Sequence
from typing import Any, Unpack

from giramazzo.api.common.option_declarations import RulesGiven, StudyOptions
from giramazzo.api.common.panel_keys import about_panel
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_request import request_for
from giramazzo.api.common.study_result import StudyResult
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.sweep.answer import answer_blocks
from giramazzo.presentation.sweep.page import sweep_page
from giramazzo.presentation.text.blocks import Block
from giramazzo.stats.figure_definitions import typed_name
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.vary import as_json, settings_at
from giramazzo.studies.common.vary_parser import VaryGiven, axes_from
from giramazzo.studies.sweep.grid import Grid, figures_from
from giramazzo.studies.sweep.playing import play_grid
from giramazzo.studies.sweep.trends import Trend, response_of
from giramazzo.version import __version__

DEFAULT_GAMES = 50_000


def _figures(grid: Grid, point: int, matchup: int, judge: int | None) -> dict[str, Any]:
    """One judge's, or with None the panel's."""
    return {
        typed_name(figure): grid.estimate(point, matchup, figure, judge)._asdict()
        for figure in grid.kept
        if (matchup, figure) in grid.enough
    }


def _point(grid: Grid, point: int, tables: Sequence[tuple[int, int, Matchup]]) -> dict[str, Any]:
    matchups = [
        {
            "players": matchup.players,
            "line_up": matchup.name,
            "policies": matchup.scenario.line_up.names,
            "impossible": grid.impossible.get((point, matchup.players)),
            "figures": _figures(grid, point, number, judge),
        }
        for number, judge, matchup in tables
    ]
    panel = [
        {
            "players": grid.plan.matchups[number].players,
            "screened": grid.is_screened(point, number),
            "settled": (grid.same_as.get((point, number)), number) not in grid.unsettled,
            "figures": _figures(grid, point, number, None),
        }
        for number in grid.by_judge
    ]
    settings = as_json(settings_at(grid.axes, grid.points[point]))
    return {"set": settings, "matchups": matchups, "panel": panel}


def _panel(grid: Grid, number: int) -> dict[str, Any]:
    witness = grid.plan.matchups[number]
    trends = {
        typed_name(figure): response_of(grid, number, figure).trend
        for figure in grid.figures
        if (number, figure) in grid.enough
    }
    settled = all(matchup != number for _point, matchup in grid.unsettled)
    return about_panel(witness, witness.players in grid.learnt, settled) | {
        "moved": [name for name, trend in trends.items() if trend.moves],
        "depends": [name for name, trend in trends.items() if trend is Trend.DEPENDS],
    }


class Sweep(StudyResult):
    """A grid of rules, measured. `tables` has one table for each figure, such as `rounds`."""

    def __init__(self, grid: Grid, command: str | None) -> None:
        summary = {"version": __version__, "rules": grid.plan.rules.to_dict()}
        super().__init__(summary | {"games": grid.games, "seed": grid.plan.seed})
        self._grid, self._command = grid, command

    def to_dict(self) -> dict[str, Any]:
        # Made on request, since it is many times larger than the grid.
        grid, tables = self._grid, self._grid.one_by_one()
        points = [_point(grid, point, tables) for point in range(len(grid.points))]
        panel = [_panel(grid, number) for number in grid.by_judge]
        return super().to_dict() | {"points": points, "panel": panel}

    def _blocks(self) -> Iterator[Block]:
        return answer_blocks(self._grid, saved=self.page is not None)

    def _make_page(self) -> Page:
        return sweep_page(self._grid, self._command)


@public
def sweep(
    rules: RulesGiven = None,
    *,
    vary: VaryGiven = None,
    figure: str | Sequence[str] | None = None,
    **options: Unpack[StudyOptions],
) -> Sweep:
    """Play every combination of the values in `vary` on the same luck.

    `vary` is text such as "cards.threes=20..40:5", a list of such texts, or a dict such as
    {"cards.threes": [20, 25, 40]}. `figure` names the figures to show in place of the main ones.
    """
    request = request_for("sweep", rules, options, default_games=DEFAULT_GAMES)
    plan = request.plan
    grid = Grid(plan, axes_from(vary, plan.rules, plan.player_counts), figures_from(figure, plan))
    with request.holding_folder():
        with request.executor() as executor:
            play_grid(executor, grid)
        own: list[tuple[str, object]] = [("vary", axis) for axis in grid.axes]
        own += [("figure", typed_name(each)) for each in grid.figures if figure]
        return Sweep(grid, request.command_line(own))._saved(request.folder)
