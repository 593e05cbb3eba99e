"""A grid of values, coloured around a centre such as par. Each cell also says its value."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from giramazzo.presentation.plots.chart_parts import (
    add_legend,
    grow,
    label_across,
    label_axes,
    label_columns,
)
from giramazzo.presentation.plots.labels import LINE, SIZE, literal, width_of, wrapped
from giramazzo.presentation.plots.style import FAINT, INK, ROOM, Chart, tick_text
from giramazzo.translation import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BELOW, _MIDDLE, _ABOVE = "#d55e00", "#f7f7f5", "#0072b2"
_HATCHED: dict[str, Any] = {"facecolor": "white", "edgecolor": FAINT, "hatch": "////", "lw": 0}
_ROW, _LOWEST, _TALLEST, _FRAME, _WIDEST_LABEL = 0.27, 0.9, 3.6, 1.05, 1.35  # inches
_SMALLEST_TEXT, _MOST_LABELS = 6, 20


class Cell(NamedTuple):
    """One without a value stays blank, or is hatched if it is `impossible`."""

    value: float | None = None
    text: str = ""
    impossible: bool = False
    bold: bool = False


def _colouring(values: Sequence[float], centre: float | None) -> dict[str, Any]:
    """Equal distances from the centre are equally strong, on a bar that ends with the values."""
    from matplotlib.colors import LinearSegmentedColormap, Normalize

    low, high = min(values, default=0.0), max(values, default=0.0)
    if centre is None:
        centre = low
    low, high = min(low, centre), max(high, centre)
    if low == high:
        low, high = low - 1, high + 1
    reach, middle = max(centre - low, high - centre), (centre - low) / (high - low)
    full = LinearSegmentedColormap.from_list("", [_BELOW, _MIDDLE, _ABOVE], N=255)
    ends = [full(0.5 + (value - centre) / reach / 2) for value in (low, centre, high)]
    stops = dict(zip((0.0, middle, 1.0), ends, strict=True))
    return {
        "cmap": LinearSegmentedColormap.from_list("", list(stops.items()), N=64),
        "norm": Normalize(low, high),
    }


def _thinned(labels: Sequence[str]) -> tuple[list[float], Sequence[str]]:
    step = math.ceil(len(labels) / _MOST_LABELS)
    return [at + 0.5 for at in range(0, len(labels), step)], labels[::step]


def _label(
    axes: "Axes", rows: Sequence[str], columns: Sequence[str], titles: tuple[str, str]
) -> tuple[float, float]:
    """Returns the inches that are taken at the left, and those of the grid's height."""
    places, labels = _thinned(rows)
    stacks = [wrapped(each, _WIDEST_LABEL) for each in labels]
    axes.set_yticks(places, list(map("\n".join, stacks)))
    needed = LINE * max(map(len, stacks)) * len(stacks)
    grow(axes, height := max(min(_ROW * len(rows), _TALLEST), _LOWEST, needed))
    margin = min(max(map(width_of, labels)), _WIDEST_LABEL) + 0.1
    margin = label_axes(axes, *titles, height + 0.5, margin)
    places, labels = _thinned(columns)
    label_columns(axes, places, labels, (ROOM - margin) / len(places))
    axes.tick_params(length=0, labelcolor=INK)
    return margin, height


def heat_map(
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Sequence[Sequence[Cell]],
    axes_labels: tuple[str, str],
    scale: str,
    *,
    centre: float | None = None,
    share: bool = False,
) -> Chart:
    """`cells` goes by row, from the top. `axes_labels` names the columns, then the rows.

    `scale` says what the colours mean. Without a `centre` they go from pale to blue.
    """
    every = [cell for row in cells for cell in row]
    known = [cell.value for cell in every if cell.value is not None]
    any_impossible = any(cell.impossible for cell in every)

    def draw(axes: "Axes") -> None:
        from matplotlib.patches import Patch, Rectangle
        from matplotlib.ticker import FuncFormatter, MaxNLocator

        margin, height = _label(axes, rows, columns, axes_labels)
        widest = width_of(max((cell.text for cell in every), key=len), bold=True) + 0.04
        size = min(8.5, SIZE * (ROOM - margin) / len(columns) / widest, 60 * height / len(rows))
        values = np.array([[cell.value for cell in row] for row in cells], dtype=float)
        mesh = axes.pcolormesh(values, ec="white", lw=0.6, **_colouring(known, centre))
        for down, across in np.ndindex(values.shape):
            cell = cells[down][across]
            if cell.impossible:
                axes.add_patch(Rectangle((across, down), 1, 1, **_HATCHED))
            elif size >= _SMALLEST_TEXT:
                shade: Any = mesh.to_rgba(values[down, across : across + 1])[0]
                dark = cell.value is not None and np.dot(shade[:3], (0.3, 0.59, 0.11)) < 0.47
                style: dict[str, Any] = {"ha": "center", "va": "center_baseline", "size": size}
                style["color"] = "white" if dark else INK
                # By name: matplotlib 3.8 cannot write a weight that is a number to SVG.
                style["weight"] = "bold" if cell.bold else "normal"
                axes.text(across + 0.5, down + 0.5, literal(cell.text), in_layout=False, **style)
        axes.spines["bottom"].set_visible(False)
        axes.set_ylim(len(rows), 0)
        if known:
            bar = axes.figure.colorbar(mesh, location="top", aspect=30, fraction=0.2, pad=0.03)
            bar.set_label(label_across(axes, scale, margin))
            bar.locator = MaxNLocator(4, steps=[1, 2, 2.5, 5, 10])
            bar.formatter = FuncFormatter(partial(tick_text, share=share))
            bar.ax.spines["outline"].set_visible(False)
            if bar.solids is not None:
                bar.solids.set_rasterized(False)
                bar.solids.set_edgecolor("face")
            if centre is not None:
                bar.ax.axvline(centre, color=INK, lw=0.9)
        if any_impossible:
            add_legend(axes, [(impossible, Patch(**_HATCHED))])

    impossible = _("impossible rules")
    said = (
        f"{label}: "
        + ", ".join(
            f"{column} {impossible if cell.impossible else cell.text}"
            for column, cell in zip(columns, row, strict=True)
            if cell.text or cell.impossible
        )
        for label, row in zip(rows, cells, strict=True)
    )
    return Chart(draw, _FRAME, ". ".join(said) + ".")
