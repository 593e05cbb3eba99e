"""A sweep's answer for a terminal or a notebook."""

from collections.abc import Iterator, Sequence

import numpy as np

from giramazzo.presentation.sweep import sentences
from giramazzo.presentation.text.blocks import Block, Line, TextTable
from giramazzo.presentation.text.effects import is_share, value_text
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.panel import witness_name
from giramazzo.presentation.text.phrases import trust_blocks
from giramazzo.stats.figure_definitions import Path, typed_name
from giramazzo.studies.sweep.grid import Grid
from giramazzo.translation import _, number, percent

_MOST_COLUMNS, _MOST_ROWS, _MOST_REASONS = 6, 50, 3


def thinned(grid: Grid, most: int) -> list[int]:
    """Points spread evenly, with the first and the last."""
    return sorted({round(at) for at in np.linspace(0, len(grid.points) - 1, most)})


def _named(grid: Grid, figure: Path) -> str:
    """With the name that heads its column, which is also the one to type."""
    return f"{sentences.label(grid, figure)} ({typed_name(figure)})"


def _widest(grid: Grid, matchup: int, figure: Path) -> str:
    mean, low, high = grid.values[:, matchup, grid.kept.index(figure)].T
    half = float(np.nan_to_num(np.maximum(high - mean, mean - low)).max())
    return "±" + (percent(half, 1) if is_share(figure) else number(half, 2))


def _table(grid: Grid, players: int, figures: Sequence[Path], points: Sequence[int]) -> TextTable:
    matchup, rows = grid.matchups_with(players)[0], []
    for point in points:
        cells = [value_text(f, grid.estimate(point, matchup, f).mean) for f in figures]
        if (point, players) in grid.impossible:
            cells = [_("impossible"), *[""] * (len(figures) - 1)]
        rows.append([sentences.marked_name(grid, point, matchup), *cells])
    rows.append([_("error"), *(_widest(grid, matchup, figure) for figure in figures)])
    columns = [sentences.varied(grid).replace(",", ", "), *map(typed_name, figures)]
    return TextTable(f"{players_name(players)}, {witness_name(grid.plan)}", "", columns, rows)


def _tables(grid: Grid, saved: bool) -> Iterator[Block]:
    points = thinned(grid, _MOST_ROWS if saved else len(grid.points))
    untouched = sentences.untouched_counts(grid)
    for players in grid.plan.player_counts:
        matchup = grid.matchups_with(players)[0]
        figures = [figure for figure in grid.figures if (matchup, figure) in grid.enough]
        if players not in untouched or untouched == grid.plan.player_counts:
            for start in range(0, len(figures), _MOST_COLUMNS):
                yield _table(grid, players, figures[start : start + _MOST_COLUMNS], points)
    yield Line(_("The error is the widest 95% interval in its column."))
    if len(points) < len(grid.points):
        yield Line(_("These are some of the versions. The CSV files hold them all."))


def answer_blocks(grid: Grid, saved: bool) -> Iterator[Block]:
    """The tables come first, so that the sentences are what stays on the screen."""
    yield Line(_("Sweep of {settings}").format(settings=sentences.varied(grid)), "heading")
    yield Line(sentences.summary(grid))
    yield from _tables(grid, saved)
    if impossible := sentences.impossible_points(grid):
        yield Line(_("Impossible rules"), "subheading")
        shown = impossible[: _MOST_REASONS if saved else None]
        yield from (Line(f"{point}: {reason}") for point, reason in shown)
        if more := len(impossible) - len(shown):
            yield Line(_("The page lists {count} more.").format(count=number(more)))
    yield Line(_("How the game responds"), "subheading")
    still = [figure for figure in grid.figures if sentences.stands_still(grid, figure)]
    for figure in (each for each in grid.figures if each not in still):
        said = sentences.figure_sentences(grid, figure, without=sentences.untouched_counts(grid))
        yield Line(_named(grid, figure))
        yield from (
            Line(each, "detail") for each in said + sentences.dissent_sentences(grid, figure)
        )
    if still:
        names = "; ".join(_named(grid, each) for each in still)
        yield Line(_("No change that matters: {figures}.").format(figures=names))
    yield from trust_blocks(sentences.cautions(grid))
    if not saved:
        yield Line(_("For the plots, and every line-up's figures, add --out FOLDER."))
