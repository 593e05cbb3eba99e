"""A figure in a sentence. A panel's is given as its interval, and any other's as its mean."""

from collections.abc import Callable, Iterable
from functools import partial

from giramazzo.presentation.text.phrases import span
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import Pooled
from giramazzo.translation import number, percent, pgettext


def ends(estimates: Iterable[Estimate]) -> list[float]:
    """The values that a range has to cover. 0 stands for what no game informs."""
    every = (each[1:] if isinstance(each, Pooled) else each[:1] for each in estimates)
    return [value or 0.0 for own in every for value in own]


def ranged(estimates: Iterable[Estimate], text: Callable[[float], str] = number) -> str:
    return span(ends(estimates), text)


def in_a_hundred(value: float) -> str:
    return number(100 * value)


def open_range(estimate: Estimate, is_share: bool) -> str:
    """An interval across a limit, with the digits that it takes to see that."""
    low, high = estimate.low or 0.0, estimate.high or 0.0
    text = partial(number, decimals=1 if high - low >= 1 else 2)
    if is_share:
        text = partial(percent, decimals=0 if high - low >= 0.1 else 1)
    if low < 0:
        signed = pgettext("the first end is negative", "{low} to {high}")
        return signed.format(low=text(low), high="+" * (high > 0) + text(high))
    return span([low, high], text)
