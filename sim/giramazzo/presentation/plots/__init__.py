"""The plot style, and the kinds of chart."""
