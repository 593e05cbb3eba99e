"""What every kind of chart has: a legend, labelled axes, a scale and perhaps a shaded band."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from giramazzo.presentation.plots.labels import LINE, literal, width_of, wrapped
from giramazzo.presentation.plots.style import BAND, INK, ROOM, tick_text
from giramazzo.translation import _, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# In inches: the height of a scale and its label, and the width of a scale at the side.
FRAME, SIDE = 0.55, 0.45
# A row of the legend, a key's picture, and the gap between two keys.
_KEY_ROW, _HANDLE, _KEY_GAP = 0.2, 0.32, 0.15
_SLANT, _LONGEST_SLANTED = math.radians(45), 1.9


class Band(NamedTuple):
    """A stretch of the axis, or with equal ends a line across it."""

    low: float
    high: float
    label: str


def fair_share(players: int) -> Band:
    return Band(1 / players, 1 / players, _("fair: {share}").format(share=percent(1 / players)))


def grow(axes: Axes, inches: float) -> None:
    figure: Any = axes.figure
    figure.set_figheight(figure.get_figheight() + inches)


def add_legend(axes: Axes, keys: Sequence[tuple[str, Any]]) -> None:
    if not keys:
        return
    labels, handles = zip(*keys, strict=True)
    widths = [_HANDLE + width_of(each) + _KEY_GAP for each in labels]
    room = ROOM + _KEY_GAP
    columns = len(keys) if sum(widths) <= room else max(1, int(room / max(widths)))
    legend = axes.figure.legend(handles, ["-"] * len(keys), loc="outside lower left", ncols=columns)
    grow(axes, _KEY_ROW * math.ceil(len(keys) / columns))
    # Set afterwards, since matplotlib leaves out a label that starts with an underscore.
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text("\n".join(lines := wrapped(label, ROOM - _HANDLE)))
        grow(axes, LINE * (len(lines) - 1))


def label_across(axes: Axes, text: str, margin: float) -> str:
    """To stand centred on axes that start `margin` inches from the left edge."""
    lines = wrapped(text, ROOM - margin)
    grow(axes, LINE * (len(lines) - 1))
    return "\n".join(lines)


def label_axes(
    axes: Axes, across: str, up: str = "", height: float = 0, margin: float = SIDE
) -> float:
    """`up` has `height` inches, and its scale takes `margin`. Returns the margin of both."""
    if up:
        axes.set_ylabel("\n".join(lines := wrapped(up, height)))
        margin += LINE * len(lines) + 0.06
    axes.set_xlabel(label_across(axes, across, margin))
    return margin


def label_columns(axes: Axes, places: Sequence[float], labels: Sequence[str], step: float) -> None:
    """They are `step` inches apart, and slanted if they would touch."""
    if max(map(width_of, labels)) < step - 0.06:
        axes.set_xticks(places, list(map(literal, labels)))
        return
    most = max(1, int(step * math.sin(_SLANT) / LINE))
    texts = ["\n".join(wrapped(each, _LONGEST_SLANTED, most=most)) for each in labels]
    axes.set_xticks(
        places, texts, rotation=math.degrees(_SLANT), ha="right", rotation_mode="anchor"
    )
    grow(axes, min(max(map(width_of, labels)), _LONGEST_SLANTED) * math.sin(_SLANT))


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
