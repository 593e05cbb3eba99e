"""Text keeps its weight in a page's SVG, which releases of matplotlib write differently."""

import re

import numpy as np
import pytest

from giramazzo.presentation.plots.charts import curves
from giramazzo.presentation.plots.heat_map import Cell, heat_map
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.plots.tile_chart import MORE, Tile, tiles
from giramazzo.stats.histograms import Distribution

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
