"""What a rule can know. A fact is an item of one part of the view."""

from typing import Any

from giramazzo.kernel.events import still_to_come
from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import least, where, word
from giramazzo.policy.tier_distances import above_tier, to_next_tier
from giramazzo.policy.view import Opponent, View, position_of

(
    DECK,
    HAND,
    DRAW_PILE,
    DISCARDS,
    SUPPLY,
    PASSED_ON,
    GIVEN_LEFT,
    GIVEN_RIGHT,
    EVENT,
    TO_COME,
    LEFT,
    RIGHT,
    MISSING,
    SPARE,
    LEAD,
    PLAIN,
    HELD,
    ACTION,
    SETS,
    SPARE_IN_HAND,
) = range(20)
GOLD, POINTS, PLACE, ROUND, LAP, BANK, CARD, BID, BIDDERS, LOWEST_BID, TURNS_LEFT = range(11)
# No fact counts for more, so that the longest sum of a rule stays within 32 bits.
HUGE = 10_000_000


@inline
def zeros_like(lanes: int) -> int:
    """0 in every lane. Adding it broadcasts a number that all the games share."""
    return word(lanes & 0)


@inline
def _of_opponent(player: Opponent, item: int) -> int:
    zero = zeros_like(player.gold)
    return (
        player.gold,
        player.points,
        player.deck_size,
        player.declared_twos,
        player.declared_threes,
        zero + word(player.still_in),
        zero + word(player.high_bidder),
    )[item]


@inline
def _plain(view: View, item: int) -> int:
    zero = zeros_like(view.gold)
    return (
        view.gold,
        view.points,
        zero + view.place,
        zero + view.round,
        zero + view.lap,
        view.bank,
        zero + view.card,
        zero + view.bid,
        zero + view.bidders,
        view.lowest_bid,
        word(zero + view.rules.play.laps - view.lap + 1),
    )[item]


@inline
def fact(view: View, part: int, item: int, chosen: int) -> int:
    """`chosen` is the action that a turn has settled on: all its moves, or a new one's bit."""
    found: Any
    if part == DECK:
        found = view.deck[item]
    elif part == HAND:
        found = view.hand[item]
    elif part == DRAW_PILE:
        found = view.draw_pile[item]
    elif part == DISCARDS:
        found = view.discards[item]
    elif part == SUPPLY:
        found = view.supply[item]
    elif part == PASSED_ON:
        found = view.passed_on[item]
    elif part == GIVEN_LEFT:
        found = view.given_left[item]
    elif part == GIVEN_RIGHT:
        found = view.given_right[item]
    elif part == EVENT:
        found = word(position_of(view).game.event == item)
    elif part == TO_COME:
        found = still_to_come(position_of(view).game, item)
    elif LEFT <= part <= RIGHT:
        found = _of_opponent(view.left if part == LEFT else view.right, item)
    elif MISSING <= part <= SPARE:
        ladder = view.rules.scoring.twos if item == 1 else view.rules.scoring.threes
        held = view.deck[item]
        found = to_next_tier(ladder, held) if part == MISSING else above_tier(ladder, held)
    elif part == LEAD:
        found = view.lead
    elif part == PLAIN:
        found = _plain(view, item)
    elif part == HELD:
        deck = view.deck
        found = where(view.card == 1, deck.ones, where(view.card == 2, deck.twos, deck.threes))
    elif part == SETS:
        found = least(view.deck.ones, least(view.deck.twos, view.deck.threes))
    elif part == SPARE_IN_HAND:
        hand, scoring = view.hand, view.rules.scoring
        twos = least(hand.twos, above_tier(scoring.twos, view.deck.twos))
        threes = least(hand.threes, above_tier(scoring.threes, view.deck.threes))
        found = word(hand.ones + twos + threes)
    else:
        found = word((chosen & item) != 0)
    return least(found, HUGE)
