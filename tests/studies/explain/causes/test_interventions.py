"""Each intervention does to a game what it says, as its traces show, and nothing else."""

from dataclasses import replace
from itertools import pairwise

import pytest

import twin
from games import EXAMPLES, differing, rows_of, scenario_of, trace_of
from giramazzo.studies.explain.causes.interventions import (
    Dragging,
    GiftsToSupply,
    NoHoldingBack,
    NoSpoiling,
    OtherFirstPlayer,
)
from twin.following import PLACES, leaks

# The first is under the restraint, and the other is free.
TABLE = "random,random+noise=0.5"
NEW_ACTION = {"new_actions.trade": {"left": "any", "supply": "any", "takes": "three"}}
SHORT = {"play.max_rounds": 12}
SMALL_SUPPLY = {"cards.twos": 6, "cards.threes": 4}


def altered(intervention, settings=None, players=2, policies=TABLE):
    scenario = scenario_of(SHORT | (settings or {}), players, policies)
    return replace(scenario, intervention=intervention)


def turns(scenario, games=6):
    """Whether the first contestant makes it, the state before it, and the turn."""
    for game in range(games):
        names, trace = trace_of(scenario, game)
        for before, moment in pairwise(trace):
            if moment["kind"] == "turn":
                yield names[moment["seat"]] == "random", before["state"], moment


def deck_size(state, seat):
    return sum(sum(state["seats"][seat][place]) for place in PLACES)


def takes(scenario, move):
    return scenario.catalogue.action(move.action).takes


@pytest.mark.parametrize("restraint", [NoSpoiling(), NoHoldingBack(), Dragging(), Dragging(True)])
@pytest.mark.parametrize("settings", [SMALL_SUPPLY, SMALL_SUPPLY | EXAMPLES])
def test_a_restrained_player_keeps_the_rules_and_plays_other_games(restraint, settings):
    scenario = altered(restraint, settings, players=3)
    for game in range(3):
        twin.follow(scenario.rules.to_dict(), 3, trace_of(scenario, game)[1])
    assert differing(rows_of(scenario, 50), rows_of(replace(scenario, intervention=None), 50))


@pytest.mark.parametrize(
    "intervention",
    [NoSpoiling(), NoHoldingBack(), Dragging(True), GiftsToSupply(True), OtherFirstPlayer(1, 2, 4)],
)
def test_a_game_is_the_same_alone_as_in_a_batch(intervention):
    scenario = altered(intervention, SMALL_SUPPLY | NEW_ACTION, players=3)
    assert not differing(rows_of(scenario, 60), rows_of(scenario, 60, batch_size=1))


@pytest.mark.parametrize("settings", [{}, NEW_ACTION])
def test_only_the_free_player_gives_a_higher_card_than_it_must(settings):
    spoilers, actions = set(), set()
    for is_bound, _before, turn in turns(altered(NoSpoiling(), settings)):
        move = turn["move"]
        if sum(move[1:]) > min(sum(x[1:]) for x in turn["legal"] if x.action == move.action):
            spoilers.add(is_bound)
        actions |= {move.action} if is_bound else set()
    assert spoilers == {False}
    assert len(actions) >= 5 + len(settings)


def test_the_last_cards_must_be_taken_and_no_earlier_ones():
    scenario, left_some = altered(NoHoldingBack(), SMALL_SUPPLY), set()
    for is_bound, before, turn in turns(scenario, 12):
        if takes(scenario, turn["move"]) < 2 and any(takes(scenario, x) > 1 for x in turn["legal"]):
            left_some.add((is_bound, sum(before["supply"][1:]) <= scenario.settings.play.laps))
    assert left_some == {(False, False), (False, True), (True, False)}


@pytest.mark.parametrize("only_when_behind", [False, True])
def test_a_dragging_player_takes_no_good_card_and_returns_its_own(only_when_behind):
    scenario = altered(Dragging(only_when_behind))
    takers, returned = set(), []
    for is_bound, before, turn in turns(scenario):
        points = [seat["points"] for seat in before["seats"]]
        is_behind = points[turn["seat"]] < max(points)
        if is_bound and takes(scenario, turn["move"]) > 1:
            takers.add(is_behind)
        if is_bound and is_behind and any(each.supply > 1 for each in turn["legal"]):
            returned.append(turn["move"].supply > 1)
    assert takers == ({False} if only_when_behind else set())
    assert returned and all(returned)


@pytest.mark.parametrize("only_in_last_lap", [False, True])
@pytest.mark.parametrize("settings", [{}, NEW_ACTION | {"readings.gifts": "set_aside"}])
def test_gifts_reach_no_neighbour_and_no_card_is_lost(only_in_last_lap, settings):
    scenario = altered(GiftsToSupply(only_in_last_lap), settings, players=3)
    laps_with_gifts = set()
    for _is_first, before, turn in turns(scenario, 2):
        after, others = turn["state"], {0, 1, 2} - {turn["seat"]}
        assert not list(leaks(after, scenario.rules.to_dict()))
        if any(deck_size(before, seat) != deck_size(after, seat) for seat in others):
            laps_with_gifts.add(turn["lap"])
    assert laps_with_gifts == ({1, 2} if only_in_last_lap else set())


def test_another_seat_plays_first_in_those_rounds_only():
    table = altered(OtherFirstPlayer(2, 2, 4), {"play.max_rounds": 5}, players=3).table()
    openers = {}

    def note_the_first(games, ask):
        openers.setdefault(games.round, games.seat)
        ask()

    table.around_turns(note_the_first)
    rows_of(None, 1, table=table)
    assert openers == {1: 0, 2: 2, 3: 2, 4: 0, 5: 0}
