"""The kinds of chart, as a page's SVG. Releases of matplotlib write that differently."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.text import Text

from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, dots
from giramazzo.presentation.plots.heat_map import Cell, heat_map
from giramazzo.presentation.plots.histogram import curves
from giramazzo.presentation.plots.line_chart import lines
from giramazzo.presentation.plots.style import Look, Plot, _styled, first_look, looks_for
from giramazzo.presentation.plots.tile_chart import MORE, TierMark, Tile, ladders, tiles
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.intervals import Estimate
from giramazzo.translation import speaking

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


def barred(label="row", name="line-up", axis="axis"):
    mark = Mark(looks_for([name])[name], Estimate(0.5, 0.4, 0.6), "50%")
    return bars([ChartRow(label, [mark])], axis, 1)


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


HALF = Estimate(0.5, 0.4, 0.6)


def along(values=(1, 2), name="line-up", axis="axis"):
    return lines(values, {first_look(name): np.array([HALF] * 2)}, axis, (0, 1), share=True)


def mapped(row="row", column="a", titles=("", ""), scale="scale"):
    return heat_map([row, "other"], [column, "b"], [CELLS, CELLS], titles, scale)


def spread(labels):
    return curves({first_look("line-up"): Distribution.of(np.array([0, 3]))}, labels, (0, 3))


# Each place that a text can have in a chart.
PLACES = {
    "legend": lambda text: along(name=text),
    "row": barred,
    "row of dots": lambda x: dots([ChartRow(x, [Mark(first_look("a"), HALF, "1")])], "", (0, 1)),
    "axis beside rows": lambda text: barred("A label of some width", axis=text),
    "axis of lines": lambda text: along(axis=text),
    "value of lines": lambda text: along([text, "b"]),
    "axis of curves": lambda text: spread((text, "up")),
    "side of curves": lambda text: spread(("across", text)),
    "row of a map": mapped,
    "column of a map": lambda text: mapped(column=text),
    "axis of a map": lambda text: mapped("A wide row's name", titles=(text, "down")),
    "side of a map": lambda text: mapped(titles=("across", text)),
    "scale of a map": lambda text: mapped("A wide row's name", scale=text),
    "row of tiles": lambda text: tiles(["a", "b"], [(text, TILES)], "key"),
    "key of tiles": lambda text: tiles(["a", "b"], [("row", TILES)], text),
    "ladder": lambda text: ladders([(text, [TierMark("3+", HALF, "50%", "", True)])], MORE),
}


def drawn_inside(chart, monkeypatch):
    """All the texts of its picture, none of which may cross an edge."""
    texts, draw = [], Text.draw

    def watched(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            edges = text.get_figure().bbox.padded(0.5)
            assert all(edges.contains(*each) for each in text.get_window_extent(renderer).corners())
            texts.append(text.get_text())

    monkeypatch.setattr(Text, "draw", watched)
    Plot("name", "", "", chart).svg()
    return "".join("".join(texts).split())


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "text",
    [
        "il vincitore è definitivamente in testa, e nessuno lo raggiunge più",
        "four_players.new_scoring.leader_tax.points.tier1",
    ],
    ids=["sentence", "key"],
)
def test_a_long_text_is_drawn_whole(place, text, monkeypatch):
    with speaking("it"):
        assert text.replace(" ", "") in drawn_inside(PLACES[place](text), monkeypatch)


@pytest.mark.parametrize("place", PLACES)
def test_an_endless_name_stays_inside_the_picture(place, monkeypatch):
    assert "W…" in drawn_inside(PLACES[place]("W" * 400), monkeypatch)
