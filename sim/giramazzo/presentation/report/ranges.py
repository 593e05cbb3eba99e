"""A figure in a sentence. A panel's is given as its interval, and any other's as its mean."""

from collections.abc import Callable, Iterable

from giramazzo.presentation.text.names import SHARES
from giramazzo.presentation.text.phrases import share, span, tenths
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import Pooled
from giramazzo.translation import number, percent, pgettext

Rounding = Callable[[float], str]


def ends(estimates: Iterable[Estimate]) -> list[float]:
    """The values that a range has to cover. 0 stands for what no game informs."""
    every = (each[1:] if isinstance(each, Pooled) else each[:1] for each in estimates)
    return [value or 0.0 for own in every for value in own]


def ranged(estimates: Iterable[Estimate], text: Rounding = number) -> str:
    return span(ends(estimates), text)


def in_a_hundred(value: float) -> str:
    return number(100 * value)


def rounding_of(figure: str) -> Rounding:
    """The one way in which the page writes a figure, or a change in it, by its name in JSON."""
    if figure in SHARES:
        return share
    # Minutes rest on a pace that is assumed or roughly measured, which supports no decimal.
    return number if figure == "minutes" else tenths


def open_range(estimate: Estimate, text: Rounding) -> str:
    """An interval that may start below 0."""
    low, high = estimate.low or 0.0, estimate.high or 0.0
    signed = percent if text is share else text
    if signed(min(low, 0)) == signed(0):
        return span([max(low, 0), high], text)
    form = pgettext("the first end is negative", "{low} to {high}")
    return form.format(
        low=signed(low), high="+" * (signed(max(high, 0)) != signed(0)) + signed(high)
    )
