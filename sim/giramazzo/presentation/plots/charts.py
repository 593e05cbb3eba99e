"""Charts with a row for each of a few named things: bars for shares, and dots for amounts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from giramazzo.presentation.plots.chart_parts import (
    FRAME,
    Band,
    add_legend,
    grow,
    label_axes,
    set_scale,
    shade,
)
from giramazzo.presentation.plots.labels import literal, width_of, wrapped
from giramazzo.presentation.plots.style import FAINT, GRID, INK, ROOM, Chart, Look
from giramazzo.presentation.text.ranges import share
from giramazzo.stats.intervals import Estimate
from giramazzo.translation import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARK, _GAP = 0.165, 0.55  # in inches, and in marks
_WIDEST_LABEL = 1.55  # inches
_PAPER = {"facecolor": "white", "edgecolor": "none", "pad": 0.4}


class Mark(NamedTuple):
    look: Look
    estimate: Estimate
    text: str


class ChartRow(NamedTuple):
    """One without marks is a heading."""

    label: str
    marks: Sequence[Mark] = ()


def share_mark(look: Look, found: Estimate) -> Mark:
    return Mark(look, found, _("not known") if found.mean is None else share(found.mean))


def highest(estimates: Iterable[Estimate], least: float = 0.0) -> float:
    """The end of an axis that shows them all."""
    return max([least, *(each.high or 0 for each in estimates)]) or 1.0


def _lay_out(axes: Axes, rows: Sequence[ChartRow], axis: str) -> list[tuple[float, Mark]]:
    """Label the rows from the top down, and give each mark its height."""
    margin = max((width_of(row.label) for row in rows if row.marks), default=0)
    if margin > _WIDEST_LABEL:  # Each label goes above its marks instead.
        split = (each for row in rows for each in (ChartRow(row.label), ChartRow("", row.marks)))
        rows, margin = [each for each in split if any(each)], 0
    top, ticks, placed = 0.0, dict[float, str](), []
    style: dict[str, Any] = {"weight": "bold", "va": "center", "bbox": _PAPER}
    for label, marks in rows:
        lines = [] if marks else wrapped(label, ROOM - margin - 0.15, bold=True)
        for place, line in enumerate(lines):
            axes.text(0.015, top + place + 0.2, line, transform=axes.get_yaxis_transform(), **style)
        if marks:
            ticks[top + (len(marks) - 1) / 2] = literal(label)
        placed += [(top + place, mark) for place, mark in enumerate(marks)]
        top += len(marks or lines) + _GAP
    grow(axes, _MARK * top)
    axes.set_yticks(list(ticks), list(ticks.values()))
    axes.set_ylim(top - _GAP - 0.2, -0.8)
    axes.grid(axis="x")
    label_axes(axes, axis, margin=margin + 0.1)
    return placed


def _in_words(rows: Sequence[ChartRow]) -> str:
    def told(mark: Mark) -> str:
        return " ".join([mark.look.name, mark.text or _("no clear change")])

    return " ".join(
        f"{label}: {', '.join(map(told, marks))}." if marks else f"{label}:"
        for label, marks in rows
    )


def _looks(rows: Sequence[ChartRow]) -> list[Look]:
    return list(dict.fromkeys(mark.look for row in rows for mark in row.marks))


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
    """Shares, each with its interval and its value. Give charts that stand together one `most`.

    Without an `axis` there is no scale either.
    """

    def draw(axes: Axes) -> None:
        from matplotlib.patches import Patch, Rectangle

        for height, (look, (mean, low, high), text) in _lay_out(axes, rows, axis):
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
        ticks = list(axes.get_xticks()) if axis else []
        axes.set_xticks([tick for tick in ticks if 0 <= tick <= min(1, most * 1.15)])
        axes.spines["bottom"].set_visible(bool(axis))
        keys = [(k.name, Patch(**_filling(k))) for k in _looks(rows) if keyed]
        add_legend(axes, keys + shade(axes, band))

    return Chart(draw, FRAME if axis else 0.15, _in_words(rows))


def dots(
    rows: Sequence[ChartRow], axis: str, limits: tuple[float, float], band: Band | None = None
) -> Chart:
    """Amounts or differences, each with its interval and its value."""
    left, right = limits
    room, looks = (right - left) or 1, _looks(rows)

    def draw(axes: Axes) -> None:
        from matplotlib.lines import Line2D

        for height, (look, (mean, low, high), text) in _lay_out(axes, rows, axis):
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
        keys = [(k.name, Line2D([], [], color=k.colour, marker=k.marker, ms=5.5)) for k in looks]
        add_legend(axes, keys + shade(axes, band))

    return Chart(draw, FRAME, _in_words(rows))
