"""What every kind of chart has: a legend, a height, a scale and perhaps a shaded band."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from giramazzo.presentation.plots.style import BAND, INK, Look, literal, tick_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FRAME, _LEGEND_LINE = 0.55, 0.2  # inches


class Band(NamedTuple):
    """A stretch of the axis, or with equal ends a line across it."""

    low: float
    high: float
    label: str


def _legend_shape(labels: Sequence[str]) -> tuple[int, int]:
    """Columns and lines."""
    widths = [min(len(label), 36) + 6 for label in labels]
    columns = len(labels) if sum(widths) <= 48 else max(1, 48 // max(widths))
    return columns, math.ceil(len(labels) / max(columns, 1))


def add_legend(axes: Axes, keys: Sequence[tuple[str, Any]]) -> None:
    if keys:
        columns = _legend_shape([label for label, _handle in keys])[0]
        handles, blanks = [handle for _label, handle in keys], ["-"] * len(keys)
        legend = axes.figure.legend(handles, blanks, loc="outside lower left", ncols=columns)
        # Set afterwards, since matplotlib leaves out a label that starts with an underscore.
        for text, (label, _handle) in zip(legend.get_texts(), keys, strict=True):
            text.set_text(literal(label, 36))


def height_for(body: float, looks: Sequence[Look], band: Band | None) -> float:
    labels = [look.name for look in looks] + ([band.label] if band else [])
    return body + _FRAME + _LEGEND_LINE * _legend_shape(labels)[1]


def shade(axes: Axes, band: Band | None) -> list[tuple[str, Any]]:
    if band is None:
        return []
    if band.low == band.high:
        return [(band.label, axes.axvline(band.low, color=INK, lw=0.9, ls=(0, (3, 2)), zorder=2))]
    return [(band.label, axes.axvspan(band.low, band.high, color=BAND, lw=0, zorder=0))]


def set_scale(axis: Any, *, share: bool = False) -> None:
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(partial(tick_text, share=share)))
