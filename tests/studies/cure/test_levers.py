"""What a cure may change, and the values that it may try."""

import pytest
from hypothesis import given, settings, strategies as st

import giramazzo as gm
from giramazzo.settings.rules import values_in_force
from giramazzo.studies.common.printable_values import (
    has_even_steps,
    is_round,
    numbers_near,
    payments_near,
    thresholds_near,
)
from giramazzo.studies.cure.kept import kept_from
from giramazzo.studies.cure.own_levers import OwnLevers

COUNTS = [2, 3, 4]
OWN = {"new_actions.swap.takes": "two", "new_actions.swap.gold": -1, "two_players.cards.twos": 20}
LADDERS = st.lists(st.integers(1, 200), min_size=1, max_size=8, unique=True).map(sorted)


def versions(rules, keep=None, players=2):
    levers = OwnLevers(rules, COUNTS, kept_from(keep, rules))
    every = levers.moves((), players, {(2, "gold"): [17]}).values()
    return levers, [each for each in every if levers.rules(each)]


@settings(derandomize=True, deadline=None)
@given(LADDERS, st.lists(st.integers(0, 300), max_size=3))
def test_values_are_round_and_ladders_rise_evenly(ladder, reach):
    assert all(map(is_round, numbers_near(ladder[0], far=True)))
    for each in [*thresholds_near(ladder, reach), *payments_near(ladder)]:
        assert len(each) == len(ladder) and has_even_steps(each)
        assert each[0] > 0 and list(each) == sorted(set(each))


def test_a_ladder_can_end_where_players_do_come():
    assert (5, 10, 15) in thresholds_near((10, 20, 30), [17])


@pytest.mark.parametrize("keep", ["cards", "scoring.gold", "scoring.gold.at.tier1", "two_players"])
def test_nothing_that_is_kept_changes(keep):
    def kept_part(rules):
        values = values_in_force(rules, 2) | {"scoring.gold.at.tier1": rules["scoring.gold.at"][0]}
        return {k: v for k, v in values.items() if k.startswith(keep.replace("two_players", ""))}

    rules = gm.Rules().replace(OWN)
    levers, free = versions(rules)
    assert any(kept_part(levers.rules(each)) != kept_part(rules) for each in free)
    levers, left = versions(rules, keep)
    assert all(kept_part(levers.rules(each)) == kept_part(rules) for each in left)
    assert bool(left) == (keep != "two_players")


def test_a_move_goes_to_the_key_that_counts():
    rules = gm.Rules().replace(OWN)
    keys = {n: {key for x in versions(rules, players=n)[1] for key, _value in x} for n in (2, 3)}
    assert "two_players.cards.twos" in keys[2] - keys[3] and "cards.twos" in keys[3] - keys[2]
    assert {"new_actions.swap.gold", "new_actions.swap"} <= keys[2]
    assert "new_actions.swap.takes" not in keys[2]


def test_no_move_takes_a_test_away():
    levers, every = versions(gm.Rules())
    for rules in map(levers.rules, every):
        assert rules["play.pass_every"] and rules["events.auction"] and rules["scoring.gold.at"]


@pytest.mark.parametrize(
    ("change", "is_tried"),
    [
        (("actions.sell_hand_gold", 10), True),
        (("actions.sell_hand_gold", 11), False),
        (("scoring.deck.at", (7, 14, 21)), True),
        (("scoring.deck.at", (6, 12, 18)), False),
    ],
)
def test_no_price_more_than_doubles_and_no_tax_catches_every_deck(change, is_tried):
    assert (OwnLevers(gm.Rules(), COUNTS, []).rules((change,)) is not None) == is_tried


def test_plain_changes_are_the_smallest():
    size = OwnLevers(gm.Rules().replace({"cards.ones": 50}), COUNTS, []).size
    in_order = [
        ("cards.ones", 55),
        ("cards.twos", 30),
        ("two_players.cards.twos", 30),
        ("cards.twos", 40),
        ("actions.take_one", "off"),
    ]
    sizes = [size((each,)) for each in in_order]
    assert sizes == sorted(set(sizes))
