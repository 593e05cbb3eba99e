"""Text keeps its weight in a page's SVG, which releases of matplotlib write differently."""

import re

import pytest

from giramazzo.presentation.plots.heat_map import Cell, heat_map
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.plots.tile_chart import MORE, Tile, tiles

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
