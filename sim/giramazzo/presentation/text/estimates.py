"""An estimate for people, with as many digits as its interval supports."""

import math
from collections.abc import Mapping

from giramazzo.stats.intervals import Estimate
from giramazzo.translation import _, number, pgettext


def _decimals(mean: float, low: float, high: float, ends: tuple[int, ...]) -> int:
    """Down to the first digit of the error, but never so few that rare reads as never."""
    if high <= low:
        return next((places for places in (0, 1) if round(mean, places) == mean), 1)
    places = max(0, -math.floor(math.log10((high - low) / 2)))
    while mean not in ends and round(mean, places) in ends and not low < 0 < high:
        places += 1
    return places


def interval_text(low: str, high: str, form: str = "{low}–{high}") -> str:
    """Every range is joined here, since a dash beside a sign cannot be read."""
    if low.startswith(("-", "+")) or high.startswith(("-", "+")):
        form = pgettext("an end has a sign", "{low} to {high}")
    return form.format(low=low, high=high)


def estimate_parts(
    estimate: Estimate, *, share: bool = False, most_decimals: int = 12
) -> tuple[str, str]:
    """Its value, and its interval unless that would only repeat the value."""
    scale, unit, ends = (100, "%", (0, 100)) if share else (1, "", (0,))
    if not (known := [scale * value for value in estimate if value is not None]):
        return _("not known"), ""
    mean, low, high = known
    places = min(_decimals(mean, low, high, ends), most_decimals)
    shown = [number(value, 0 if value in ends else places) for value in known]
    is_exact = shown[1] == shown[2] and (high <= low or places == most_decimals)
    return shown[0] + unit, "" if is_exact else interval_text(*shown[1:])


def with_interval(value: str, interval: str) -> str:
    return f"{value} ({interval})" if interval else value


def estimate_text(
    estimate: Estimate | Mapping[str, float | None], *, share: bool = False, most_decimals: int = 12
) -> str:
    """Such as "31.2% (30.9–31.5)". A mapping has mean, low and high, as in JSON."""
    if isinstance(estimate, Mapping):
        estimate = Estimate(*(estimate[key] for key in Estimate._fields))
    return with_interval(*estimate_parts(estimate, share=share, most_decimals=most_decimals))


def plain_number(value: float) -> str:
    """A number that the user typed, without trailing zeros."""
    return number(value, next((places for places in range(3) if round(value, places) == value), 3))
