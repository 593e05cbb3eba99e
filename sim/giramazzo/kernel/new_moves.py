"""The moves of the designer's own actions.

An action has up to nine, in the order of `moves_in`, and a set of them is a word with a bit for
each. A single move, as a policy answers it, is `(action + 1) * NEW_MOVE + index`. That shares no
bit with the rulebook's moves, and is greater than any set of them.
"""

from collections.abc import Iterable
from functools import lru_cache

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import Lanes, popcount, when, where, word
from giramazzo.kernel.move_masks import MOVES, PASS, Move, moves_in, other_than, short_of
from giramazzo.kernel.piles import card_of, has
from giramazzo.kernel.rulebook import FIRST_NEW_ACTION, ActionRule
from giramazzo.kernel.state import Batch, Seat
from giramazzo.kernel.turn_order import lowest_bit
from giramazzo.settings.catalogue import Catalogue

NEW_MOVE = 2 * max(MOVES)
_INDEX = min(MOVES) - 1


@lru_cache(maxsize=16)
def moves_by_word(catalogue: Catalogue) -> dict[int, Move]:
    """Every move of a rule set: the rulebook's, and then each new action's."""
    return MOVES | {
        number * NEW_MOVE + index: move
        for number, action in enumerate(catalogue.actions[FIRST_NEW_ACTION:], start=1)
        for index, move in enumerate(moves_in(action))
    }


def listed_moves(moves: int, new_moves: Iterable[int] = ()) -> list[int]:
    """A set of the rulebook's moves, and one for each new action, as single moves."""
    return [move for move in MOVES if move & moves] + [
        number * NEW_MOVE + index
        for number, own in enumerate(new_moves, start=1)
        for index in range(own.bit_length())
        if (own >> index) & 1
    ]


@inline
def lowest_new_move(moves: Lanes, number: int) -> Lanes:
    """Of a set of the moves of new action `number`; 0 if it is empty."""
    return when(moves != 0, word((number + 1) * NEW_MOVE + popcount(lowest_bit(moves) - 1)))


@inline
def move_within(move: Lanes, number: int) -> Lanes:
    """A single move as a set of those of new action `number`; empty if it is not one of them."""
    index = move & _INDEX
    return when(move - index == (number + 1) * NEW_MOVE, 1 << index)


@inline
def legal_moves_of(action: ActionRule, games: Batch, seat: Seat, spare_cards: Lanes) -> Lanes:
    """The supply and the price count as they are before anything is given or earned."""
    barred = short_of(seat.hand, 1, action._masks.gives_a_card)
    barred |= short_of(seat.hand, 2, action._masks.gives_a_pair)
    able = (seat.gold >= -action.gold) & (seat.points >= -action.points)
    able &= spare_cards >= action.shrinks
    if action.takes:
        able &= has(games.supply, card_of(action.takes))
    return when(able, action._masks.moves ^ (action._masks.moves & barred))


@inline
def offer(games: Batch, barred: int) -> None:
    """The legal moves less the barred ones, unless that leaves none.

    A policy that knows only the rulebook's always finds one of those, be it only `PASS`.
    """
    question, count = games.question, games.rules.new_action_count
    if not count:
        question.offered = other_than(question.legal, barred, question.legal)
        return
    allowed = any_allowed = question.legal ^ (question.legal & barred)
    for number in range(count):
        any_allowed |= when((barred >> number) & 1 == 0, question.new_legal[number])
    for number in range(count):
        is_offered = (any_allowed == 0) | ((barred >> number) & 1 == 0)
        question.new_offered[number] = when(is_offered, question.new_legal[number])
    allowed = where(any_allowed == 0, question.legal, allowed)
    question.offered = where(allowed == 0, PASS, allowed)


@inline
def with_pass_replaced(games: Batch, reply: Lanes) -> Lanes:
    """Such a policy's `PASS` is the first new action on offer, with its lowest cards, if any."""
    question = games.question
    for number in range(games.rules.new_action_count):
        moves = question.new_offered[number]
        replaced = (reply == PASS) & (question.offered == PASS) & (moves != 0)
        reply = where(replaced, lowest_new_move(moves, number), reply)
    return reply
