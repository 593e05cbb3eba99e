"""The one plot style. A plot is as wide as a phone, and a wider page sets several side by side."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from giramazzo.presentation.plots.labels import SIZE, wrapped
from giramazzo.translation import language, number, percent, speaking

# matplotlib is slow to import, so that waits until something is drawn.
if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

INK, FAINT, GRID, BAND = "#1d2733", "#55606e", "#e3e6ea", "#eceef1"
# In inches: a plot, and what is left of it inside its edges.
WIDTH, ROOM = 3.5, 3.38
_STYLE: dict[Any, Any] = {
    "font.family": "sans-serif",
    # Text stays text in the page. No fallback is wider than the font that it was measured in.
    "font.sans-serif": ["DejaVu Sans", "Arial", "Helvetica"],
    "font.size": SIZE,
    "svg.fonttype": "none",
    "svg.hashsalt": "giramazzo",
    "text.color": INK,
    "axes.labelcolor": FAINT,
    "axes.edgecolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "xtick.color": FAINT,
    "ytick.color": INK,
    "ytick.major.size": 0,
    "grid.color": GRID,
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "legend.handlelength": 1.5,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.2,
    "legend.borderpad": 0,
}


class Look(NamedTuple):
    """How one line-up or policy is drawn everywhere. Colour is never the only difference."""

    name: str
    colour: str
    marker: str
    dashes: Any
    hatch: str


# Okabe and Ito's colours. The first two need no pattern: one is dark and one is light.
_LOOKS = (
    ("#0072b2", "o", "solid", ""),
    ("#e69f00", "s", "solid", ""),
    ("#009e73", "^", (0, (1, 1)), "////"),
    ("#cc79a7", "D", (0, (4, 1, 1, 1)), "\\\\\\\\"),
    ("#56b4e9", "v", (0, (6, 2)), "xxxx"),
    ("#d55e00", "P", (0, (3, 1, 1, 1, 1, 1)), "...."),
)


def first_look(name: str = "") -> Look:
    return Look(name, *_LOOKS[0])


def looks_for(names: Iterable[str]) -> dict[str, Look]:
    distinct = enumerate(dict.fromkeys(names))
    return {name: Look(name, *_LOOKS[place % len(_LOOKS)]) for place, name in distinct}


@contextmanager
def _styled() -> Iterator[None]:
    """Whatever the user's own settings are, and leaving them as they were."""
    import matplotlib.style

    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser has more fonts.
        yield


def tick_text(value: float, _place: int, *, share: bool = False) -> str:
    """With just the decimals that it needs."""
    decimals = len(f"{value * (100 if share else 1):.6f}".rstrip("0").partition(".")[2])
    return (percent if share else number)(value, decimals)


def _keep_language(figure: "Figure") -> None:
    """Ticks are worded anew whenever a figure is shown, which may be long after it was made."""
    from matplotlib.ticker import FuncFormatter, ScalarFormatter

    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        ticks = axis.get_major_formatter()
        if isinstance(ticks, FuncFormatter | ScalarFormatter):
            word: Any = ticks.func if isinstance(ticks, FuncFormatter) else tick_text
            axis.set_major_formatter(speaking(language())(word))


@dataclass(frozen=True)
class Chart:
    draw: Callable[["Axes"], None]
    # In inches. `draw` adds what its labels and its legend turn out to need.
    height: float
    # All that the picture says, for someone who cannot see it.
    in_words: str


@dataclass(frozen=True)
class Plot:
    name: str
    # What is shown, and what it shows.
    heading: str
    finding: str
    chart: Chart

    def _drawn(self, title: list[str]) -> "Figure":
        from giramazzo.presentation.plots.figures import NotebookFigure

        title = [line for x in title if x for line in wrapped(x, ROOM, bold=True, most=20)]
        size = WIDTH, self.chart.height + 0.17 * len(title)
        figure = NotebookFigure(size, layout="constrained")
        self.chart.draw(figure.add_subplot())
        _keep_language(figure)
        if title:
            figure.suptitle("\n".join(title), x=0.01, ha="left", size=SIZE, weight="bold")
        return figure

    def figure(self) -> "Figure":
        """A new figure, with its title, that pyplot knows nothing of."""
        with _styled():
            return self._drawn([self.heading, self.finding])

    def svg(self) -> bytes:
        """Without the title, which a page sets as text. Several pages may show it."""
        return self._svg

    @cached_property
    def _svg(self) -> bytes:
        from giramazzo.presentation.plots.figures import svg_of

        with _styled():
            return svg_of(self._drawn([]))
