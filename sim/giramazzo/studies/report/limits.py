"""Whether a figure stays on one side of a finding's limit across a panel's whole interval."""

from statistics import fmean

from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import Pooled, reach
from giramazzo.studies.common.verdicts import FEWEST_GAMES, Verdict, is_final, judge

# Judges who each play a few deals of their own differ by luck too. They are taken to play apart
# only if one judge's luck is at most this part of the interval.
_OWN_LUCK = 0.6


def _is_the_players(estimate: Estimate, enough: float) -> bool:
    """Whether more games would leave its interval as it is."""
    if not (isinstance(estimate, Pooled) and is_final(estimate, enough)):
        return False
    return fmean(map(reach, estimate.judges)) <= max(_OWN_LUCK * reach(estimate), enough / 2)


def _spans(estimate: Estimate, limit: float) -> bool:
    return estimate.low is not None and estimate.low < limit <= (estimate.high or 0)


def hangs_on(estimate: Estimate, limit: float, enough: float) -> bool:
    """Its interval lies across the limit, and more games would leave it so. `enough` is the least
    change of the figure that matters."""
    return _spans(estimate, limit) and _is_the_players(estimate, enough)


def throughout(difference: Estimate, enough: float, games: float, comparisons: int = 1) -> Verdict:
    """As `judge`, but a panel's difference must be large, or small, across its interval."""
    is_open = _spans(difference, enough) or _spans(difference, -enough)
    if not (is_open and isinstance(difference, Pooled) and games >= FEWEST_GAMES):
        return judge(difference, enough, games, comparisons)
    return Verdict.DEPENDS if _is_the_players(difference, enough) else Verdict.TOO_CLOSE


def effect_verdict(effect: Estimate, enough: float, games: float, comparisons: int = 1) -> Verdict:
    """For an effect that is quoted with its range: it matters if its direction is sure."""
    verdict = judge(effect, enough, games, comparisons)
    return verdict if verdict is Verdict.MATTERS else throughout(effect, enough, games, comparisons)
