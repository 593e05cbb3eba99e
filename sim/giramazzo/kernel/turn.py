"""A turn: the legal moves and the five actions. The new hand is drawn in `hands.py`."""

from giramazzo.kernel.bank import earn_gold, take_from_supply
from giramazzo.kernel.hands import deck_of
from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks
from giramazzo.kernel.machine.lanes import Lanes, when
from giramazzo.kernel.move_masks import (
    ANY_ACTION,
    BY_ACTION,
    GIVES_A_CARD,
    GIVES_A_PAIR,
    PASS,
    SELL_HAND,
    SELL_PAIR,
    TAKE_THREE,
    TAKES,
    TO_LEFT,
    TO_RIGHT,
    TO_SUPPLY,
    is_a,
    is_not_one_of,
    other_than,
    short_of,
)
from giramazzo.kernel.piles import MOST_REMEMBERED, capped, card_among, size
from giramazzo.kernel.policy_calls import pose_to_seat, refuse
from giramazzo.kernel.state import Batch, Seat
from giramazzo.kernel.turn_order import left_of, right_of


@inline
def legal_moves(games: Batch, seat: Seat) -> Lanes:
    """What the hand, the supply, the gold and `min_deck` allow; `pass` if that is nothing."""
    rules = games.rules
    spare_cards = size(deck_of(seat)) - rules.play.min_deck
    barred = (
        short_of(seat.hand, 1, GIVES_A_CARD)
        | short_of(seat.hand, 2, GIVES_A_PAIR)
        | short_of(games.supply, 1, TAKES)
        | when((spare_cards < 1) | (seat.gold < rules.actions.three_cost), TAKE_THREE)
        | when(spare_cards < 2, SELL_PAIR)
        | when(spare_cards < rules.play.hand_size, SELL_HAND)
    )
    return other_than(ANY_ACTION, barred, PASS)


@step
def offer_moves(batch: Batch) -> None:
    for games in blocks(batch, batch.live):
        games.question.legal = legal_moves(games, games.seats[batch.seat])
        pose_to_seat(games, True)


@step
def answer_first_move(batch: Batch) -> None:
    """A playout starts with the move that it is to try."""
    for games in blocks(batch, batch.live):
        games.question.answer = games.first_move


@inline
def give(games: Batch, neighbour: Seat, card: Lanes) -> None:
    """A gift goes to the neighbour's discards, or is set aside until the scoring."""
    if games.rules.readings.gifts_set_aside:
        neighbour.set_aside += card
    else:
        neighbour.discards += card


@inline
def gold_for(games: Batch, move: Lanes) -> Lanes:
    """What a sale earns. A 3's cost goes the other way: the move was legal, so it can be paid."""
    actions = games.rules.actions
    return (
        when(is_a(move, SELL_PAIR), actions.sell_pair_gold)
        + when(is_a(move, SELL_HAND), actions.sell_hand_gold)
        - when(is_a(move, TAKE_THREE), actions.three_cost)
    )


@step
def make_move(batch: Batch) -> None:
    """Carry out the move that was answered, which leaves the hand empty."""
    actor = batch.seat
    left, right = left_of(batch.rules, actor), right_of(batch.rules, actor)
    for games in blocks(batch, batch.live):
        seat, move = games.seats[actor], games.question.answer
        refuse(games, is_not_one_of(move, games.question.legal))

        to_right, to_left = card_among(move, TO_RIGHT), card_among(move, TO_LEFT)
        give(games, games.seats[right], to_right)
        give(games, games.seats[left], to_left)
        seat.given_right += to_right
        seat.given_left += to_left

        to_supply = card_among(move, TO_SUPPLY) + when(is_a(move, SELL_HAND), seat.hand)
        games.supply += to_supply
        taken = take_from_supply(games, seat, card_among(move, TAKES))
        seat.discards += seat.hand - to_right - to_left - to_supply + taken
        seat.hand = 0

        earn_gold(games, seat, gold_for(games, move))

        for action in range(len(BY_ACTION)):
            games.tally.actions[action] += is_a(move, BY_ACTION[action])


@step
def cap_gifts_remembered(batch: Batch) -> None:
    """Only matters in games of a thousand turns a player, whose decks hardly ever move."""
    if batch.round * batch.rules.play.laps > MOST_REMEMBERED:
        for games in blocks(batch, batch.live):
            for number in range(batch.rules.players):
                seat = games.seats[number]
                seat.given_left = capped(seat.given_left)
                seat.given_right = capped(seat.given_right)
