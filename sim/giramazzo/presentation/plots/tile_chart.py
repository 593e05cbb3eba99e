"""A chart of small boxes in labelled rows, each of which says its own value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from giramazzo.presentation.plots.chart_parts import grow
from giramazzo.presentation.plots.labels import LINE, literal, width_of, wrapped
from giramazzo.presentation.plots.style import BAND, FAINT, INK, ROOM, Chart
from giramazzo.stats.intervals import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MORE, LESS = "#0072b2", "#b34a00"
_ACROSS = 5
# In inches, but the gap is a share of a box's width.
_RUNG, _ROW, _HEAD, _PAD, _GAP = 0.47, 0.29, 0.34, 0.08, 0.07
_LABELS = 2  # boxes' widths
_MIDDLE: dict[str, Any] = {"va": "center_baseline", "ha": "center", "in_layout": False}


class TierMark(NamedTuple):
    """One tier. One that is not `lit` is drawn as an empty outline."""

    name: str
    share: Estimate
    text: str
    note: str
    lit: bool


class Tile(NamedTuple):
    """`colour` is for one that matters. `in_words` is for someone who cannot see that."""

    text: str
    in_words: str
    colour: str = ""


def _canvas(axes: Axes, left: float, right: float, height: float) -> None:
    grow(axes, height)
    axes.set_axis_off()
    axes.set(xlim=(left - 0.02, right), ylim=(height + 0.01, 0))


def _box(axes: Axes, corner: tuple[float, float], size: tuple[float, float], **style: Any) -> None:
    from matplotlib.patches import Rectangle

    # The canvas has room for it, so neither the limits nor the layout need to measure it.
    axes.add_artist(Rectangle(corner, *size, clip_on=False, in_layout=False, **{"lw": 0, **style}))


def _caption(axes: Axes, left: float, top: float, text: str, size: float, colour: str) -> float:
    """Across the whole chart. Returns its height."""
    lines = wrapped(text, ROOM - 0.05, size)
    for place, line in enumerate(lines, start=1):
        axes.text(left, top + LINE * place, line, size=size, color=colour)
    return LINE * len(lines)


def _rung(axes: Axes, left: float, top: float, rung: TierMark, colour: str) -> None:
    width, height, middle = 1 - _GAP, _RUNG - 0.04, left + (1 - _GAP) / 2
    if rung.lit:
        mean, low, high = (width * (each or 0) for each in rung.share)
        _box(axes, (left, top), (width, height), fc=BAND)
        _box(axes, (left, top), (mean, height), fc=colour, alpha=0.38)
        _box(axes, (left + low, top + height - 0.04), (high - low, 0.04), fc=INK)
    else:
        _box(axes, (left, top), (width, height), fc="none", ec=FAINT, lw=0.7, ls=(0, (3, 2)))
    axes.text(middle, top + 0.085, literal(rung.name), size=8.5, weight="bold", **_MIDDLE)
    axes.text(middle, top + 0.22, rung.text, size=8.5, **_MIDDLE)
    axes.text(middle, top + 0.345, rung.note, size=7.5, **_MIDDLE)


def ladders(rows: Sequence[tuple[str, Sequence[TierMark]]], colour: str) -> Chart:
    """Each box is filled as far as its share goes, and a dark line under it is the interval."""

    def draw(axes: Axes) -> None:
        top = 0.0
        for title, rungs in rows:
            top += _caption(axes, 0, top + 0.03, title, 9, FAINT) + _PAD
            for place, rung in enumerate(rungs):
                _rung(axes, place % _ACROSS, top + _RUNG * (place // _ACROSS), rung, colour)
            top += _RUNG * -(-len(rungs) // _ACROSS)
        _canvas(axes, 0, _ACROSS, top)

    said = (
        f"{title}: " + "; ".join(f"{r.name} {r.text} {r.note}".strip() for r in rungs) + "."
        for title, rungs in rows
    )
    return Chart(draw, 0.1, " ".join(said))


def tiles(columns: Sequence[str], rows: Sequence[tuple[str, Sequence[Tile]]], key: str) -> Chart:
    """A column's name is broken in two at its last space. `key` is a line under the chart."""

    def draw(axes: Axes) -> None:
        # If a label is too long for the margin, each goes above its tiles.
        margin = ROOM * _LABELS / (_LABELS + len(columns))
        above = any(width_of(label, 8.5) > margin for label, _tiles in rows)
        left, top = 0 if above else -_LABELS, _HEAD
        for place, column in enumerate(columns):
            lines = "\n".join(column.rsplit(" ", 1))
            axes.text(place + 0.5, _HEAD - 0.04, lines, size=7, ha="center", va="bottom")
        for label, own in rows:
            if above:
                top += _caption(axes, left, top - 0.02, label, 8.5, INK) + _PAD / 2
            middle = top + (_ROW - 0.035) / 2
            if not above:
                axes.text(left, middle, literal(label), size=8.5, va="center_baseline")
            for place, (text, _words, colour) in enumerate(own):
                _box(axes, (place + _GAP / 2, top), (1 - _GAP, _ROW - 0.035), fc=colour or BAND)
                style: dict[str, Any] = (
                    {"color": "white", "weight": "bold"} if colour else {"color": FAINT}
                )
                axes.text(place + 0.5, middle, text, size=8, **_MIDDLE | style)
            top += _ROW
        top += _caption(axes, left, top + 0.02, key, 8, FAINT) + _PAD
        _canvas(axes, left, len(columns), top)

    said = (
        f"{label}: " + ", ".join(f"{c} {t.in_words}" for c, t in zip(columns, own, strict=True))
        for label, own in rows
    )
    return Chart(draw, 0.1, ". ".join(said) + ".")
