"""Figures along one setting: a line with its band for each line-up or seat."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.presentation.plots.chart_parts import (
    FRAME,
    SIDE,
    Band,
    add_legend,
    label_axes,
    label_columns,
    set_scale,
    shade,
)
from giramazzo.presentation.plots.style import FAINT, INK, ROOM, Chart, Look
from giramazzo.translation import _, number, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_MARKERS, _MOST_LABELS = 25, 12


def lines(
    along: Sequence[int] | Sequence[str],
    series: Mapping[Look, NDArray[np.float64]],
    axis: str,
    limits: tuple[float, float],
    *,
    share: bool,
    base: Band | None = None,
    impossible: Sequence[int] = (),
    in_full: Mapping[Look, NDArray[np.float64]] | None = None,
) -> Chart:
    """Each series has a mean, low and high for each value `along`. Words are not joined by lines.

    `impossible` lists places in `along`. `in_full` has better values for some of them, and is NaN
    at the others.
    """
    words = [each for each in along if isinstance(each, str)]
    places = np.arange(len(along)) if words else np.array(along)
    no_game, judged = _("impossible rules"), _("judged in full")

    def draw(axes: "Axes") -> None:
        from matplotlib.ticker import MaxNLocator

        keys: list[tuple[str, Any]] = []
        for order, (look, values) in enumerate(series.items()):
            mean, low, high = values.T
            style: dict[str, Any] = {"color": look.colour, "marker": look.marker, "ms": 3.5}
            if words:
                beside = places + 0.12 * (order - (len(series) - 1) / 2)
                axes.vlines(beside, low, high, color=look.colour, lw=1.4)
                style["ms"] = 5.5
                drawn = axes.plot(beside, mean, ls="", **style)
            else:
                axes.fill_between(places, low, high, color=look.colour, alpha=0.25, lw=0)
                every = 1 + len(places) // _MOST_MARKERS
                drawn = axes.plot(places, mean, ls=look.dashes, lw=1.4, markevery=every, **style)
            keys.append((look.name, drawn[0]))
        for look, values in (in_full or {}).items():
            mean, low, high = values.T
            axes.vlines(places, low, high, color=look.colour, lw=1.4)
            axes.plot(places, mean, look.marker, color=look.colour, ms=6, mec=INK, mew=0.8)
        if in_full:
            keys.append((judged, axes.plot([], [], "o", color="white", ms=6, mec=INK, mew=0.8)[0]))
        if impossible:
            floor: dict[str, Any] = {"transform": axes.get_xaxis_transform(), "color": FAINT}
            crosses = axes.plot(places[[*impossible]], [0.04] * len(impossible), "x", **floor)
            keys.append((no_game, crosses[0]))
        set_scale(axes.yaxis, share=share)
        if words:
            step = 1 + len(words) // _MOST_LABELS
            apart = (ROOM - SIDE) * step / len(words)
            label_columns(axes, range(0, len(words), step), words[::step], apart)
            axes.set_xlim(-0.5, len(words) - 0.5)
        else:
            axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
        axes.set_ylim(limits)
        label_axes(axes, axis)
        axes.grid(axis="y")
        add_legend(axes, keys + shade(axes, base))

    def told(look: Look, means: NDArray[np.float64]) -> str:
        pairs = [(at, mean) for at, mean in zip(along, means, strict=True) if not np.isnan(mean)]
        kept = pairs[:: 1 + len(pairs) // _MOST_LABELS]
        values = (f"{at}: {(percent if share else number)(mean, 1)}" for at, mean in kept)
        return f"{look.name}. {'; '.join(values)}."

    in_words = " ".join(told(look, values[:, 0]) for look, values in series.items())
    return Chart(draw, 1.7 + FRAME, in_words)
