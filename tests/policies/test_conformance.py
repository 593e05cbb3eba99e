"""What every installed policy and every example must do, whatever the rules."""

from functools import partial

import numpy as np
import pytest

from giramazzo.kernel.piles import card_of, count, has
from giramazzo.kernel.state import DECISIONS
from giramazzo.policy import Bid, Policy, highest, lowest
from giramazzo.policy.installed import installed
from giramazzo.policy.view import position_of
from seating import EXAMPLES, generated, outcomes, overhear, table_of

FEW_PLAYOUTS = "+playouts=32"
NAMES = [name + FEW_PLAYOUTS * name.startswith("search") for name in sorted(installed())]
FILES = [str(path) for path in sorted(EXAMPLES.iterdir()) if path.is_file()]
PILES = ("draw", "hand", "discards", "set_aside")
MEMORIES = ("passed_on", "given_left", "given_right")


def dealt_otherwise(piles, rng):
    """Swaps cards among the piles, each a row with a column for each game. Sizes are kept."""
    piles = piles.copy()
    for _ in range(2 * len(piles)):
        here, there = rng.permutation(len(piles))[:2]
        one, other = (card_of(int(value)) for value in rng.permutation(3)[:2] + 1)
        swapped = (other - one) * (has(piles[here], one) & has(piles[there], other))
        piles[here] += swapped
        piles[there] -= swapped
    return piles


def play_with_redeals(policy, rules, players, seat, games):
    """The outcomes, and the kinds of decision that were asked, and that changed with a redeal."""
    line_up = ["random+noise=0"] * players
    line_up[seat] = policy
    table = table_of(line_up, rules, players, "fixed")
    rng, asked_kinds, changed = np.random.default_rng(0), set(), set()

    def twice(decision, asked, answer):
        if not len(asked):
            return
        others = [each for at, each in enumerate(table.going_on().seats) if at != seat]
        places = [(each, pile) for each in others[: players - 1] for pile in PILES + MEMORIES]
        real = np.array([getattr(*place) for place in places])
        holds_cards = np.array([pile in PILES for _, pile in places])
        imagined = np.zeros_like(real)
        imagined[holds_cards] = dealt_otherwise(real[holds_cards], rng)
        answers = []
        for piles in (imagined, real):
            for place, pile in zip(places, piles, strict=True):
                setattr(*place, pile)
            answers.append(answer())
        asked_kinds.add(decision)
        if answers[0] != answers[1]:
            changed.add(decision)

    overhear(table, table.line_up.typed[seat], twice)
    return outcomes(table, games), asked_kinds, changed, table_of(line_up, rules, players, "fixed")


@pytest.mark.parametrize("policy", NAMES + FILES, ids=lambda name: name.rpartition("/")[2])
def test_a_policy_is_legal_fast_repeatable_and_blind_to_hidden_cards(policy):
    slow, asked = policy.endswith(FEW_PLAYOUTS), set()
    short = {"play.max_rounds": 3, "play.laps": 2, "events.auction": 20} if slow else {}
    short |= {"setup.extra_gold": [0, 9, 9, 9]} if slow else {}  # So that it is asked to open.
    games = 4 if slow else 64
    for number, rules in enumerate([short, *map(generated, range(3 if slow else 8))]):
        players = 4 - number % 3
        overheard, kinds, changed, table = play_with_redeals(
            policy, rules, players, number % players, 1 if slow and number else games
        )
        assert not changed, f"rules {number}"
        assert not table.warnings
        assert outcomes(table, len(overheard["one"])) == overheard
        asked |= kinds
    assert asked == set(DECISIONS)
    # The kernel refuses an illegal answer, so playing is the check.
    for number in range(0 if slow else 90):
        table = table_of(
            [policy, policy, "random"][: 2 + number % 3], generated(number), 2 + number % 3
        )
        assert sum(outcomes(table, games, seed=number)["one"]) == games


def peeks(view):
    return count(position_of(view).game.seats[1].draw, 2) % 2 == 0


CHEATS = {
    "turn": lambda view: (lowest if peeks(view) else highest)(view.legal.all),
    "free_card": peeks,
    "opening": lambda view: Bid(1, view.lowest_bid) if peeks(view) and view.supply.ones else None,
    "raise_by": lambda view: int(peeks(view)),
}


@pytest.mark.parametrize("decision", DECISIONS)
def test_a_policy_that_looks_at_hidden_cards_is_caught(decision):
    cheat = Policy(**{decision: partial(CHEATS[decision])})
    _, _, changed, _ = play_with_redeals(cheat, {"play.max_rounds": 4}, 3, 0, 32)
    assert changed == {decision}
