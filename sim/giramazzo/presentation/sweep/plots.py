"""A sweep's plots: curves along one setting, and heat maps over two."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from giramazzo.presentation.pages.page import Panels
from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.heat_map import Cell, heat_map
from giramazzo.presentation.plots.line_chart import lines
from giramazzo.presentation.plots.style import Chart, Look, Plot, looks_for
from giramazzo.presentation.sweep import sentences
from giramazzo.presentation.text.effects import is_share, value_text
from giramazzo.presentation.text.names import seat_name
from giramazzo.presentation.text.panel import SCREENED, line_up_looks, line_up_name
from giramazzo.presentation.text.phrases import heading_for
from giramazzo.stats.figure_definitions import SEAT_GAP, Path, typed_name
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.vary import Axis
from giramazzo.studies.sweep.grid import Grid
from giramazzo.studies.sweep.trends import Trend, response_of
from giramazzo.translation import _


def figure_id(grid: Grid, figure: Path) -> str:
    """Also a file's name, so never a policy's own."""
    if figure[0] == "win_by_policy":
        return f"win_by_policy_{grid.figures.index(figure) + 1}"
    return re.sub(r"\W", "_", typed_name(figure))


def _axis_title(axis: Axis) -> str:
    return _("shift of {settings}").format(settings=axis.shown) if axis.is_shift else axis.shown


def _base_place(axis: Axis) -> int | None:
    return next((at for at in range(len(axis.values)) if not axis.changes(at)), None)


def _in_full(grid: Grid, matchup: int, figure: Path) -> NDArray[np.float64]:
    screened = [[grid.is_screened(point, matchup)] for point in range(len(grid.points))]
    return np.where(screened, np.nan, grid.values[:, matchup, grid.kept.index(figure)])


def _heading(grid: Grid, matchup: Matchup) -> str:
    return heading_for(matchup, line_up_name(grid.plan, matchup.name))


def _curves(grid: Grid, players: int, series: dict[Look, tuple[int, Path]]) -> Chart:
    """Each line is a matchup's figure. The plots of one figure share their scale."""
    [axis], figures = grid.axes, [figure for _matchup, figure in series.values()]
    kin = [at for at, path in enumerate(grid.kept) if path in figures]
    # After a screening its values make the lines, since those judged in full would kink them.
    drawn = grid.values if grid.screening is None else grid.screening
    known = np.array([grid.values[:, :, kin], drawn[:, :, kin]])
    known = known[~np.isnan(known)]
    low, high = (known.min(), known.max()) if known.size else (0, 0)
    # Never so close that a change too small to matter fills the plot.
    least = max((each for (_m, path), each in grid.enough.items() if path in figures), default=1)
    pad = max((high - low) * 0.08, 2 * least - (high - low) / 2)
    along: Sequence[int] | Sequence[str] = [each for each in axis.values if isinstance(each, int)]
    base = 0 if axis.is_shift else axis.base[0] if len(set(axis.base)) == 1 else None
    if not axis.is_numeric:
        along, base = [axis.label(at) for at in range(len(axis.values))], _base_place(axis)
    elif not (isinstance(base, int) and int(along[0]) <= base <= int(along[-1])):
        base = None
    return lines(
        along,
        {look: drawn[:, m, grid.kept.index(f)] for look, (m, f) in series.items()},
        _axis_title(axis),
        (max(low - pad, -pad / 4), high + pad),
        share=is_share(figures[0]),
        base=Band(base, base, _("the base")) if isinstance(base, int) else None,
        impossible=[point for point, count in grid.impossible if count == players],
        in_full={}
        if grid.screening is None
        else {k: _in_full(grid, *v) for k, v in series.items()},
    )


def _map(grid: Grid, matchup: int, figure: Path) -> Chart:
    across, down = grid.axes
    players, base = grid.plan.matchups[matchup].players, tuple(map(_base_place, grid.axes))

    # Colours would make much of differences that do not matter.
    plain = response_of(grid, matchup, figure).trend in (Trend.TOO_SMALL, Trend.UNTOUCHED)

    def cell(column: int, row: int) -> Cell:
        point = column * len(down.values) + row
        mean = grid.estimate(point, matchup, figure).mean
        text = "" if mean is None else value_text(figure, mean).removesuffix("%")
        text = SCREENED * grid.is_screened(point, matchup) + text
        value = None if plain else mean
        return Cell(value, text, (point, players) in grid.impossible, (column, row) == base)

    rows, columns = range(len(down.values))[::-1], range(len(across.values))
    cells = [[cell(column, row) for column in columns] for row in rows]
    # Around the base where the grid holds it, so that the colours say more or less than now.
    centre = next((each.value for row in cells for each in row if each.bold), None)
    labels = [down.label(row) for row in rows], [across.label(column) for column in columns]
    titles = _axis_title(across), _axis_title(down)
    scale = sentences.label(grid, figure)
    return heat_map(*labels, cells, titles, scale, centre=centre, share=is_share(figure))


def figure_panels(grid: Grid, figure: Path) -> list[Panels]:
    plan, name = grid.plan, figure_id(grid, figure)
    plots: dict[str, list[Plot]] = {}
    for number, matchup in enumerate(plan.matchups):
        players, place = matchup.players, plan.line_ups.index(matchup.name)
        if (number, figure) not in grid.enough:
            continue
        finding = sentences.response_sentence(
            grid, replace(response_of(grid, number, figure), main_axis=None)
        )
        if len(grid.axes) == 2:
            own = f"{name}_{players}" + f"_{place + 1}" * (place > 0)
            plot = Plot(own, _heading(grid, matchup), finding, _map(grid, number, figure))
            title = line_up_name(plan, matchup.name) * (len(plan.player_counts) > 1)
            plots.setdefault(title, []).append(plot)
        elif len(grid.axes) == 1 and not any(
            p.name == f"{name}_{players}" for p in plots.get("", [])
        ):
            looks, here = line_up_looks(plan), grid.matchups_with(players)
            series = {looks[plan.matchups[m].name]: (m, figure) for m in here}
            chart = _curves(grid, players, series)
            plots.setdefault("", []).append(
                Plot(f"{name}_{players}", _heading(grid, matchup), finding, chart)
            )
            if figure == SEAT_GAP:
                plots.setdefault(_("Wins by seat"), []).append(_seats(grid, number))
    return [Panels(each, title) for title, each in plots.items()]


def _seats(grid: Grid, number: int) -> Plot:
    matchup = grid.plan.matchups[number]
    looks = looks_for(map(seat_name, range(matchup.players))).values()
    series: dict[Look, tuple[int, Path]] = {
        look: (number, ("win_by_seat", seat)) for seat, look in enumerate(looks)
    }
    chart, finding = _curves(grid, matchup.players, series), _("Fair where the lines meet.")
    return Plot(f"win_by_seat_{matchup.players}", _heading(grid, matchup), finding, chart)
