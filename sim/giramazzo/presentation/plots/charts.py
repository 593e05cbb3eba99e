"""The kinds of chart: bars and dots for a few named things, and curves for a distribution."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from giramazzo.presentation.plots.chart_parts import Band, add_legend, height_for, set_scale, shade
from giramazzo.presentation.plots.style import (
    FAINT,
    GRID,
    INK,
    Chart,
    Look,
    fitting,
    in_two_lines,
    literal,
)
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.intervals import Estimate
from giramazzo.translation import _, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARK, _GAP = 0.165, 0.55  # in inches, and in marks
_MOST_STEPS = 150
_LABEL, _HEADING, _AXIS = 21, 42, 48  # letters
_PAPER = {"facecolor": "white", "edgecolor": "none", "pad": 0.4}


class Mark(NamedTuple):
    look: Look
    estimate: Estimate
    text: str


class ChartRow(NamedTuple):
    """One without marks is a heading."""

    label: str
    marks: Sequence[Mark] = ()


def headed(rows: Sequence[ChartRow]) -> list[ChartRow]:
    """If a label is too long for the margin, each goes above its marks."""
    if all(fitting(row.label, _LABEL) == len(row.label) for row in rows):
        return list(rows)
    return [each for row in rows for each in (ChartRow(row.label), ChartRow("", row.marks))]


def _lines(row: ChartRow) -> int:
    return len(row.marks or in_two_lines(row.label, _HEADING))


def _placed(axes: Axes, rows: Sequence[ChartRow]) -> Iterator[tuple[float, Mark]]:
    """Label the rows from the top down, and give each mark its height."""
    top, ticks = 0.0, {}
    for row in rows:
        if row.marks:
            ticks[top + (len(row.marks) - 1) / 2] = literal(row.label, _LABEL)
            yield from ((top + place, mark) for place, mark in enumerate(row.marks))
        else:
            across = axes.get_yaxis_transform()
            style: dict[str, Any] = {"weight": "bold", "va": "center", "bbox": _PAPER}
            for place, line in enumerate(in_two_lines(row.label, _HEADING)):
                axes.text(0.015, top + place + 0.2, line, transform=across, **style)
        top += _lines(row) + _GAP
    axes.set_yticks(list(ticks), list(ticks.values()))
    axes.set_ylim(top - _GAP - 0.2, -0.8)
    axes.grid(axis="x")


def _in_words(mark: Mark) -> str:
    return " ".join([mark.look.name, mark.text or _("no clear change")])


def _by_rows(
    rows: Sequence[ChartRow],
    band: Band | None,
    draw: Callable[[Axes, list[Look]], None],
    keyed: bool,
) -> Chart:
    looks = list(dict.fromkeys(mark.look for row in rows for mark in row.marks)) if keyed else []
    body = _MARK * sum(_lines(row) + _GAP for row in rows)
    said = (f"{row.label}: " + ", ".join(map(_in_words, row.marks)) for row in rows)
    words = " ".join(each.strip() if each.endswith(": ") else each + "." for each in said)
    return Chart(lambda axes: draw(axes, looks), height_for(body, looks, band), words)


def _filling(look: Look) -> dict[str, Any]:
    return {"fc": look.colour, "hatch": look.hatch, "ec": "white", "lw": 0}


def bars(
    rows: Sequence[ChartRow],
    axis: str,
    most: float,
    band: Band | None = None,
    *,
    keyed: bool = True,
) -> Chart:
    """Shares, each with its interval and its value. Give charts that stand together one `most`."""

    def draw(axes: Axes, looks: list[Look]) -> None:
        from matplotlib.patches import Patch, Rectangle

        for height, (look, (mean, low, high), text) in _placed(axes, rows):
            if mean and low is not None and high is not None:
                # `barh` takes several times as long, and the limits are set below.
                axes.add_artist(Rectangle((0, height - 0.46), mean, 0.92, **_filling(look)))
                axes.plot(
                    [low, high], [height, height], color=INK, lw=0.8, marker="|", ms=4, mew=0.8
                )
            end = (high if mean and high else 0) + most * 0.025
            if band and end - most * 0.02 < band.high < end + most * 0.16:
                end = band.high + most * 0.025  # clear of the line
            axes.text(end, height, literal(text), va="center_baseline", size=8.5, bbox=_PAPER)
        set_scale(axes.xaxis, share=True)
        axes.set_xlim(0, most * 1.22)
        axes.set_xticks([tick for tick in axes.get_xticks() if 0 <= tick <= min(1, most * 1.15)])
        axes.set_xlabel("\n".join(in_two_lines(axis, _AXIS)))
        keys = [(k.name, Patch(**_filling(k))) for k in looks]
        add_legend(axes, keys + shade(axes, band))

    return _by_rows(rows, band, draw, keyed)


def dots(
    rows: Sequence[ChartRow], axis: str, limits: tuple[float, float], band: Band | None = None
) -> Chart:
    """Amounts or differences, each with its interval and its value."""
    left, right = limits
    room = (right - left) or 1

    def draw(axes: Axes, looks: list[Look]) -> None:
        from matplotlib.lines import Line2D

        for height, (look, (mean, low, high), text) in _placed(axes, rows):
            if mean is None or low is None or high is None:
                axes.text(room * 0.03, height, text, va="center_baseline", size=8.5, color=FAINT)
                continue
            axes.plot([low, high], [height, height], color=look.colour, lw=1.4)
            axes.plot(mean, height, look.marker, color=look.colour, ms=5.5)
            end, side = (min(high, right), 1) if mean >= 0 else (max(low, left), -1)
            style: dict[str, Any] = {"va": "center_baseline", "ha": "left" if side > 0 else "right"}
            axes.text(end + side * room * 0.04, height, text, size=8.5, **style)
        axes.axvline(0, color=FAINT, lw=0.8, zorder=1)
        for middle in axes.get_yticks():
            axes.axhline(middle + (len(looks) + _GAP) / 2, color=GRID, lw=0.6, zorder=1)
        set_scale(axes.xaxis)
        axes.set_xlim(left - room * 0.3 * (left < 0), right + room * 0.3)
        axes.set_xlabel("\n".join(in_two_lines(axis, _AXIS)))
        keys = [(k.name, Line2D([], [], color=k.colour, marker=k.marker, ms=5.5)) for k in looks]
        add_legend(axes, keys + shade(axes, band))

    return _by_rows(rows, band, draw, keyed=True)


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
        from matplotlib.ticker import MaxNLocator

        keys = []
        for order, (look, distribution) in enumerate(distributions.items()):
            mean, low, high = _steps(distribution, edges)
            style: dict[str, Any] = {"color": look.colour, "ls": look.dashes, "lw": 1.5}
            if not order:
                axes.stairs(mean, corners, fill=True, color=look.colour, alpha=0.13, lw=0)
            axes.stairs(high, corners, baseline=low, fill=True, color=look.colour, alpha=0.35, lw=0)
            axes.stairs(mean, corners, **style)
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
        axes.set(xlabel=axes_labels[0], ylabel=axes_labels[1], xlim=corners[[0, -1]], ylim=0)
        keys += shade(axes, band)
        add_legend(axes, keys + ([(tier_key, axes.lines[0])] if lines and axes.lines else []))

    tier_key = _("tier starts")
    words = " ".join(_spread_in_words(look, each) for look, each in distributions.items())
    return Chart(draw, height_for(1.6, list(distributions), band), words)
