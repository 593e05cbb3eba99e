"""The length of a series that the better player wins."""

import itertools
import math

import pytest

from giramazzo.stats.series import games_to_come_first


def comes_first(share, players, games):
    """By going through every way to share the wins."""
    chances = [share, *[(1 - share) / (players - 1)] * (players - 1)]
    found = 0
    for others in itertools.product(range(games + 1), repeat=players - 1):
        if (own := games - sum(others)) > max(others):
            ways = math.factorial(games) / math.prod(map(math.factorial, (own, *others)))
            found += ways * math.prod(map(pow, chances, (own, *others)))
    return found


@pytest.mark.parametrize(
    ("share", "players"), [(0.6, 2), (0.84, 2), (0.55, 3), (0.5, 4), (0.6, 4), (1.0, 4)]
)
def test_it_is_the_first_length_that_is_enough(share, players):
    first = next(n for n in itertools.count(1) if comes_first(share, players, n) >= 0.9)
    assert games_to_come_first(share, players, 0.9) == first


@pytest.mark.parametrize(("share", "players"), [(0.5, 2), (0.26, 4), (0.0, 3)])
def test_no_series_shows_a_player_who_is_hardly_better(share, players):
    assert games_to_come_first(share, players, 0.9) is None
