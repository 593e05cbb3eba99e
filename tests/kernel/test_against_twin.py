"""The twin follows games that were played alone and watched. Their rows come from full batches
that nobody watched, so moving lanes, idle lanes and the skipped hand must change nothing."""

import pytest

from games import (
    LINE_UPS,
    check_against_twin,
    generated_new_version,
    generated_version,
    rows_of,
    scenario_of,
)
from twin.generated import READINGS

PER_TEST = 12


@pytest.mark.parametrize("generated", [generated_version, generated_new_version])
@pytest.mark.parametrize("dozen", range(25))
def test_generated_rules(dozen, generated):
    for number in range(dozen * PER_TEST, (dozen + 1) * PER_TEST):
        scenario = generated(number)
        # The longest game has changed lanes most often.
        longest = 599 - rows_of(scenario, 600, number)["rounds"][::-1].argmax()
        check_against_twin(scenario, [longest if number % 5 < 3 else number], 600, seed=number)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("policies", LINE_UPS[:3])
def test_the_rulebook(players, policies):
    check_against_twin(scenario_of({}, players, policies), [0, 598], among=600)


@pytest.mark.parametrize("reading", READINGS)
def test_each_reading_alone(reading):
    # A small box, in which piles and banks run out.
    tight = {"cards.twos": 16, "cards.threes": 9, "tokens.gold": 30, "tokens.points": 25}
    tight |= {"play.max_rounds": 6, "scoring.deck.at": [7, 8, 9], "scoring.twos.at.tier1": 2}
    settings = tight | {f"readings.{reading}": READINGS[reading][1]}
    for players, policies in zip((2, 3, 4), ("greedy", "random", "greedy,random"), strict=True):
        check_against_twin(scenario_of(settings, players, policies), [77], among=100)


@pytest.mark.parametrize("column", ["tie", "comeback", "ended.1", "ended.2", "tally.actions.5"])
def test_games_in_which_something_rare_happens(column):
    settings = {"cards": {"ones": 26, "twos": 12, "threes": 8}, "play.max_rounds": 3}
    settings |= {"target.four_players": 7, "scoring.twos.at": [2, 3, 4, 5, 6]}
    scenario = scenario_of(settings, 4, "greedy,random")
    rare = rows_of(scenario, 20_000)[column].nonzero()[0]
    assert len(check_against_twin(scenario, rare[-3:], among=20_000)) == 3


@pytest.mark.parametrize("number", range(400, 406))
def test_a_few_games(number):
    """Small enough to run with the JIT off too."""
    check_against_twin(generated_version(number), [4], among=5)
    check_against_twin(generated_new_version(number), [4], among=5)
