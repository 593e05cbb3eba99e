"""Carrying the uncertainty of a measured pace into an estimate that rests on it.

The pace is the same for every judge and every simulated game. So it is added last, after any
pooling, and like the spread between judges it is a part that more games do not narrow.
"""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import Pooled


class Doubt(NamedTuple):
    """The pace's part of a half-width: a factor's logarithm, or an amount."""

    relative: float = 0.0
    absolute: float = 0.0


class Paced(Pooled):
    """One line-up's is a panel of one."""

    # As it would be if the pace were exact.
    exact: Estimate = Estimate()
    doubt: Doubt = Doubt()


def stretched(exact: Estimate, low: float, high: float, doubt: Doubt | None = None) -> Estimate:
    """To the ends that it has when the pace is allowed for."""
    found = Paced(exact.mean, low, high)
    found.exact, found.doubt, found.judges, found.luck = exact, doubt or Doubt(), (exact,), exact
    if isinstance(exact, Pooled):
        found.judges, found.prior, found.luck = exact.judges, exact.prior, exact.luck
    return found


def _end(mean: float, end: float, way: int, doubt: Doubt) -> float:
    if doubt.relative and mean * end > 0:
        # On a logarithmic scale, since no pace can turn a longer game into a shorter one.
        apart = math.hypot(math.log(end / mean), doubt.relative)
        return mean * math.exp(apart if way * mean > 0 else -apart)
    return mean + way * math.hypot(end - mean, doubt.absolute)


def with_doubt(exact: Estimate, doubt: Doubt) -> Estimate:
    mean, low, high = exact
    if mean is None or low is None or high is None or not any(doubt):
        return exact
    return stretched(exact, _end(mean, low, -1, doubt), _end(mean, high, 1, doubt), doubt)


def at_exact_pace(estimate: Estimate) -> Estimate:
    return estimate.exact if isinstance(estimate, Paced) else estimate


def pooled_first(
    pool: Callable[[Sequence[Estimate]], Estimate], own: Sequence[Estimate]
) -> Estimate:
    """Pool the judges' estimates as if the pace were exact, and then allow for it once."""
    doubts = [each.doubt for each in own if isinstance(each, Paced)] or [Doubt()]
    doubt = Doubt(*map(fmean, zip(*doubts, strict=True)))
    return with_doubt(pool(list(map(at_exact_pace, own))), doubt)
