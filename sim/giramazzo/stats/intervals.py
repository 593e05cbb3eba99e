"""95% score intervals, which keep their coverage near 0 and 1, where the Wald interval fails."""

import math
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

ERROR_RATE = 0.05
# The one-sided 95% lower bounds of a Poisson mean, for 1, 2 and 3 occurrences. Wilson's interval
# is too short there (Brown, Cai and DasGupta, 2001).
_FEW = (0.0513, 0.3554, 0.8177)
# Degrees of freedom at which Student's t is the normal distribution.
_NORMAL = 10**9


class Estimate(NamedTuple):
    """All three are None where no game informs it."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None


@cache
def quantile(freedom: int, comparisons: int = 1) -> float:
    """Student's t for a two-sided interval, with a Bonferroni correction for `comparisons`."""
    level = 1 - ERROR_RATE / 2 / comparisons
    if freedom >= 500:
        z = NormalDist().inv_cdf(level)
        found = z + (z**3 + z) / (4 * freedom)  # Cornish-Fisher: scipy is slow to import
    else:
        from scipy.special import stdtrit

        found = float(stdtrit(max(freedom, 1), level))
    return round(found, 5)  # so that libraries agree to the last digit


def z_score(comparisons: int = 1) -> float:
    """The same for the normal distribution."""
    return quantile(_NORMAL, comparisons)


def of_share(share: float, variance: float, freedom: int, games: float) -> Estimate:
    """The Wilson interval, at the effective sample size n = p (1 - p) / variance."""
    trials = share * (1 - share) / variance if variance else games
    z = quantile(freedom if variance else _NORMAL)
    centre = (share + z * z / (2 * trials)) / (1 + z * z / trials)
    half = z * math.sqrt(share * (1 - share) / trials + (z / (2 * trials)) ** 2)
    low, high = centre - half / (1 + z * z / trials), centre + half / (1 + z * z / trials)
    if 1 <= (seen := round(share * trials)) <= len(_FEW):
        low = min(low, _FEW[seen - 1] / trials)
    if 1 <= (missed := round((1 - share) * trials)) <= len(_FEW):
        high = max(high, 1 - _FEW[missed - 1] / trials)
    return Estimate(share, min(share, max(low, 0.0)), max(share, min(high, 1.0)))


def of_amount(
    mean: float, variance: float, freedom: int, games: float, step: float = 1
) -> Estimate:
    """For what cannot be negative: the score interval of an overdispersed Poisson count.

    It holds each m with (mean - m)² ≤ z² m variance / mean. With many occurrences that is the
    Wald interval, and with few it leans upwards.
    """
    if not variance or not mean:
        # Every game agreed. As in the Wilson interval, z² more might differ, each by a step.
        half = z_score() ** 2 / games * (step if freedom else max(mean, step))
        return Estimate(mean, max(mean - half, 0.0), mean + half)
    z, dispersion = quantile(freedom), variance / mean
    centre = mean + z * z * dispersion / 2
    half = z * math.sqrt(variance + (z * dispersion / 2) ** 2)
    low = centre - half
    if 1 <= (seen := round(mean / dispersion)) <= len(_FEW):
        low = min(low, _FEW[seen - 1] * dispersion)
    return Estimate(mean, min(mean, max(low, 0.0)), centre + half)


def games_for(precision: float) -> int:
    """Enough finished games for any win share to be known within ± `precision`."""
    return math.ceil((z_score() / (2 * precision)) ** 2 + 1 / precision)
