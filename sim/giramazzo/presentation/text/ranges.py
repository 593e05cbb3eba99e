"""A figure in a sentence: how it is rounded, and the range over which it varies."""

from collections.abc import Callable, Iterable

from giramazzo.presentation.text.estimates import interval_text
from giramazzo.presentation.text.names import SHARES
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import Pooled
from giramazzo.translation import _, number, percent

Rounding = Callable[[float], str]


def share(value: float) -> str:
    """Never rounded to nothing or to everything, which would be another claim."""
    if 0 < value <= 0.005:
        return "<" + percent(0.01)
    return ">" + percent(0.99) if 0.995 <= value < 1 else percent(value)


def tenths(value: float) -> str:
    return number(value, 1)


def span(values: Iterable[float], text: Rounding = number) -> str:
    """As in "8 to 11" or "-1 to +2", or "8" where they all read alike."""
    rising = sorted(values)
    if text is share and percent(rising[0]).startswith("-"):
        text = percent
    low, high = text(rising[0]), text(rising[-1])
    # ">99% to 100%" and "0% to <1%" say no more than one of their ends.
    if low.startswith(">") or high.startswith("<"):
        return low if low.startswith(">") else high
    # The ends of a range only bound what lies between them, so they may be rounded outwards.
    low = percent(0) if low.startswith("<") else low
    high = percent(1) if high.startswith(">") else high
    if low == high:
        return low
    if low.startswith("-") and high[0].isdigit() and high != text(0):
        high = f"+{high}"
    return interval_text(low, high, _("{low} to {high}"))


def ends(estimates: Iterable[Estimate]) -> list[float]:
    """The values that a range has to cover. 0 stands for what no game informs."""
    every = (each[1:] if isinstance(each, Pooled) else each[:1] for each in estimates)
    return [value or 0.0 for own in every for value in own]


def ranged(estimates: Iterable[Estimate], text: Rounding = number) -> str:
    """A panel's figure is given as its interval, and any other's as its mean."""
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
    """The interval, whether or not it is a panel's."""
    return span([estimate.low or 0.0, estimate.high or 0.0], text)
