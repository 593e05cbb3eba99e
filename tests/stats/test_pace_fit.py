"""A known pace comes back, and its uncertainty reaches what rests on it."""

import math

import numpy as np
import pytest

from giramazzo.stats.intervals import Estimate
from giramazzo.stats.pace_fit import TimedGame, fit_pace
from giramazzo.stats.paced import Doubt, with_doubt

MIXED, ONE = (6, 9, 12), (12,)


def timed(luck, size, turns, turn=12, scoring=50, scatter=0.2):
    every = [turns[n % len(turns)] for n in range(size)]
    factors = luck.lognormal(-(scatter**2) / 2, scatter, size)
    pairs = zip(every, factors, strict=True)
    return [TimedGame((each * turn + scoring) * by / 6, 10, each) for each, by in pairs]


@pytest.mark.parametrize(
    ("size", "turns", "true"),
    [(3, ONE, (12, 50)), (6, ONE, (25, 120)), (6, MIXED, (4, 15)), (60, MIXED, (5, 150))],
)
def test_the_intervals_cover_as_often_as_they_claim(size, turns, true):
    luck, covered = np.random.default_rng(size), np.zeros(3)
    for _log in range(300):
        pace = fit_pace(timed(luck, size, turns, *true)).pace
        parts = zip(pace.intervals().values(), true, strict=True)
        off = abs(math.log(pace.seconds(12) / (12 * true[0] + true[1])))
        covered += [*(x["low"] <= own <= x["high"] for x, own in parts), off <= pace.doubt(12)]
    assert covered.min() >= 0.91 * 300
    assert covered[2] < 300


def test_rounds_that_were_not_counted_are_less_sure():
    games = timed(np.random.default_rng(0), 4, ONE, scatter=0.05)
    guessed = [each._replace(rounds_variance=0.1) for each in games]
    assert fit_pace(guessed).pace.doubt(12) > 1.5 * fit_pace(games).pace.doubt(12)


def test_only_different_rounds_tell_a_turn_from_a_scoring():
    luck = np.random.default_rng(0)
    free = fit_pace(timed(luck, 18, MIXED, 20, 90, scatter=0)).pace
    assert (free.turn, free.scoring, free.is_held) == (20, 90, False)
    held = fit_pace(timed(luck, 18, ONE, 20, 90, scatter=0)).pace
    assert (held.turn, held.scoring, held.is_held) == (23.75, 45, True)
    # Carried to another number of players, it is less sure.
    assert held.doubt(6) > 2 * held.doubt(12)


def test_no_time_is_negative_even_if_more_players_were_quicker():
    pace = fit_pace([TimedGame(30, 10, 6), TimedGame(24, 10, 12)] * 20).pace
    assert pace.turn > 0
    assert 144 < pace.seconds(9) < 180


@pytest.mark.parametrize("odd", [{0: 2.2}, {0: 2.5, 1: 2.5}, {4: 0.3}])
def test_a_far_game_is_named_and_does_not_count(odd):
    games = timed(np.random.default_rng(1), 7, ONE, scatter=0.08)
    fit = fit_pace([x._replace(minutes=x.minutes * odd.get(n, 1)) for n, x in enumerate(games)])
    assert fit.far == pytest.approx(odd, rel=0.2)
    assert fit.pace == fit_pace([x for n, x in enumerate(games) if n not in odd]).pace


@pytest.mark.parametrize("sign", [1, -1])
def test_no_pace_turns_a_difference_round(sign):
    exact = Estimate(2 * sign, *sorted([1.9 * sign, 2.1 * sign]))
    ends = sorted(sign * each for each in with_doubt(exact, Doubt(relative=1.5))[1:])
    assert ends == pytest.approx([2 / math.exp(1.5), 2 * math.exp(1.5)], rel=0.01)
    assert with_doubt(exact, Doubt()) is exact
