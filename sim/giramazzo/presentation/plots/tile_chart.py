"""A chart of small boxes in labelled rows, each of which says its own value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from giramazzo.presentation.plots.style import BAND, FAINT, INK, Chart, fitting, literal
from giramazzo.stats.intervals import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MORE, LESS = "#0072b2", "#b34a00"
_ACROSS = 5
# In inches, but the gap is a share of a box's width.
_TITLE, _RUNG, _LINE, _HEAD, _GAP = 0.23, 0.47, 0.29, 0.34, 0.07
_ABOVE = 0.19
_LABELS, _LABEL = 2, 14  # in boxes' widths, and in letters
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
    axes.set_axis_off()
    axes.set(xlim=(left - 0.02, right), ylim=(height + 0.01, 0))


def _box(axes: Axes, corner: tuple[float, float], size: tuple[float, float], **style: Any) -> None:
    from matplotlib.patches import Rectangle

    # The canvas has room for it, so neither the limits nor the layout need to measure it.
    axes.add_artist(Rectangle(corner, *size, clip_on=False, in_layout=False, **{"lw": 0, **style}))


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
    axes.text(middle, top + 0.22, literal(rung.text, 10), size=8.5, **_MIDDLE)
    axes.text(middle, top + 0.345, literal(rung.note, 11), size=7.5, **_MIDDLE)


def ladders(rows: Sequence[tuple[str, Sequence[TierMark]]], colour: str) -> Chart:
    """Each box is filled as far as its share goes, and a dark line under it is the interval."""
    heights = [_TITLE + _RUNG * -(-len(rungs) // _ACROSS) for _title, rungs in rows]

    def draw(axes: Axes) -> None:
        _canvas(axes, 0, _ACROSS, sum(heights))
        for number, (title, rungs) in enumerate(rows):
            top = sum(heights[:number]) + _TITLE
            axes.text(0, top - 0.05, literal(title, 50), color=FAINT)
            for place, rung in enumerate(rungs):
                _rung(axes, place % _ACROSS, top + _RUNG * (place // _ACROSS), rung, colour)

    said = (
        f"{title}: " + "; ".join(f"{r.name} {r.text} {r.note}".strip() for r in rungs) + "."
        for title, rungs in rows
    )
    return Chart(draw, sum(heights) + 0.1, " ".join(said))


def tiles(columns: Sequence[str], rows: Sequence[tuple[str, Sequence[Tile]]], key: str) -> Chart:
    """A column's name is broken in two at its last space. `key` is a line under the chart."""
    # If a label is too long for the margin, each goes above its tiles.
    above = _ABOVE * any(fitting(label, _LABEL) < len(label) for label, _tiles in rows)
    left, height = 0 if above else -_LABELS, _HEAD + (_LINE + above) * len(rows) + _TITLE

    def draw(axes: Axes) -> None:
        _canvas(axes, left, len(columns), height)
        for place, column in enumerate(columns):
            lines = "\n".join(literal(line, 9) for line in column.rsplit(" ", 1))
            axes.text(place + 0.5, _HEAD - 0.04, lines, size=7, ha="center", va="bottom")
        for number, (label, own) in enumerate(rows):
            top = _HEAD + (_LINE + above) * number + above
            middle = top + (_LINE - 0.035) / 2
            level, longest = (top - above / 2, 50) if above else (middle, _LABEL)
            axes.text(left, level, literal(label, longest), size=8.5, va="center_baseline")
            for place, (text, _words, colour) in enumerate(own):
                _box(axes, (place + _GAP / 2, top), (1 - _GAP, _LINE - 0.035), fc=colour or BAND)
                style: dict[str, Any] = (
                    {"color": "white", "weight": "bold"} if colour else {"color": FAINT}
                )
                axes.text(place + 0.5, middle, text, size=8, **_MIDDLE | style)
        axes.text(left, height - 0.06, literal(key, 58), size=8, color=FAINT)

    said = (
        f"{label}: " + ", ".join(f"{c} {t.in_words}" for c, t in zip(columns, own, strict=True))
        for label, own in rows
    )
    return Chart(draw, height + 0.1, ". ".join(said) + ".")
