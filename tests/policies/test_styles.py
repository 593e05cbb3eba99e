"""Each style is strong, and plays as its name says. `greedy` in its seat is the yardstick."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import giramazzo as gm
from giramazzo.kernel.move_masks import MOVES, TO_RIGHT, moves_of
from giramazzo.kernel.piles import count
from giramazzo.kernel.state import DECISIONS, SUPPLY
from giramazzo.policy import above_tier, to_next_tier
from giramazzo.policy.lookup import find_policy
from seating import outcomes, table_of

STYLES = ("twos", "threes", "miser", "spoiler", "rusher")
OTHER_RULES = {
    "scoring.twos.at": [3, 6, 8, 11, 13],
    "scoring.threes.at": [4, 6, 9, 11, 14],
    "scoring.gold.at": [14, 22, 30],
    "actions.three_cost": 3,
}


@cache
def habits(policy, field="greedy", **settings):
    """Averages of what one player does among three of the field."""
    table = table_of([f"{policy}+noise=0", field], settings)
    seen, scoring = defaultdict(list), table.batch.rules.scoring

    def watcher(moment, games):
        seat = table.seating().index(0)
        own, playing = games.seats[seat], games.playing != 0
        found = {}
        if moment == "turn" and games.seat == seat:
            move = games.question.answer
            found = {each.action: (move & moves_of(each.action)) != 0 for each in MOVES.values()}
            found |= {"gold": own.gold, "good_gifts": (move & sum(TO_RIGHT[1:])) != 0}
        elif moment == "sale":
            bought = games.sale.buyer == (1 << seat)
            found = {f"buys_{card}": bought & (games.sale.card == card) for card in (1, 2, 3)}
        elif moment == "scoring":
            twos, threes = count(own.draw, 2), count(own.draw, 3)
            spare = above_tier(scoring.twos, twos) + above_tier(scoring.threes, threes)
            found = {"twos": twos, "threes": threes, "spare": spare}
        for name, values in found.items():
            seen[name] += np.asarray(values)[playing].tolist()

    table.watch(["turn", "sale", "scoring"], watcher)
    rows = {name: np.array(values) for name, values in outcomes(table, 2000).items()}
    by_supply, wins = rows["ending"] == SUPPLY, rows["policy_wins.0"] > 0
    seen["ends_by_supply_when_winning"] = by_supply[wins]
    seen["ends_by_supply_when_losing"] = by_supply[~wins]
    return {name: float(np.mean(values)) for name, values in seen.items()}


@pytest.mark.parametrize("rules", [{}, OTHER_RULES], ids=["rulebook", "other rules"])
@pytest.mark.parametrize("style", STYLES)
def test_a_style_is_no_straw_man(style, rules):
    result = gm.run(gm.Rules().replace(rules), policies=[style, "random"], games=2000, threads=1)
    assert result.win_by_policy.loc[style, "low"] > 0.7


@pytest.mark.parametrize("decision", DECISIONS)
@pytest.mark.parametrize("style", STYLES)
def test_a_style_makes_every_kind_of_decision_its_own_way(style, decision):
    policy = find_policy(style)[1]
    partly_greedy = replace(policy, **{decision: None})
    own, other = (outcomes(table_of([each, "greedy"]), 400) for each in (policy, partly_greedy))
    assert own != other


def test_twos_takes_and_bids_for_twos():
    twos, greedy = habits("twos"), habits("greedy")
    assert twos["take_two"] > 2 * twos["take_three"]
    assert twos["twos"] > greedy["twos"]
    assert habits("twos", "random")["buys_2"] > 2 * habits("greedy", "random")["buys_2"]


def test_threes_takes_and_bids_for_threes():
    threes, greedy = habits("threes"), habits("greedy")
    assert threes["threes"] > greedy["threes"]
    assert threes["take_two"] < greedy["take_two"]
    assert threes["buys_3"] > 2 * threes["buys_2"]


def test_miser_keeps_a_full_purse_whose_size_follows_the_tax():
    assert habits("miser")["gold"] > 1.5 * habits("greedy")["gold"]
    later_tax = habits("miser", "random", **{"scoring.gold.at": (18, 25, 30)})
    assert later_tax["gold"] > habits("miser", "random")["gold"] + 1


def test_spoiler_hands_on_little_to_spare_and_gives_its_heir_nothing_good():
    spoiler, greedy = habits("spoiler"), habits("greedy")
    assert spoiler["spare"] < 0.8 * greedy["spare"]
    assert spoiler["good_gifts"] < greedy["good_gifts"] / 4


def test_rusher_empties_the_supply_when_ahead_and_not_when_behind():
    rusher, greedy = habits("rusher"), habits("greedy")
    assert rusher["ends_by_supply_when_winning"] > 2 * rusher["ends_by_supply_when_losing"]
    assert rusher["ends_by_supply_when_losing"] < greedy["ends_by_supply_when_losing"] / 2


@pytest.mark.parametrize(
    ("held", "missing", "spare"),
    [(0, 5, 0), (4, 1, 4), (5, 2, 0), (9, 1, 2), (15, 0, 0), (18, 0, 3)],
)
def test_a_place_on_a_ladder(held, missing, spare):
    ladder = table_of("greedy").batch.rules.scoring.twos
    assert (to_next_tier(ladder, held), above_tier(ladder, held)) == (missing, spare)
