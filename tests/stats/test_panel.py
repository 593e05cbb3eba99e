"""Pooled intervals, on made-up judges whose true spread is known."""

import math
import pickle

import numpy as np
import pytest

from giramazzo.stats import panel
from giramazzo.stats.intervals import Estimate, of_share
from giramazzo.studies.common.verdicts import Verdict, judge

GAMES = 50_000


def around(means, half):
    return [Estimate(mean, mean - half, mean + half) for mean in map(float, means)]


def seats_of(shares):
    """From a row of shares for each judge."""
    return [[of_share(p, p * (1 - p) / GAMES, GAMES, GAMES) for p in seat] for seat in shares.T]


def gap_of(shares):
    gaps = around(shares.max(1) - shares.min(1), 0.007)
    return panel.pool_seat_gap(gaps, seats_of(shares))


@pytest.mark.parametrize("luck", [0.01, 0.3])
def test_it_covers_another_training_19_times_in_20(luck):
    rng, covered = np.random.default_rng(0), 0
    for _ in range(2000):
        # The variances are drawn from the prior.
        usual = 12 * panel.AMOUNT_PRIOR
        spread = usual * math.sqrt(panel.PRIOR_FREEDOM / rng.chisquare(panel.PRIOR_FREEDOM))
        *own, other = rng.normal(12, spread, 5)
        found = panel.pool_figure(around(own + rng.normal(0, luck, 4), 1.96 * luck), False)
        covered += found.low <= other <= found.high
    assert 0.935 < covered / 2000 < (0.965 if luck < 0.1 else 1)


def test_exact_figures_stay_exact_and_shares_stay_shares():
    zeros, rounds = around([0] * 4, 0), around([12, 13, 12, 11], 0.1)
    assert panel.pool_difference(zeros, rounds, rounds, False) == (0, 0, 0)
    assert panel.pool_figure(around([1 / 3] * 4, 0), True) == (1 / 3,) * 3
    assert panel.pool_figure(around([0.01, 0.99, 0.02, 0.9], 0.005), True)[1:] == (0, 1)
    assert panel.pool_figure([*rounds[:3], Estimate()], False) == Estimate()


def test_it_survives_pickling():
    found = panel.pool_figure(around([12, 13, 12, 11], 0.1), False)
    assert pickle.loads(pickle.dumps(found)).judges == found.judges


def test_a_fair_game_is_not_called_unfair_and_an_unfair_one_is():
    rng = np.random.default_rng(1)

    def judges(shares):
        return rng.dirichlet(np.array(shares) * 3000, 4)  # about 0.7 points between trainings

    assert sum(gap_of(judges([0.25] * 4)).low > 0 for _ in range(200)) <= 4
    unfair = [gap_of(judges([0.31, 0.23, 0.23, 0.23])) for _ in range(50)]
    assert all(judge(each, 0.05, GAMES) is Verdict.MATTERS for each in unfair)


def test_judges_who_each_favour_another_seat_depend():
    gap = gap_of(0.22 + 0.12 * np.eye(4))
    assert gap.low == 0
    assert judge(gap, 0.05, GAMES) is Verdict.DEPENDS


@pytest.mark.parametrize(
    ("means", "luck", "verdict"),
    [
        ([1.0, 1.1, 0.9, 1.2], 0.05, Verdict.MATTERS),
        ([0.0, 0.1, 0.0, 1.5], 0.05, Verdict.DEPENDS),
        ([-1.0, 1.0, -1.1, 1.1], 0.05, Verdict.DEPENDS),
        ([0.0, 0.1, -0.1, 0.05], 0.05, Verdict.TOO_SMALL),
        ([0.0, 0.1, 0.0, 1.5], 2.0, Verdict.TOO_CLOSE),
    ],
)
def test_verdicts_whatever_the_number_of_comparisons(means, luck, verdict):
    difference = panel.pool(around(means, luck), 0.2)
    assert {judge(difference, 0.25, GAMES, many) for many in (1, 5000)} == {verdict}


def test_luck_is_still_corrected_for_many_comparisons():
    difference = panel.pool(around([1.0, 1.1, 0.9, 1.2], 0.7), 0.2)
    assert judge(difference, 0.25, GAMES) is Verdict.MATTERS
    assert judge(difference, 0.25, GAMES, 5000) is Verdict.TOO_CLOSE
