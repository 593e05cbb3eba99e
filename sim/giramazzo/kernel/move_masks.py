"""A move of the rulebook is one bit, so a set of moves, such as the legal ones, is one word."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import NamedTuple

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import Lanes, Mask, when, where, word
from giramazzo.kernel.piles import MovesByValue, count
from giramazzo.settings.catalogue import ANY, RULEBOOK_CATALOGUE, Action

_VALUES = (1, 2, 3)


class Move(NamedTuple):
    """An action, and the value of the card that it gives to each place; 0 for none."""

    action: str
    right: int = 0
    left: int = 0
    supply: int = 0


def moves_in(action: Action) -> list[Move]:
    """Sorted by the card given to the right, then to the left, then to the supply."""
    choices = (_VALUES if gift == ANY else (gift,) for gift in action.gifts)
    return [Move(action.name, *cards) for cards in product(*choices)]


def gift_masks(moves: Mapping[int, Move]) -> dict[str, tuple[int, int, int]]:
    """Of moves by their bits: those that give a 1, a 2 and a 3 in each way."""

    def by_value(test: Callable[[Move, int], bool]) -> tuple[int, int, int]:
        a, b, c = (sum(bit for bit, move in moves.items() if test(move, v)) for v in _VALUES)
        return a, b, c

    return {
        "to_right": by_value(lambda move, value: move.right == value),
        "to_left": by_value(lambda move, value: move.left == value),
        "to_supply": by_value(lambda move, value: move.supply == value),
        "gives_a_card": by_value(lambda move, value: move[1:].count(value) >= 1),
        "gives_a_pair": by_value(lambda move, value: move[1:].count(value) == 2),
    }


_IN_ORDER = [move for action in RULEBOOK_CATALOGUE.actions for move in moves_in(action)]
# The low bits stay unused, so that a policy that returns a card's value makes no move by accident.
# Where a set of whole actions is meant, they stand for the four new ones.
MOVES = {1 << bit: move for bit, move in enumerate(_IN_ORDER, start=4)}


def moves_of(action: str) -> int:
    return sum(bit for bit, move in MOVES.items() if move.action == action)


BY_ACTION = tuple(moves_of(action.name) for action in RULEBOOK_CATALOGUE.actions)
TAKE_ONE, TAKE_TWO, TAKE_THREE, SELL_PAIR, SELL_HAND, PASS = BY_ACTION
ANY_ACTION = sum(BY_ACTION) - PASS
TAKES = (TAKE_ONE, TAKE_TWO, TAKE_THREE)
TO_RIGHT, TO_LEFT, TO_SUPPLY, GIVES_A_CARD, GIVES_A_PAIR = gift_masks(MOVES).values()


@inline
def is_a(move: Lanes, moves: Lanes) -> Mask:
    return word(move & moves) != 0


@inline
def is_not_one_of(move: Lanes, moves: Lanes) -> Mask:
    several_bits = (move & (move - 1)) != 0
    return ((move & moves) == 0) | several_bits


@inline
def short_of(pile: Lanes, needed: int, by_value: MovesByValue) -> Lanes:
    """The moves that want `needed` cards of a value of which the pile has fewer."""
    return (
        when(count(pile, 1) < needed, by_value[0])
        | when(count(pile, 2) < needed, by_value[1])
        | when(count(pile, 3) < needed, by_value[2])
    )


@inline
def other_than(moves: Lanes, barred: Lanes, otherwise: Lanes) -> Lanes:
    """The moves that are not barred, or `otherwise` if none is left."""
    left = moves ^ (moves & barred)
    return where(left != 0, left, otherwise)
