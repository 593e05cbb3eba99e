"""The kinds of chart, as a page's SVG. Releases of matplotlib write that differently."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest

from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, curves
from giramazzo.presentation.plots.heat_map import Cell, heat_map
from giramazzo.presentation.plots.style import Look, Plot, _styled, looks_for
from giramazzo.presentation.plots.tile_chart import MORE, Tile, tiles
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.intervals import Estimate

CELLS = [Cell(1, "heavy", bold=True), Cell(2, "light")]
TILES = [Tile("heavy", "", MORE), Tile("light", "")]


@pytest.mark.parametrize(
    "chart",
    [
        heat_map(["row"], ["a", "b"], [CELLS], ("across", "down"), "scale"),
        tiles(["a", "b"], [("row", TILES)], "key"),
    ],
    ids=["heat_map", "tiles"],
)
def test_only_marked_text_is_bold(chart):
    plot = Plot("name", "Heading", "Finding", chart)
    texts = re.findall(r'<text [^>]*?style="([^"]*)"[^>]*>(\w+)<', plot.svg().decode())
    assert "light" in [text for _style, text in texts]
    bold = [text for style, text in texts if re.search(r"font(-weight)?: (700|bold)\b", style)]
    assert bold == ["heavy"]
    assert all(isinstance(text.get_weight(), str) for text in plot.figure().axes[0].texts)


@pytest.mark.parametrize(
    ("values", "words"),
    [([0] * 99 + [3], "0 at least nine times in ten."), ([0, 3], "nine times in ten 0 to 3.")],
)
def test_the_words_of_a_curve_give_a_range_only_if_there_is_one(values, words):
    drawn = {Look("gold", "", "", "", ""): Distribution.of(np.array(values))}
    assert curves(drawn, ("", ""), (0, 3)).in_words.endswith(words)


def barred(label="row", name="line-up"):
    mark = Mark(looks_for([name])[name], Estimate(0.5, 0.4, 0.6), "50%")
    return bars([ChartRow(label, [mark])], "axis", 1)


@pytest.mark.parametrize(
    "chart",
    [barred(), heat_map(["row"], ["a", "b"], [CELLS], ("", ""), "scale")],
    ids=["bars", "heat_map"],
)
def test_a_plot_is_drawn_once_and_as_matplotlib_would_save_it(chart):
    drawn = []
    counted = replace(chart, draw=lambda axes: drawn.append(chart.draw(axes)))
    plot = Plot("name", "", "", counted)
    assert plot.svg() == plot.svg()
    assert len(drawn) == 1
    saved, nothing = io.BytesIO(), dict.fromkeys(("Date", "Creator", "Format", "Type"))
    with _styled():
        plot.figure().savefig(saved, format="svg", metadata=nothing)
    assert b" ".join(saved.getvalue().split()).endswith(plot.svg())
