"""A matplotlib figure as a picture. Import this late, since matplotlib is slow to load."""

import io
from functools import lru_cache
from typing import Any

from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

_POINTS_TO_AN_INCH = 72
_NO_METADATA = dict.fromkeys(("Date", "Creator", "Format", "Type"))


class NotebookFigure(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows a plain figure only once pyplot has been used."""
        picture = io.BytesIO()
        self.savefig(picture, format="png", dpi=110)
        return picture.getvalue()


@lru_cache(4096)
def _measured(text: str, font: FontProperties, is_math: Any) -> tuple[float, float, float]:
    return text_to_path.get_text_width_height_descent(text, font, is_math)


@lru_cache(4096)
def text_width(text: str, size: float, bold: bool) -> float:
    """In points."""
    return _measured(text, FontProperties(size=size, weight="bold" if bold else None), False)[0]


class _Renderer(RendererSVG):
    """Plots share most of their texts, and matplotlib would measure those again for each."""

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        return _measured(s, prop.copy(), ismath)


class _Canvas(FigureCanvasSVG):
    """A layout engine measures with its canvas's renderer, if the canvas has one."""

    def __init__(self, figure: Figure, renderer: RendererSVG) -> None:
        super().__init__(figure)
        self.get_renderer = lambda: renderer


def svg_of(figure: Figure) -> bytes:
    """What `savefig` writes, in one drawing where that takes two. It uses the figure up."""
    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        if not axis.get_label_text():
            # Or else every tick is measured, at each pass, to find a place for no text.
            axis.set_label_coords(0, 0)
    picture = io.StringIO()
    figure.set_dpi(_POINTS_TO_AN_INCH)
    renderer = _Renderer(*figure.bbox.size, picture, metadata=_NO_METADATA)  # type: ignore[no-untyped-call]
    _Canvas(figure, renderer)
    figure.draw(renderer)
    renderer.finalize()  # type: ignore[no-untyped-call]
    text = picture.getvalue().encode()
    return b" ".join(text[text.index(b"<svg") :].split())
