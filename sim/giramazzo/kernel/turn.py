"""A turn: the legal moves, and making one. The new hand is drawn in `hands.py`."""

from giramazzo.kernel.bank import earn_gold, earn_points, take_from_supply
from giramazzo.kernel.hands import deck_of
from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks
from giramazzo.kernel.machine.lanes import Lanes, when
from giramazzo.kernel.move_masks import (
    BY_ACTION,
    GIVES_A_CARD,
    GIVES_A_PAIR,
    PASS,
    SELL_HAND,
    SELL_PAIR,
    TAKE_ONE,
    TAKE_THREE,
    TAKE_TWO,
    TAKES,
    TO_LEFT,
    TO_RIGHT,
    TO_SUPPLY,
    is_a,
    is_not_one_of,
    short_of,
)
from giramazzo.kernel.new_moves import legal_moves_of, move_within
from giramazzo.kernel.piles import MOST_REMEMBERED, capped, card_among, card_of, size
from giramazzo.kernel.policy_calls import pose_to_seat, refuse
from giramazzo.kernel.rulebook import FIRST_NEW_ACTION
from giramazzo.kernel.state import Batch, Seat
from giramazzo.kernel.turn_order import left_of, right_of


@inline
def legal_moves(games: Batch, seat: Seat, spare_cards: Lanes) -> Lanes:
    """Those of the rulebook that the hand, the supply, the gold and `min_deck` allow."""
    rules = games.rules
    barred = (
        short_of(seat.hand, 1, GIVES_A_CARD)
        | short_of(seat.hand, 2, GIVES_A_PAIR)
        | short_of(games.supply, 1, TAKES)
        | when((spare_cards < 1) | (seat.gold < rules.actions.three_cost), TAKE_THREE)
        | when(spare_cards < 2, SELL_PAIR)
        | when(spare_cards < rules.play.hand_size, SELL_HAND)
    )
    if rules.actions.one_cost or rules.actions.two_cost:
        barred |= when(seat.gold < rules.actions.one_cost, TAKE_ONE)
        barred |= when(seat.gold < rules.actions.two_cost, TAKE_TWO)
    return rules._moves_on ^ (rules._moves_on & barred)


@step
def offer_moves(batch: Batch) -> None:
    """`pass` is legal only when no action is."""
    rules = batch.rules
    for games in blocks(batch, batch.live):
        seat, question = games.seats[batch.seat], games.question
        spare_cards = size(deck_of(seat)) - rules.play.min_deck
        legal = any_legal = legal_moves(games, seat, spare_cards)
        for number in range(rules.new_action_count):
            moves = legal_moves_of(rules.new_actions[number], games, seat, spare_cards)
            question.new_legal[number] = moves
            any_legal |= moves
        question.legal = legal | when(any_legal == 0, PASS)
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
    """What a sale earns. A cost goes the other way: the move was legal, so it can be paid."""
    actions = games.rules.actions
    gold = (
        when(is_a(move, SELL_PAIR), actions.sell_pair_gold)
        + when(is_a(move, SELL_HAND), actions.sell_hand_gold)
        - when(is_a(move, TAKE_THREE), actions.three_cost)
    )
    if actions.one_cost or actions.two_cost:
        gold -= when(is_a(move, TAKE_ONE), actions.one_cost)
        gold -= when(is_a(move, TAKE_TWO), actions.two_cost)
    return gold


@inline
def _exchange(
    games: Batch, to_right: Lanes, to_left: Lanes, to_supply: Lanes, card: Lanes, gold: Lanes
) -> None:
    """The player gives, then takes, then settles the gold. That leaves the hand empty."""
    seat = games.seats[games.seat]
    give(games, games.seats[right_of(games.rules, games.seat)], to_right)
    give(games, games.seats[left_of(games.rules, games.seat)], to_left)
    seat.given_right += to_right
    seat.given_left += to_left
    games.supply += to_supply
    taken = take_from_supply(games, seat, card)
    seat.discards += seat.hand - to_right - to_left - to_supply + taken
    seat.hand = 0
    earn_gold(games, seat, gold)


@inline
def _make_move(games: Batch, new_actions: int) -> None:
    seat, move, question = games.seats[games.seat], games.question.answer, games.question
    illegal = is_not_one_of(move, question.legal)
    to_right, to_left = card_among(move, TO_RIGHT), card_among(move, TO_LEFT)
    to_supply = card_among(move, TO_SUPPLY) + when(is_a(move, SELL_HAND), seat.hand)
    card, gold, points = card_among(move, TAKES), gold_for(games, move), 0
    for number in range(new_actions):
        action = games.rules.new_actions[number]
        own = move_within(move, number) & question.new_legal[number]
        illegal &= own == 0
        to_right += card_among(own, action._masks.to_right)
        to_left += card_among(own, action._masks.to_left)
        to_supply += card_among(own, action._masks.to_supply)
        card += when(own != 0, card_of(action.takes))
        gold += when(own != 0, action.gold)
        points += when(own != 0, action.points)
        games.tally.actions[FIRST_NEW_ACTION + number] += own != 0
    refuse(games, illegal)
    _exchange(games, to_right, to_left, to_supply, card, gold)
    if new_actions:
        earn_points(games, seat, points)
    for kind in range(len(BY_ACTION)):
        games.tally.actions[kind] += is_a(move, BY_ACTION[kind])


@step
def make_move(batch: Batch) -> None:
    """Carry out the move that was answered."""
    # Two copies of the loop, so that the rulebook's has no code for new actions.
    if batch.rules.new_action_count:
        for games in blocks(batch, batch.live):
            _make_move(games, batch.rules.new_action_count)
    else:
        for games in blocks(batch, batch.live):
            _make_move(games, 0)


@step
def cap_gifts_remembered(batch: Batch) -> None:
    """Only matters in games of a thousand turns a player, whose decks hardly ever move."""
    if batch.round * batch.rules.play.laps > MOST_REMEMBERED:
        for games in blocks(batch, batch.live):
            for number in range(batch.rules.players):
                seat = games.seats[number]
                seat.given_left = capped(seat.given_left)
                seat.given_right = capped(seat.given_right)
