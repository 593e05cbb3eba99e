"""Plots as HTML for a notebook's cell, side by side, with no style that would leak out."""

import base64
from collections.abc import Iterable
from html import escape

from giramazzo.presentation.plots.style import Plot


def _panel(plot: Plot) -> str:
    source = "data:image/svg+xml;base64," + base64.b64encode(plot.svg()).decode()
    return (
        f'<div style="width:300px"><p><b>{escape(plot.heading)}</b><br/>{escape(plot.finding)}</p>'
        # White, since the ink is dark and a notebook's theme may be too.
        f'<img style="width:100%;background:white" alt="{escape(plot.chart.in_words)}" '
        f'src="{source}"/></div>'
    )


def plots_html(plots: Iterable[Plot]) -> str:
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="display:flex;flex-wrap:wrap;gap:1em">'
        f"{''.join(map(_panel, plots))}</div>"
    )
