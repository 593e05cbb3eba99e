"""The split of the result, on rules whose answer is known."""

from functools import cache

import pytest

from giramazzo.presentation.explain.luck import luck_section
from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.explain.luck import luck_and_skill
from giramazzo.studies.explain.luck_playouts import SOURCES
from giramazzo.studies.report.experiments.skill import ladders
from surveys import surveyed

KINDS = ("free_one", "free_two", "free_three", "gain_gold", "pay_gold", "no_pass", "auction")
NO_EVENTS = {f"events.{kind}": 0 for kind in KINDS}
# The hand then makes no difference.
ONLY_ONES = {f"actions.{x}": "off" for x in ("take_two", "take_three", "sell_pair", "sell_hand")}


def split(changes, threads=1, games=20_000, **options):
    found = surveyed(changes, ladders, games=games, **options)
    with Executor(threads) as executor:
        (luck,) = luck_and_skill(executor, found)
    return found, luck


def shares(luck, table="own"):
    return {source: luck.part(table, "source", source).mean for source in SOURCES}


@cache
def plain():
    return split({}, players=3, games=40_000)


def test_the_swings_add_up_to_the_variance_of_the_winner():
    for tally in plain()[1].splits.values():
        assert tally.signed("whole").mean == pytest.approx(1, abs=0.15)


def test_the_seats_share_follows_from_its_wins():
    found, luck = split({"setup.extra_points": [8, 0, 0, 0]}, games=60_000)
    lead = 2 * found.witnesses[0].mean("win_by_seat", 0) - 1
    assert lead**2 > 0.15
    assert shares(luck)["seat"] == pytest.approx(lead**2, abs=0.07)


def test_a_large_head_start_makes_it_all_the_seats():
    found, luck = split({"setup.extra_points": [58, 0, 0, 0]}, games=2000)
    assert shares(luck)["seat"] > 0.99
    assert "the seat decides about 100%" in luck_section(found, [luck]).answer


def test_without_event_cards_the_events_decide_nothing():
    luck = split(NO_EVENTS, games=5000)[1]
    assert shares(luck)["events"] == shares(luck, "mixed")["events"] == 0
    assert shares(luck)["draws"] > 0.5


def test_one_event_in_four_that_overturns_the_game_decides_three_quarters():
    """The first seat's chance is 3/4, which leaves 3/16 of the variance of 1/4."""
    fall = {"cards": 1, "who": "most_points", "points": -5}
    rules = NO_EVENTS | ONLY_ONES | {f"new_events.fall.{key}": x for key, x in fall.items()}
    rules |= {"events.blank": 3, "setup.extra_points": [1, 0, 0, 0], "play.last_round": 2}
    rules |= {"setup.extra_gold": [0, 1, 0, 0], "play.laps": 1}
    luck = split(rules)[1]
    known = {"seat": 0.25, "events": 0.75, "draws": 0, "choices": 0}
    assert shares(luck) == pytest.approx(known, abs=0.04)
    settled = [luck.part("own", "settled", each).mean for each in range(3)]
    assert settled == pytest.approx([0.25, 0.25, 1], abs=0.04)


def test_a_wild_event_raises_the_events_share():
    wild = {"cards": 10, "who": "fewest_points", "points": 20}
    luck = split({f"new_events.wild.{key}": x for key, x in wild.items()}, players=3)[1]
    assert shares(luck)["events"] > shares(plain()[1])["events"] + 0.15


def test_a_game_goes_on_from_a_pause_exactly_as_it_did():
    """`greedy` leaves nothing to chance, so any swing in its choices would be a lost state."""
    rules = NO_EVENTS | {"events.auction": 1, "events.free_two": 1, "play.pass_every": 2}
    rules |= {"new_events.back.cards": 1, "new_events.back.decks": "left", "tokens.points": 130}
    rules |= {"readings.first_player": "rotating", "readings.point_bank": "limited"}
    luck = split(rules, players=3, games=2000)[1]
    assert shares(luck)["choices"] == 0 < shares(luck)["draws"]


@pytest.mark.parametrize(
    "rules",
    [
        {"new_actions.score.points": 1, "play.last_round": 2},
        {"events.auction": 1, "play.last_round": 2, "readings.auctions": "once"},
        {"events.auction": 1, "play.last_round": 2, "setup.gold": 8},
    ],
    ids=["turns", "an auction", "auctions"],
)
def test_what_players_leave_to_chance_is_not_taken_for_the_draws(rules):
    found = shares(split(NO_EVENTS | ONLY_ONES | rules, policies="random")[1])
    assert found["draws"] < 0.03
    assert found["choices"] > 0.5


def test_a_gap_in_skill_counts_as_choices_even_where_players_keep_their_seats():
    found, luck = split({}, policies="greedy,random", games=5000)
    assert shares(luck)["choices"] > 0.7
    assert "In the line-up greedy,random" in luck_section(found, [luck]).answer
    assert shares(plain()[1], "mixed")["choices"] > 0.1 > shares(plain()[1])["choices"]


def test_a_smaller_gap_in_skill_takes_more_games():
    luck = plain()[1]
    slight, careless, weak = (luck.games_needed(each)[0] or 1000 for each in luck.rungs)
    assert slight > careless > weak


def test_threads_change_no_digit():
    one, two = (split({}, threads, 2000, policies="random")[1] for threads in (1, 2))
    assert one.splits == two.splits


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"play.max_rounds": 2}, "No game finished"),
        (ONLY_ONES | {"play.last_round": 1}, "Most games end in a tie"),
    ],
)
def test_games_that_nobody_wins_are_not_split(rules, said):
    found, luck = split(rules, games=500)
    assert not luck.splits
    assert said in luck_section(found, [luck]).answer
