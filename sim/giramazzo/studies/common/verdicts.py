"""Whether a difference is worth reporting: it must be real and large enough to care about."""

from enum import Enum

from giramazzo.runner.measure import Measurement
from giramazzo.stats.intervals import Estimate, quantile

# With fewer games, all of them may agree by chance, and an interval then says too little.
FEWEST_GAMES = 100
# Where more of the games than this reach the round limit, the rest are no fair sample of the game,
# and every average depends on the limit.
MOST_UNFINISHED = 0.1


class Verdict(Enum):
    MATTERS = "matters"
    TOO_SMALL = "too_small"
    TOO_CLOSE = "too_close"


def judge(difference: Estimate, enough: float, games: float, comparisons: int = 1) -> Verdict:
    """A test of significance and of equivalence, with Bonferroni's correction for `comparisons`.

    `enough` is the smallest effect of interest.
    """
    mean, low, high = difference
    if mean is None or low is None or high is None or games < FEWEST_GAMES:
        return Verdict.TOO_CLOSE
    wider = quantile(int(games), comparisons) / quantile(int(games))
    low, high = mean - wider * (mean - low), mean + wider * (high - mean)
    if abs(mean) >= enough and (low > 0 or high < 0):
        return Verdict.MATTERS
    return Verdict.TOO_SMALL if -enough < low and high < enough else Verdict.TOO_CLOSE


def finished_games(measured: Measurement) -> int:
    """Only these inform a win share."""
    return round(measured.games * (1 - (measured.estimates["endings", "unfinished"].mean or 0)))


def is_cut_short(measured: Measurement) -> bool:
    return (measured.estimates["endings", "unfinished"].mean or 0) > MOST_UNFINISHED


def fresh_seed(seed: int) -> int:
    """Other luck, for measuring again what was picked as the best of many."""
    return seed ^ 2**63
