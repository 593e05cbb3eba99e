"""An estimate for people, with as many digits as its interval supports."""

import math
from collections.abc import Mapping

from giramazzo.translation import _, number


def _decimals(mean: float, low: float, high: float, ends: tuple[int, ...]) -> int:
    """Down to the first digit of the error, but never so few that rare reads as never."""
    if high <= low:
        return next((places for places in (0, 1) if round(mean, places) == mean), 1)
    places = max(0, -math.floor(math.log10((high - low) / 2)))
    while mean not in ends and round(mean, places) in ends and not low < 0 < high:
        places += 1
    return places


def estimate_text(
    estimate: Mapping[str, float | None], *, share: bool = False, most_decimals: int = 12
) -> str:
    """Such as "31.2% (30.9–31.5)". `estimate` has mean, low and high, as in JSON."""
    scale, unit, ends = (100, "%", (0, 100)) if share else (1, "", (0,))
    known = [value for key in ("mean", "low", "high") if (value := estimate[key]) is not None]
    if not known:
        return _("not known")
    mean, low, high = (scale * value for value in known)
    places = min(_decimals(mean, low, high, ends), most_decimals)
    shown = [number(value, 0 if value in ends else places) for value in (mean, low, high)]
    if shown[1] == shown[2] and (high <= low or places == most_decimals):
        return shown[0] + unit
    form = _("{mean} ({low} to {high})") if low < 0 else "{mean} ({low}–{high})"
    return form.format(mean=shown[0] + unit, low=shown[1], high=shown[2])


def plain_number(value: float) -> str:
    """A number that the user typed, without trailing zeros."""
    return number(value, next((places for places in range(3) if round(value, places) == value), 3))
