"""A move is one bit, so a set of moves, such as the legal ones, is one word."""

from collections.abc import Callable
from typing import NamedTuple

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import Lanes, Mask, when, where, word
from giramazzo.kernel.piles import count

ACTIONS = ("take_one", "take_two", "take_three", "sell_pair", "sell_hand", "pass")
_VALUES = (1, 2, 3)


class Move(NamedTuple):
    """An action, and the value of the card that it gives to each place; 0 for none."""

    action: str
    right: int = 0
    left: int = 0
    supply: int = 0


# Within an action, sorted by the card given to the right, then to the left, then to the supply.
_IN_ORDER = (
    Move("take_one"),
    *(Move("take_two", right=a) for a in _VALUES),
    *(Move("take_three", right=a, left=b) for a in _VALUES for b in _VALUES),
    *(Move("sell_pair", left=a, supply=b) for a in _VALUES for b in _VALUES),
    Move("sell_hand"),
    Move("pass"),
)
# The low bits stay unused, so that a policy that returns a card's value makes no move by accident.
MOVES = {1 << bit: move for bit, move in enumerate(_IN_ORDER, start=4)}


def _all_where(test: Callable[[Move], bool]) -> int:
    return sum(bit for bit, move in MOVES.items() if test(move))


def _by_value(test: Callable[[Move, int], bool]) -> tuple[int, int, int]:
    def of(value: int) -> int:
        return _all_where(lambda move: test(move, value))

    return of(1), of(2), of(3)


def moves_of(action: str) -> int:
    return _all_where(lambda move: move.action == action)


BY_ACTION = tuple(moves_of(action) for action in ACTIONS)
TAKE_ONE, TAKE_TWO, TAKE_THREE, SELL_PAIR, SELL_HAND, PASS = BY_ACTION
ANY_ACTION = sum(BY_ACTION) - PASS
TAKES = (TAKE_ONE, TAKE_TWO, TAKE_THREE)
TO_RIGHT = _by_value(lambda move, value: move.right == value)
TO_LEFT = _by_value(lambda move, value: move.left == value)
TO_SUPPLY = _by_value(lambda move, value: move.supply == value)
GIVES_A_CARD = _by_value(lambda move, value: move[1:].count(value) >= 1)
GIVES_A_PAIR = _by_value(lambda move, value: move[1:].count(value) == 2)


@inline
def is_a(move: Lanes, moves: Lanes) -> Mask:
    return word(move & moves) != 0


@inline
def is_not_one_of(move: Lanes, moves: Lanes) -> Mask:
    several_bits = (move & (move - 1)) != 0
    return ((move & moves) == 0) | several_bits


@inline
def short_of(pile: Lanes, needed: int, by_value: tuple[int, int, int]) -> Lanes:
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
