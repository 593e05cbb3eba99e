"""Settings that make no game get one message, with the setting and the fix in it."""

import numpy as np
import pytest

from giramazzo.errors import InputError
from giramazzo.settings import Rules, in_force, read_rules


def refusal(*sets):
    with pytest.raises(InputError) as caught:
        read_rules((), sets)
    return str(caught.value)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("cards.tows=3", "Did you mean cards.twos?"),
        ("twos=3", "Did you mean cards.twos or setup.twos?"),
        ("handsize=3", "Did you mean play.hand_size?"),
        ("actions.hand_size=3", "Did you mean play.hand_size?"),
        ("2_players.cards.twos=3", "Did you mean two_players.cards.twos?"),
        ("four_players.card.twos=3", "Did you mean four_players.cards.twos?"),
        ("scoring.two.at.tier1=3", "Did you mean scoring.twos.at.tier1?"),
        ("readings.gifts=aside", "Did you mean set_aside?"),
        ("readings.gifts=1", "Choose discards or set_aside"),
        ("cards=3", "group of settings"),
        ("cards.twos", "KEY=VALUE"),
        ("cards.twos.tier1=3", "single value"),
        ("three_players.target=3", "Write target.three_players"),
        ("two_players.target.two_players=3", "Write target.two_players"),
        ("two_players.name=x", "Write name"),
        ("two_players.setup.extra_gold.seat3=1", "seat1 to seat2"),
        ("three_players.setup.extra_points=0,0,0,1", "has no seat 4"),
        ("setup.extra_gold=0,0,0,0,0", "4 at most"),
        ("setup.extra_gold=1,000", "thousands"),
        ("setup.extra_gold.tier1=1", "seat1 to seat4"),
        ("tokens.gold=1.000", "thousands"),
        ("cards.twos=2.5", "not a whole number"),
        ("cards.twos=+2", "not a whole number"),
        ("cards.twos=", "not a whole number"),
        ("cards.twos=" + "9" * 5000, "far out of range"),
        ("name= ", "1 to 100"),
        ("scoring.twos.at=", "[] for none"),
        ("scoring.twos.at=4 7 10", "with commas"),
        ("scoring.twos.at=4,,7", "scoring.twos.at.tier2"),
        ("scoring.twos.at=1,2,3,4,5,6,7,8,9", "8 at most"),
        ("scoring.twos.at.tier0=3", "tier1 to tier8"),
        ("scoring.twos.at.tier7=30", "has no tier 6"),
        ("scoring.twos.at.tier1=7", "tier 2 (7) is not above tier 1 (7)"),
        ("scoring.deck.pay_gold=1,2", "scoring.deck.pay_gold has 2"),
        ("three_players.scoring.twos.at=5", "three_players.scoring.twos.at has 1"),
        ("play.min_deck=2", "lower play.hand_size"),
        ("four_players.setup.ones=5", "Add cards to four_players.setup.ones"),
        ("cards.ones=11", "Raise cards.ones"),
        ("setup.threes=16", "Raise cards.threes"),
        ("setup.extra_gold=69", "lower setup.gold or setup.extra_gold"),
    ],
    ids=lambda text: text[:40],
)
def test_the_message_names_the_place_and_the_fix(typed, words):
    message = refusal("play.laps=2", typed, "effects.pay_gold=1")
    assert message.startswith(f"--set {typed[:40]}")
    assert words in message
    assert len(message) < 300


@pytest.mark.parametrize(
    ("key", "least", "most"),
    [
        ("cards.threes", 0, 300),
        ("two_players.cards.twos", 0, 300),
        ("events.auction", 0, 100),
        ("play.hand_size", 2, 6),
        ("play.laps", 1, 12),
        ("play.max_rounds", 1, 1000),
        ("play.pass_every", 0, 1000),
        ("actions.three_cost", 0, 10_000),
        ("target.four_players", 0, 10_000),
        ("setup.extra_points.seat4", 0, 10_000),
        ("scoring.twos.points.tier2", 0, 10_000),
    ],
)
def test_a_limit_is_allowed_and_one_past_it_is_not(key, least, most):
    for limit, past, fix in [(least, least - 1, "or more"), (most, most + 1, "or less")]:
        assert Rules().replace({key: limit})[key] == limit
        message = refusal(f"{key}={past}")
        assert f"{key} is {past}" in message
        assert f"{limit} {fix}" in message


def test_the_first_tier_starts_at_one_or_more():
    assert "1 or more" in refusal("scoring.gold.at.tier1=0")


@pytest.mark.parametrize(
    "given",
    [True, np.True_, 2.5, float("nan"), float("inf"), None, [30], {}, b"30", 1j, 10**5000],
    ids=lambda given: type(given).__name__,
)
def test_only_a_whole_number_is_a_number(given):
    with pytest.raises(InputError, match=r"^cards\.twos is "):
        Rules().replace({"cards.twos": given})


@pytest.mark.parametrize("settings", ["cards.twos=30", {3: 30}, {"decks": {}}])
def test_replace_takes_only_a_dictionary_of_settings(settings):
    with pytest.raises(InputError, match="setting"):
        Rules().replace(settings)


def test_a_general_setting_is_checked_even_where_overrides_hide_it():
    overrides = [f"{table}_players.cards.twos=30" for table in ("two", "three", "four")]
    assert "cards.twos is 301" in refusal("cards.twos=301", *overrides)


def test_a_box_too_small_for_four_still_serves_three():
    rules = Rules().replace({"cards.ones": 18})
    assert in_force(rules, 3).cards.ones == 18
    with pytest.raises(InputError, match=r"4 players: their set-up takes 24, and cards\.ones"):
        in_force(rules, 4)


def test_only_the_seats_in_play_take_their_head_start_from_the_box():
    rules = Rules().replace({"setup.extra_gold": [0, 68, 1]})
    assert in_force(rules, 2).setup.extra_gold[1] == 68
    with pytest.raises(InputError, match="takes 87"):
        in_force(rules, 3)


def test_only_a_limited_bank_must_hold_the_set_up():
    rich = ["setup.gold=500", "setup.extra_points=201", "readings.gold_bank=unlimited"]
    assert in_force(read_rules((), rich), 4).setup.gold == 500
    assert "Raise tokens.points" in refusal(*rich, "readings.point_bank=limited")


@pytest.mark.parametrize("players", [1, 5, "4", 2.5, None])
def test_the_game_is_for_two_to_four(players):
    with pytest.raises(InputError, match="Choose 2, 3 or 4"):
        in_force(Rules(), players)
