"""No setting is accepted and then ignored, none compiles anything, and the limits can be played."""

import numpy as np
import pytest

from games import check_against_twin, differing, measured, rows_of, scenario_of
from giramazzo.kernel.machine.compiling import when_compiling
from giramazzo.kernel.piles import count, pile_of
from giramazzo.kernel.state import TURN
from giramazzo.policy.view import view_at_table
from giramazzo.settings import MEANINGS, Rules
from twin.generated import READINGS
from twin.table import EVENTS

# Banks and piles run out, and every tier is reached.
TIGHT = {
    **{"cards.twos": 24, "cards.threes": 20, "tokens.gold": 50, "tokens.points": 90},
    **{"play.max_rounds": 14, "play.min_deck": 5, "scoring.deck.at": [7, 10, 13]},
    **{f"scoring.{group}.at": [1, 3, 5, 7, 9] for group in ("twos", "threes")},
    **{f"scoring.{group}.at": [3, 7, 11] for group in ("gold", "points")},
    **{f"events.{kind}": Rules()[f"events.{kind}"] or 2 for kind in EVENTS},
    **{"target": {"two_players": 40, "three_players": 30, "four_players": 25}},
}
# What a setting needs besides, if it is to matter.
NEEDS = {
    "tokens.points": {"readings.point_bank": "limited"},
    "cards.ones": {"cards.ones": 26},
    "play.max_rounds": {"play.max_rounds": 3},
    "readings.supply_end": {"cards.threes": 4},
}


def changed_values(key, value):
    """The value changed a little; a list, in each of its places."""
    if key.startswith("readings."):
        return [READINGS[key.removeprefix("readings.")][1]]
    if isinstance(value, str):
        return [{"on": "off", "taxes_first": "rewards_first"}[value]]
    if isinstance(value, int):
        return [value + 1]
    return [[*value[:at], value[at] + 1, *value[at + 1 :]] for at in range(len(value))]


@pytest.mark.parametrize("key", [key for key in MEANINGS if key != "name"])
def test_a_setting_changes_the_games_and_compiles_nothing(key):
    base = TIGHT | NEEDS.get(key, {})
    players = {"target.two_players": 2, "target.three_players": 3}.get(key, 4)
    before, compilations = rows_of(scenario_of(base, players), 500), []
    with when_compiling(lambda: compilations.append(key)):
        for value in changed_values(key, Rules().replace(base)[key]):
            changed = scenario_of(Rules().replace(base).replace({key: value}).to_dict(), players)
            assert differing(before, rows_of(changed, 500)), value
    assert not compilations


NEW = {
    "new_actions.x": {"right": "any", "takes": "two", "gold": -1, "points": 1},
    "new_events.x": {"cards": 9, "who": "most_gold", "ones": -1, "twos": 1, "threes": 1, "gold": 1},
    "new_scoring.x": {"counts": "cards", "at": [7], "gold": [1], "points": [1]},
}
OTHER_VALUES = {
    "new_actions.x": {"right": "one", "left": "any", "supply": "two", "takes": "three", "gold": 1},
    "new_events.x": {"cards": 10, "decks": "left", "who": "fewest_sets", "ones": 1, "points": -1},
    "new_scoring.x": {"counts": "ones", "at": [9], "pays": "each", "when": "game_end"},
}


@pytest.mark.parametrize("rule", NEW)
def test_a_key_of_a_new_rule_changes_the_games_and_compiles_nothing(rule):
    before, compilations = rows_of(scenario_of(TIGHT | NEW), 500), []
    with when_compiling(lambda: compilations.append(rule)):
        for key, value in OTHER_VALUES[rule].items():
            changed = scenario_of(TIGHT | NEW | {rule: NEW[rule] | {key: value}})
            assert differing(before, rows_of(changed, 500)), key
    assert not compilations


def test_an_override_changes_only_its_own_number_of_players():
    for players in (2, 3, 4):
        rows = rows_of(scenario_of({"three_players.cards.twos": 20}, players), 100)
        plain = {"cards.twos": 20} if players == 3 else {}
        assert not differing(rows, rows_of(scenario_of(plain, players), 100))


MOST = 10_000
LARGEST = {
    "cards": {"ones": 300, "twos": 300, "threes": 300},
    "play": {"laps": 12, "max_rounds": 1000, "pass_every": 0, "last_card_points": 0},
    "target": dict.fromkeys(["two_players", "three_players", "four_players"], MOST),
    "readings.gold_bank": "unlimited",
    "setup": {"gold": MOST, "extra_gold": [MOST] * 4},
    "actions": {"sell_pair_gold": MOST, "sell_hand_gold": MOST},
    "effects.gain_gold": MOST,
    "scoring": {group: {"at": [], "points": []} for group in ("twos", "threes")},
}


def test_a_thousand_rounds_follow_the_rules_to_the_end():
    # With few auctions, gold piles up before it is bid.
    events = dict.fromkeys(EVENTS, 100) | {"auction": 2}
    scenario = scenario_of(LARGEST | {"events": events, "play.laps": 1}, 2)
    (result,) = check_against_twin(scenario, [30], among=40)
    assert (result.rounds, result.ending) == (1000, "unfinished")
    assert result.events["auction"]
    assert max(result.gold) > 100 * MOST


def test_the_count_of_gifts_stops_at_a_thousand_and_never_spills_over():
    scenario, gifts = scenario_of(LARGEST, 4), []
    table = scenario.table()
    table.watch(["scoring"], lambda _, games: gifts.append(games.seats[0].given_right[0]))
    rows_of(scenario, 1, table=table)
    counts = np.array([[count(pile, value) for value in (1, 2, 3)] for pile in gifts])
    steps = np.diff(counts, axis=0)
    assert counts.max() == 1000
    assert (steps.min(), steps.sum(axis=1).max() <= 12) == (0, True)


def test_a_view_adds_up_more_gifts_than_a_pile_can_hold():
    games = scenario_of({}, 2).table().batch
    games.seats[0].given_right = pile_of(600, 300, 200)
    assert view_at_table(games, games, TURN).given_right == (600, 300, 200, 1100)


def test_the_richest_games_overflow_neither_the_bank_nor_the_sums():
    scenario = scenario_of(LARGEST | {"events": dict.fromkeys(EVENTS, 0) | {"gain_gold": 1}})
    rows = rows_of(scenario, 40)
    sales = rows["tally.actions.3"] + rows["tally.actions.4"]
    earned = MOST * (4 * 2 + 4 * 999 + sales) - 2 * rows["tally.actions.2"]
    taxes = earned - sum(rows[f"gold.{seat}"] for seat in range(4))
    assert (rows["rounds"] == 1000).all()
    assert (rows["gold.0"] > 2**25).all()
    assert ((taxes >= 0) & (taxes <= 4 * 1000 * 5)).all()
    gold = measured([scenario], 40)[0].estimates["gold_by_seat", 0]
    error = rows["gold.0"].std(ddof=1) / np.sqrt(40)
    assert gold.mean == pytest.approx(rows["gold.0"].mean())
    assert gold.high - gold.low == pytest.approx(2 * 2.0227 * error, rel=1e-3)


@pytest.mark.parametrize("policies", ["random", "greedy"])
def test_the_largest_decks_hands_and_amounts(policies):
    ladder = {"at": [1, 2, 50, 100, 140, 150, 300, MOST]}
    settings = LARGEST | {
        "setup": {"ones": 150, "twos": 149, "threes": 149, "gold": MOST},
        "play": {"hand_size": 6, "laps": 12, "max_rounds": 4, "last_card_points": MOST},
        "scoring": {
            "gold": ladder | {"pay_points": [MOST] * 8},
            "deck": ladder | {"pay_gold": [MOST] * 8, "pay_points": [MOST] * 8},
            "twos": ladder | {"points": [MOST] * 8},
        },
        "readings": {"reward_tiers": "cumulative", "penalty_tiers": "cumulative"},
    }
    scenario = scenario_of(settings, 2, policies)
    results = check_against_twin(scenario, [0, 1, 2], among=40)
    assert min(results[0].points) >= 5 * MOST
    assert count(int(rows_of(scenario, 1)["deck.0"][0]), 1) > 100
