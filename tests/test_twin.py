"""The twin itself: the rules' worked cases, and proof that following a trace can fail."""

import random

import pytest

from twin import follow, play
from twin.auction import hold_auction
from twin.events import open_next_round
from twin.following import leaks
from twin.game import play_game
from twin.generated import READINGS, RULEBOOK, generated_rules
from twin.playing import Playing
from twin.scoring import ending, score, winners
from twin.table import EVENTS, Table, cards_of, counted, overridden, rules_for
from twin.turn import ACTIONS, legal_moves, make_move


def table_for(players, rules=RULEBOOK, supply=None):
    table = Table(rules, players, Playing(["greedy"] * players, random.Random(0), trace=[]))
    if supply:
        table.supply = cards_of(*supply)
    return table


def seated(table, seat, deck, gold, points=0):
    player = table.players[seat]
    player.draw, player.gold, player.points = cards_of(*deck), gold, points
    return player


def legal_actions(table, player):
    table.draw_hand(player)
    return {move[0] for move in legal_moves(table, player)}


# The worked cases


def test_first_turn_of_four_players():
    table = table_for(4)
    assert (counted(table.supply), table.bank) == ((31, 35, 30), 56)
    assert legal_actions(table, table.players[0]) == {"take_one", "take_two"}


def test_eight_cards_and_one_gold():
    table = table_for(4)
    player = seated(table, 0, (8, 0, 0), gold=1)
    assert legal_actions(table, player) == {"take_one", "take_two", "sell_pair"}


def test_the_draw_pile_is_used_up_before_the_discards_are_shuffled():
    table = table_for(4)
    player = table.players[0]
    player.draw, player.hand, player.discards = [3], [1, 1, 2], [1, 1, 1]
    make_move(table, player, ("take_one", 0, 0, 0))
    assert 3 in player.hand
    assert (len(player.hand), len(player.draw), player.discards) == (3, 5, [])


@pytest.mark.parametrize(
    ("gold", "points", "deck", "after"),
    [
        (10, 10, (6, 0, 0), (10, 9)),
        (21, 22, (2, 14, 7), (17, 27)),
        (2, 0, (10, 5, 5), (0, 7)),
        (10, 40, (6, 0, 0), (5, 39)),
    ],
)
def test_scoring(gold, points, deck, after):
    table = table_for(4)
    player = seated(table, 0, deck, gold, points)
    score(table)
    assert (player.gold, player.points) == after
    assert ending(table) is None


def test_fourteen_twos_are_declared_as_twelve():
    table = table_for(2)
    player = seated(table, 0, (2, 14, 4), gold=0)
    score(table)
    assert (player.declared_twos, player.declared_threes) == (12, 0)


def test_threes_break_a_tie_of_points_and_gold():
    table = table_for(2)
    seated(table, 0, (6, 0, 5), gold=3, points=61)
    seated(table, 1, (6, 0, 6), gold=3, points=61)
    assert (ending(table), winners(table)) == ("target", (1,))


def test_a_refilled_pile_gives_the_last_card_point_again():
    table = table_for(3, supply=(5, 1, 5))
    first, second, third = table.players
    first.hand, second.hand, third.hand = [1, 1, 1], [1, 1, 2], [1, 1, 1]
    make_move(table, first, ("take_two", 1, 0, 0))
    make_move(table, second, ("sell_pair", 0, 1, 2))
    make_move(table, third, ("take_two", 1, 0, 0))
    assert [player.points for player in table.players] == [1, 0, 1]


def test_a_free_last_two_gives_a_point_and_the_round_is_still_played():
    # In the first round's one lap, the two players take two of the three 2s.
    changes = {
        "cards": {"twos": 3, "threes": 0},
        "play": {"laps": 1},
        "events": {**dict.fromkeys(EVENTS, 0), "free_two": 1},
    }
    table = table_for(2, overridden(RULEBOOK, changes))
    result = play_game(table)
    offers = [moment for moment in table.driver.trace if moment["kind"] == "free_card"]
    assert [(offer["seat"], offer["taken"]) for offer in offers] == [(0, True)]
    assert (result.rounds, result.ending, result.points) == (2, "supply", (1, 0))
    assert sum(result.actions.values()) == 4


def test_an_unraised_bid_of_nothing_costs_a_point():
    table = table_for(2)
    opener = seated(table, 0, (6, 0, 0), gold=0, points=4)
    seated(table, 1, (6, 0, 0), gold=0)
    hold_auction(table)
    assert (opener.discards, opener.points) == ([3], 3)


def test_a_player_with_no_legal_action_passes():
    table = table_for(4, supply=(0, 0, 5))
    assert legal_actions(table, table.players[0]) == {"pass"}


def test_a_hand_of_one_one_two_takes_a_three_in_three_ways():
    table = table_for(2)
    player = table.players[0]
    player.hand = [1, 1, 2]
    gifts = {move[1:3] for move in legal_moves(table, player) if move[0] == "take_three"}
    assert gifts == {(1, 1), (1, 2), (2, 1)}


@pytest.mark.parametrize(("direction", "receiver"), [("left", 2), ("right", 1)])
def test_the_decks_go_to_the_right(direction, receiver):
    changes = {"readings": {"turn_direction": direction}, "events": dict.fromkeys(EVENTS, 0)}
    table = table_for(3, overridden(RULEBOOK, changes))
    seated(table, 0, (1, 2, 3), gold=0)
    open_next_round(table)
    assert counted(table.players[receiver].deck) == (1, 2, 3)


def test_an_override_holds_for_its_number_of_players_only():
    rules = {**RULEBOOK, "two_players": {"cards": {"twos": 25}}}
    assert counted(table_for(2, rules).supply) == (43, 25, 30)
    assert counted(table_for(3, rules).supply) == (37, 35, 30)


# Generated rules


def test_generated_rules_are_valid():
    for seed in range(200):
        general = generated_rules(random.Random(seed))
        for players in (2, 3, 4):
            rules = rules_for(general, players)
            table = table_for(players, general)
            player = table.players[-1]
            assert rules["play"]["hand_size"] <= rules["play"]["min_deck"] <= len(player.deck)
            assert player.gold == rules["setup"]["gold"] + rules["setup"]["extra_gold"][player.seat]
            assert not list(leaks(table.state(), rules))
            assert rules["readings"].keys() == READINGS.keys()
            for scale in rules["scoring"].values():
                assert scale["at"] == sorted(set(scale["at"]) - {0})
                assert {len(numbers) for numbers in scale.values()} == {len(scale["at"])}


def test_the_twin_follows_its_own_games():
    endings, actions = set(), set()
    for seed in range(60):
        rng = random.Random(seed)
        rules, players, trace = generated_rules(rng), 2 + seed % 3, []
        policies = rng.choices(["random", "greedy"], k=players)
        result = play(rules, players, policies, rng, trace)
        assert follow(rules, players, trace, policies) == result
        endings.add(result.ending)
        actions |= {action for action, count in result.actions.items() if count}
    assert endings == {"target", "supply", "unfinished"}
    assert actions == set(ACTIONS)


# Following can fail

SHORT_GAME = overridden(
    RULEBOOK,
    {
        "setup": {"gold": 20},  # enough for greedy players to bid against each other
        "play": {"max_rounds": 3},
        "events": {**dict.fromkeys(EVENTS, 0), "free_two": 1, "auction": 1},
    },
)
GREEDY = ["greedy"] * 3


@pytest.fixture
def trace():
    moments = []
    play(SHORT_GAME, 3, GREEDY, random.Random(1), moments)
    return moments


def first(trace, kind):
    return next(moment for moment in trace if moment["kind"] == kind)


def refused(trace, complaint, policies=None):
    with pytest.raises(AssertionError) as failure:
        follow(SHORT_GAME, 3, trace, policies)
    assert complaint in str(failure.value).splitlines()[0]


@pytest.mark.parametrize(
    ("kind", "changes", "complaint"),
    [
        ("turn", {"seat": 1}, "call for turn for seat 0"),
        ("turn", {"lap": 2}, "lap is 2"),
        ("turn", {"move": ("sell_hand", 0, 0, 0)}, "is not legal"),
        ("turn", {"legal": {("take_two", 1, 0, 0)}}, "legal lacks [('take_one', 0, 0, 0)]"),
        ("event", {"event": "no_pass"}, "not among the events to come"),
        ("event", {"round": 1}, "round is 1"),
        ("free_card", {"card": 3}, "card is 3"),
        ("opening", {"bid": 99}, "an opening names"),
        ("raise", {"by": 99}, "cannot be raised by 99"),
        ("raise", {"still_in": (0,)}, "still_in is (0,)"),
        ("sale", {"bid": 99}, "bid is 99"),
        ("scoring", {"tiers": [{}, {}, {}]}, "tiers.0.gold is 'missing'"),
        ("end", {"winners": (0,)}, "winners is (0,)"),
        ("end", {"ending": "target"}, "ending is 'target'"),
    ],
)
def test_a_wrong_fact_is_refused(trace, kind, changes, complaint):
    first(trace, kind).update(changes)
    refused(trace, complaint)


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("turn", {"move": ("take_one", 0, 0, 0)}),
        ("free_card", {"taken": False}),
        ("opening", {"card": 0}),
        ("raise", {"by": 0}),
    ],
)
def test_a_legal_decision_that_is_not_greedy_is_refused(trace, kind, changes):
    first(trace, kind).update(changes)
    refused(trace, "greedy decides", GREEDY)


def test_every_part_of_the_state_is_compared(trace):
    moment = first(trace, "turn")
    state, seat = moment["state"], moment["state"]["seats"][2]
    for part, path in [(state, "state"), (seat, "state.seats.2")]:
        for key, right in list(part.items()):
            if key != "seats":
                part[key] = "wrong"
                refused(trace, f"{path}.{key} is 'wrong'")
                part[key] = right


def test_a_hand_from_an_early_reshuffle_is_refused(trace):
    # The 2 just taken lies in the discards, and three 1s are still to be drawn.
    first(trace, "turn")["state"]["seats"][0]["hand"] = (2, 1, 0)
    refused(trace, "cannot draw the hand (2, 1, 0)")


def test_a_missing_or_repeated_moment_is_refused(trace):
    for kind in {moment["kind"] for moment in trace}:
        at = trace.index(first(trace, kind))
        refused(trace[:at] + trace[at + 1 :], f"moment {at}:")
        refused(trace[: at + 1] + trace[at:], f"moment {at + 1}:")


def test_further_keys_of_a_moment_are_ignored(trace):
    follow(SHORT_GAME, 3, [{**moment, "remark": 1} for moment in trace], GREEDY)


def test_lost_cards_and_made_up_tokens_are_noticed():
    state = table_for(3).state()
    state["seats"][0].update(draw=(5, 0, 0), gold=7, points=201)
    assert list(leaks(state, overridden(RULEBOOK, {"readings": {"point_bank": "limited"}}))) == [
        "there are 54 ones, and the box has 55",
        "there is 81 gold, and the box has 80",
        "there are 201 points, and the box has 200",
    ]
