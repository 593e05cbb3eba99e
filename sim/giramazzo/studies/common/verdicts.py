"""Whether a difference is worth reporting: it must be real and large enough to care about."""

import math
from enum import Enum

from giramazzo.runner.measure import Measurement
from giramazzo.stats.intervals import Estimate, quantile
from giramazzo.stats.panel import Pooled, most_of, reach

# With fewer games, all of them may agree by chance, and an interval then says too little.
FEWEST_GAMES = 100
# A figure of something that came up in fewer games than this is noise, and is not shown.
FEWEST_SIGHTINGS = 20
# Where more of the games than this reach the round limit, the rest are no fair sample of the game,
# and every average depends on the limit.
MOST_UNFINISHED = 0.1
# Luck that is this part of the least change that matters is not worth more games.
_NEGLIGIBLE = 0.2


class Verdict(Enum):
    MATTERS = "matters"
    TOO_SMALL = "too_small"
    # More games would tell.
    TOO_CLOSE = "too_close"
    # On how people play: it matters to some judges, or on average, but not across the interval.
    DEPENDS = "depends"


def is_final(estimate: Estimate, enough: float) -> bool:
    """Whether a panel has played all the games that are of use for this figure."""
    if not isinstance(estimate, Pooled):
        return False
    return estimate.is_narrowest or reach(estimate.luck) <= _NEGLIGIBLE * enough


def _widened(estimate: Estimate, wider: float) -> tuple[float, float]:
    """Its ends, with the part that is the luck of the sample so many times wider."""
    luck = estimate.luck if isinstance(estimate, Pooled) else estimate
    mean, low, high = (each or 0.0 for each in estimate)
    more = math.sqrt(wider**2 - 1)
    below = math.hypot(mean - low, more * (mean - (luck.low or 0.0)))
    above = math.hypot(high - mean, more * ((luck.high or 0.0) - mean))
    return mean - below, mean + above


def judge(
    difference: Estimate, enough: float, games: float, comparisons: int = 1, final: bool = False
) -> Verdict:
    """A test of significance and of equivalence, with Bonferroni's correction for `comparisons`.

    `enough` is the smallest effect of interest. The spread between a panel's judges needs no
    correction: an interval for one more judge is √5 times that of the mean of four, so it leaves
    out a true 0 about once in a thousand times. A final interval is therefore read as it is shown.
    Give `final` for one that was worked out from final ones, since no more games will come.
    """
    mean, low, high = difference
    if mean is None or low is None or high is None or games < FEWEST_GAMES:
        return Verdict.TOO_CLOSE
    if not (final := final or is_final(difference, enough)):
        low, high = _widened(difference, quantile(int(games), comparisons) / quantile(int(games)))
    if abs(mean) >= enough and (low > 0 or high < 0):
        return Verdict.MATTERS
    if -enough < low and high < enough:
        return Verdict.TOO_SMALL
    if not final or not isinstance(difference, Pooled):
        return Verdict.TOO_CLOSE
    own = {judge(each, enough, games, comparisons) for each in difference.judges}
    return Verdict.DEPENDS if abs(mean) >= enough or Verdict.MATTERS in own else Verdict.TOO_SMALL


def _unfinished(measured: Measurement) -> float:
    """Of a panel, the most that any judge left, since a mean would hide one who stalls."""
    return most_of(measured.estimates["endings", "unfinished"])


def finished_games(measured: Measurement) -> int:
    """Only these inform a win share."""
    return round(measured.games * (1 - _unfinished(measured)))


def is_cut_short(measured: Measurement) -> bool:
    return _unfinished(measured) > MOST_UNFINISHED
