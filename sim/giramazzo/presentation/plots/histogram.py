"""Distributions of whole numbers, as curves in steps."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from giramazzo.presentation.plots.chart_parts import (
    FRAME,
    Band,
    add_legend,
    label_axes,
    set_scale,
    shade,
)
from giramazzo.presentation.plots.style import INK, Chart, Look
from giramazzo.stats.histograms import Distribution
from giramazzo.translation import _, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_STEPS = 150
_HEIGHT = 1.6  # inches


def _steps(distribution: Distribution, edges: range) -> Any:
    """The mean, low and high of each step. A step of several values has no interval."""
    steps = np.zeros((len(edges), 3))
    for value, share in distribution.exactly().items():
        if edges.start <= value < edges.stop:
            steps[(value - edges.start) // edges.step] += share if edges.step == 1 else share[:1]
    return steps.T


def _spread_in_words(look: Look, distribution: Distribution) -> str:
    low, middle, high = (number(distribution.quantile(share)) for share in (0.05, 0.5, 0.95))
    sentence = _("{name}: half of the time {middle} or less; nine times in ten {low} to {high}.")
    if low == high:
        sentence = _("{name}: {middle} at least nine times in ten.")
    return sentence.format(name=look.name, low=low, middle=middle, high=high)


def curves(
    distributions: Mapping[Look, Distribution],
    axes_labels: tuple[str, str],
    limits: tuple[int, int],
    lines: Sequence[int] = (),
    band: Band | None = None,
) -> Chart:
    """A line at 10 stands between 9 and 10, so all that is to its right has reached it."""
    left, right = limits
    edges = range(left, right + 1, -(-(right + 1 - left) // _MOST_STEPS))
    corners = np.array([*edges, edges[-1] + edges.step]) - 0.5

    def draw(axes: Axes) -> None:
        from matplotlib.lines import Line2D
        from matplotlib.patches import StepPatch
        from matplotlib.ticker import MaxNLocator

        keys, top = [], 0.0
        for order, (look, distribution) in enumerate(distributions.items()):
            mean, low, high = _steps(distribution, edges)
            style: dict[str, Any] = {"color": look.colour, "ls": look.dashes, "lw": 1.5}
            pale: dict[str, Any] = {"color": look.colour, "lw": 0}
            # `stairs` takes long to find the limits, which are set below.
            if not order:
                axes.add_artist(StepPatch(mean, corners, alpha=0.13, **pale))
            axes.add_artist(StepPatch(high, corners, baseline=low, alpha=0.35, **pale))
            axes.add_artist(StepPatch(mean, corners, fill=False, **style))
            top = max(top, high.max())
            keys.append((look.name, Line2D([], [], **style)))
        across, labelled = axes.get_xaxis_transform(), -math.inf
        for at in (each for each in lines if left <= each <= right):
            axes.axvline(at - 0.5, color=INK, lw=0.8, ls=(0, (1, 2)))
            if at - labelled >= (right - left) * 0.03 * len(str(at)):
                place: dict[str, Any] = {"transform": across, "ha": "center", "va": "bottom"}
                axes.text(at - 0.5, 1.01, number(at), size=8.5, weight="bold", **place)
                labelled = at
        set_scale(axes.yaxis, share=True)
        set_scale(axes.xaxis)
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
        axes.grid(axis="y")
        axes.set(xlim=corners[[0, -1]], ylim=(0, 1.05 * top or 1))
        label_axes(axes, *axes_labels, _HEIGHT)
        keys += shade(axes, band)
        add_legend(axes, keys + ([(tier_key, axes.lines[0])] if lines and axes.lines else []))

    tier_key = _("tier starts")
    words = " ".join(_spread_in_words(look, each) for look, each in distributions.items())
    return Chart(draw, _HEIGHT + FRAME, words)
