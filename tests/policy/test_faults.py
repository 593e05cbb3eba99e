"""A policy's fault stops the run, and says whose it was, in which game and in what position."""

import re

import pytest

import giramazzo as gm
from games import differing, in_python, rows_of, scenario_of, trace_of
from giramazzo.policy import Bid, Policy, lowest
from giramazzo_policies.greedy import greedy

SEED = 11
KINDS = {"turn": "turn", "free_card": "free_card", "opening": "opening", "raise_by": "raise"}
greedy_turn, greedy_opening = greedy.turn, greedy.opening


def late(view):
    """Rare, and after other games have ended and left their lanes to this one."""
    return view.round > 9 and view.luck % 4 == 0


def illegal_move(view):
    return 1 << 30 if late(view) else greedy_turn(view)


def divides_by_zero(view):
    return 1 // (0 if late(view) else 1) if view.bid < view.card else 0


def raises(view):
    if late(view):
        raise ValueError("no idea")
    return view.card > 1


def bids_too_much(view):
    if late(view):
        return Bid(3, view.gold + 1)
    return greedy_opening(view)


def failure(policy, games=5, policies=None):
    with pytest.raises(gm.RunError) as caught:
        gm.run(policies=policies or policy, games=games, seed=SEED, players=3)
    return str(caught.value)


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize(
    ("decision", "function", "words"),
    [
        ("turn", illegal_move, "returned 1073741824, which is not a move"),
        ("free_card", raises, f"raised ValueError at {__file__}, line"),
        ("opening", bids_too_much, "gave an illegal answer, Bid(card=3"),
        ("raise_by", divides_by_zero, "raised ZeroDivisionError"),
    ],
    ids=KINDS,
)
def test_a_late_fault_is_placed_in_its_own_game(decision, function, words, compiled, capsys):
    clumsy = (Policy if compiled else in_python)(name="clumsy", **{decision: function})
    message = failure(clumsy, 1000, ["random", clumsy, "random"])
    assert message.startswith(f"Policy clumsy {words}")
    assert ("runs slowly" in capsys.readouterr().err) != compiled
    game, round_, lap, seat, gold, points = map(
        int,
        re.search(
            rf"game (\d+) of seed {SEED}, with 3 players: round (\d+), lap (\d+), seat (\d+)\.\n"
            r"It had (\d+) gold, (\d+) points",
            message,
        ).groups(),
    )
    # Until its first fault it plays as greedy does.
    faults = []

    def noting(view):
        if late(view) and (decision != "raise_by" or view.bid < view.card):
            faults.append((view.round, view.lap, view.place, view.gold, view.points))
        return getattr(greedy, decision)(view)

    trace_of(
        scenario_of({}, 3, ["random", in_python(**{decision: noting}), "random"]), game - 1, SEED
    )
    assert faults[0] == (round_, lap, seat, gold, points)


SELL_HAND = 1 << 26
WRONG = [
    ("turn", lambda view: SELL_HAND, "made an illegal move: sell_hand."),
    ("turn", lambda view: view.legal.all, "returned several moves at once"),
    ("turn", lambda view: float(lowest(view.legal.all)), "returned 16.0, which is not a move"),
    ("turn", lambda view: None, "returned no move"),
    ("turn", lambda view: lowest(view.legal.all) + 2**32, "returned 4294967312, which is not"),
    ("turn", lambda view: view.legal.take_tow, "Did you mean take_two?"),
    ("turn", lambda view: view.glod, "Did you mean gold?"),
    ("opening", lambda view: Bid(3, 1.0), "an opening is a Bid of"),
    ("raise_by", lambda view: 0.5, "gave an illegal answer, 0.5: a raise is a whole number"),
]
ALSO_WRONG = [
    ("turn", lambda view: 2, "returned 2, which is not a move"),
    ("turn", lambda view: "take_one", "returned 'take_one', which is not a move"),
    ("turn", lambda view: lowest(view.legal.sell_hand), "returned no move"),
    ("turn", lambda view: exit(), "raised SystemExit"),
    ("free_card", lambda view: 2, "a free card is answered with True or False"),
    ("opening", lambda view: Bid(4, view.lowest_bid), "Bid(card=4"),
    ("opening", lambda view: Bid(0, view.lowest_bid), "Bid(card=0"),
    ("opening", lambda view: Bid(3, view.lowest_bid - 1), "an opening is a Bid of"),
    ("opening", lambda view: Bid(3, 2**28 * 4 + 1), "an opening is a Bid of"),
    ("opening", lambda view: (3, 1), "gave an illegal answer, (3, 1)"),
    ("raise_by", lambda view: -1, "gave an illegal answer, -1"),
    ("raise_by", lambda view: view.gold - view.bid + 1, "a raise is a whole number from 0"),
]


@pytest.mark.parametrize(
    ("make", "decision", "function", "words"),
    [(Policy, *case) for case in WRONG] + [(in_python, *case) for case in WRONG + ALSO_WRONG],
)
def test_a_wrong_answer_is_named(make, decision, function, words):
    message = failure(make(name="clumsy", **{decision: function}), 50)
    assert message.startswith("Policy clumsy ")
    assert words in message
    assert re.search(r"game \d+ of seed 11, with 3 players: round \d+, lap \d, seat \d", message)


def test_returning_nothing_declines_a_free_card_an_opening_and_a_raise():
    silent = in_python(**dict.fromkeys(["free_card", "opening", "raise_by"], lambda view: None))
    no = in_python(free_card=lambda view: False, opening=lambda view: None, raise_by=lambda view: 0)
    rows, expected = (rows_of(scenario_of({}, 3, [each, "greedy"]), 30) for each in (silent, no))
    assert not differing(rows, expected)


@pytest.mark.parametrize(
    ("settings", "opening"),
    [
        ({"cards.threes": 0}, lambda view: Bid(3, view.lowest_bid)),
        ({"readings.broke_opener": "must_bid"}, lambda view: None),
        ({"readings.opening_bid": "all_gold"}, lambda view: Bid(1, min(view.gold, 1))),
    ],
)
def test_an_opening_is_checked_against_the_rules_in_force(settings, opening):
    rules = gm.Rules().replace(settings)
    with pytest.raises(gm.RunError, match="gave an illegal answer"):
        gm.run(rules, policies=in_python(opening=opening), games=50)
