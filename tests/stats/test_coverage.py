"""Intervals cover the truth about 95 times in 100. The truth is a long run on another seed."""

from collections import defaultdict
from functools import cache
from statistics import fmean

import numpy as np
import pytest
from scipy import stats

from games import measured, scenario_of
from giramazzo.kernel.batch_runner import Muting
from giramazzo.policy import Policy, any_of
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.stats.intervals import games_for, of_amount, of_share

SHORT = {"target": {"two_players": 20, "three_players": 15, "four_players": 12}}
EXPERIMENTS = {
    "greedy": (2, "greedy", [{}]),
    "mixed": (4, "greedy,random", [{"play.max_rounds": 5}]),
    "a large change": (3, "greedy,random", [{}, {"setup.extra_points.seat2": 3, "setup.gold": 4}]),
    "a change that seldom matters": (2, "random", [{}, {"scoring.threes.points.tier2": 7}]),
}
SEEDS = range(1, 81)
# One round in which no card is given and nothing runs out, so the seats are exactly alike: each
# takes 1s or sells hands, and the gold decides.
FAIR = {
    "cards": {"ones": 300, "twos": 0, "threes": 0},
    "setup": {"ones": 40},
    "play": {"laps": 12},
    "readings.gold_bank": "unlimited",
}


@cache
def experiment(name):
    players, policies, changes = EXPERIMENTS[name]
    scenarios = [scenario_of(SHORT | each, players, policies) for each in changes]
    return scenarios, figures(scenarios, 400_000, 0)


def figures(scenarios, games, seed):
    last = measured(scenarios, games, seed)[-1]
    return last.differences or last.estimates


def coverage(name, games, seeds=SEEDS):
    """By figure."""
    (scenarios, truth), covered = experiment(name), defaultdict(list)
    for seed in seeds:
        for path, found in figures(scenarios, games, seed).items():
            if found.mean is not None:
                covered[path].append(found.low <= truth[path].mean <= found.high)
    return {path: fmean(each) for path, each in covered.items()}


@pytest.mark.parametrize(
    ("name", "games"), [*((name, 1000) for name in EXPERIMENTS), ("mixed", 30)]
)
def test_every_figure_of_real_games_is_covered(name, games):
    covered = coverage(name, games)
    # With 80 seeds, chance all but never takes a true 95% this low.
    assert {path: share for path, share in covered.items() if share < 0.82} == {}
    assert fmean(covered.values()) >= 0.94
    # Nor are the intervals too wide, where the games say much.
    common = [share for path, share in covered.items() if path[0].endswith("_by_seat")]
    assert games < 1000 or "seldom" in name or fmean(common) <= 0.975


@pytest.mark.parametrize("games", [10, 50, 1000, 10**6])
def test_shares_near_nothing_a_half_and_all(games):
    def interval(seen):
        share = seen / games
        return of_share(share, share * (1 - share) / (games - 1), games - 1, games)

    near_nothing = np.linspace(0.02, min(20, games / 2), 60) / games
    found = []
    for truth in [*near_nothing, 0.25, 0.5, *(1 - near_nothing)]:
        outcomes = np.arange(*stats.binom.interval(1 - 1e-6, games, truth) + np.array([0, 1]))
        hit = [each.low <= truth <= each.high for each in map(interval, outcomes)]
        found.append(stats.binom.pmf(outcomes, games, truth) @ hit)
    assert min(found) >= 0.92
    assert 0.945 <= fmean(found) <= 0.985


@pytest.mark.parametrize("cluster", [1, 4])
def test_rare_counts(cluster):
    games, outcomes = 10_000, np.arange(120)
    means = cluster * outcomes / games
    intervals = [of_amount(mean, cluster * mean / games, games - 1, games) for mean in means]
    found = []
    # One that has never come up is taken to come singly, so clusters start where that is rare.
    for expected in np.linspace(0.02 if cluster == 1 else 4, 40, 200):
        hit = [each.low <= cluster * expected / games <= each.high for each in intervals]
        found.append(stats.poisson.pmf(outcomes, expected) @ hit)
    assert min(found) >= 0.92
    assert 0.945 <= fmean(found) <= 0.97


@pytest.mark.parametrize("players", [2, 4])
def test_a_fair_game_is_seldom_called_unfair(players):
    assert 0.9 <= fair_gap_coverage(players, range(120)) <= 0.995


def keeps_to_itself(view):
    return any_of(view.legal.take_one | view.legal.sell_hand, view.luck)


def fair_gap_coverage(players, seeds):
    scenario = scenario_of(FAIR, players, Policy(turn=keeps_to_itself))
    return fmean(measured([scenario], 500, seed)[0].estimates[SEAT_GAP].low == 0 for seed in seeds)


def test_a_change_that_changes_nothing_gives_exact_zeros():
    base = scenario_of({}, 3, "greedy,random")
    same = [scenario_of({"tokens.points": 999}, 3, "greedy,random")]
    same += [scenario_of({}, 3, "greedy,random", muting=Muting(("blank",)))]
    for variant in measured([base, *same], 2000)[1:]:
        assert variant.differences.keys() == variant.estimates.keys()
        assert set(variant.differences.values()) == {(0, 0, 0)}


def test_a_figure_that_no_game_changed_is_not_called_certain_if_others_did():
    differences = figures([scenario_of(), scenario_of({"setup.gold": 5})], 1000, 0)
    mean, low, high = differences["endings", "unfinished"]
    assert (mean, low, high) == (0, -high, pytest.approx(2.8 / 1000, rel=0.02))
    assert differences["win_by_policy", "random"] == (0, 0, 0)


def test_games_of_one_length_leave_the_same_doubt_in_every_unit():
    found = figures([scenario_of({"play.max_rounds": 2})], 100, 0)
    doubt = found["rounds",].high - 2
    assert doubt == pytest.approx(0.0384, rel=0.01)
    assert found["turns",].high == pytest.approx(12 * (2 + doubt))
    assert found["minutes",].high == pytest.approx(2.75 * (2 + doubt))
    assert found["rounds_spread",] == pytest.approx((0, 0, doubt**0.5))


@pytest.mark.parametrize("precision", [0.2, 0.05, 0.01])
def test_the_games_for_a_precision_reach_it_and_no_more(precision):
    estimates = figures([scenario_of(SHORT, 2)], games_for(precision), 0)
    _, low, high = estimates["win_by_seat", 0]
    assert 0.8 * precision < (high - low) / 2 <= precision
