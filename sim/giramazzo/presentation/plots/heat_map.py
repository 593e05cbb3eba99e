"""A grid of values, coloured around a centre such as par. Each cell also says its value."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from giramazzo.presentation.plots.style import FAINT, INK, WIDTH, Chart, literal, tick_text
from giramazzo.translation import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BELOW, _MIDDLE, _ABOVE = "#d55e00", "#f7f7f5", "#0072b2"
_HATCHED: dict[str, Any] = {"facecolor": "white", "edgecolor": FAINT, "hatch": "////", "lw": 0}
_LETTER, _ROW, _TALLEST, _FRAME = 0.075, 0.27, 3.6, 1.05  # inches, a letter at 9 points
_LONGEST_LABEL, _SMALLEST_TEXT, _MOST_LABELS = 16, 6, 20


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


def _ticks(labels: Sequence[str]) -> tuple[list[float], list[str]]:
    kept = range(0, len(labels), math.ceil(len(labels) / _MOST_LABELS))
    return [at + 0.5 for at in kept], [literal(labels[at], _LONGEST_LABEL) for at in kept]


def _longest(texts: Sequence[str]) -> int:
    return min(max(map(len, texts), default=1), _LONGEST_LABEL) or 1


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
    cell_width = (WIDTH - 0.4 - _LETTER * _longest(rows)) / len(columns)
    row_height = min(_ROW, _TALLEST / len(rows))
    fitting = 9 * cell_width / (_LETTER * (_longest([cell.text for cell in every]) + 0.8))
    size = min(8.5, fitting, row_height * 60)
    slanted = _LETTER * (_longest(columns) + 1) > cell_width
    any_impossible = any(cell.impossible for cell in every)

    def draw(axes: "Axes") -> None:
        from matplotlib.patches import Patch, Rectangle
        from matplotlib.ticker import FuncFormatter, MaxNLocator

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
        slant: dict[str, Any] = {"rotation": 50, "ha": "right", "rotation_mode": "anchor"}
        axes.set_xticks(*_ticks(columns), color=INK, **(slant if slanted else {}))
        axes.set_yticks(*_ticks(rows))
        axes.tick_params(length=0)
        axes.spines["bottom"].set_visible(False)
        axes.set(xlabel=literal(axes_labels[0], 40), ylabel=literal(axes_labels[1], 40))
        axes.set_ylim(len(rows), 0)
        if known:
            bar = axes.figure.colorbar(mesh, location="top", aspect=30, fraction=0.2, pad=0.03)
            bar.set_label(literal(scale, 40))
            bar.locator = MaxNLocator(4, steps=[1, 2, 2.5, 5, 10])
            bar.formatter = FuncFormatter(partial(tick_text, share=share))
            bar.ax.spines["outline"].set_visible(False)
            if bar.solids is not None:
                bar.solids.set_rasterized(False)
                bar.solids.set_edgecolor("face")
            if centre is not None:
                bar.ax.axvline(centre, color=INK, lw=0.9)
        if any_impossible:
            axes.figure.legend([Patch(**_HATCHED)], [impossible], loc="outside lower left")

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
    below = (_LETTER * _longest(columns) * 0.75 if slanted else 0) + 0.2 * any_impossible
    return Chart(draw, max(row_height * len(rows), 0.9) + _FRAME + below, ". ".join(said) + ".")
