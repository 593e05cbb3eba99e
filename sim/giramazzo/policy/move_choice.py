"""Choosing one move from a set of moves, such as `view.legal.take_three`. An empty set is false."""

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import below, popcount, when, where, word
from giramazzo.kernel.move_masks import TO_LEFT, TO_RIGHT, TO_SUPPLY
from giramazzo.kernel.new_moves import NEW_MOVE
from giramazzo.kernel.piles import MovesByValue
from giramazzo.kernel.turn_order import lowest_bit


@inline
def _unless_new(moves: int, chosen: int) -> int:
    """So that `lowest(new_move(view, "swap") or legal.take_two)` means what it says."""
    return where(moves >= NEW_MOVE, moves, chosen)


@inline
def lowest(moves: int) -> int:
    """Of one action's moves, the one with the lowest cards: right before left before supply."""
    return _unless_new(moves, lowest_bit(moves))


@inline
def highest(moves: int) -> int:
    """Of one action's moves, the one with the highest cards: right before left before supply."""
    smeared = word(moves | (moves >> 1))
    smeared = word(smeared | (smeared >> 2))
    smeared = word(smeared | (smeared >> 4))
    smeared = word(smeared | (smeared >> 8))
    smeared = word(smeared | (smeared >> 16))
    return _unless_new(moves, smeared ^ (smeared >> 1))


@inline
def with_value(by_value: MovesByValue, value: int) -> int:
    """The set for this value, or every move for 0."""
    return word(
        when(value == 0, -1)
        | when(value == 1, by_value[0])
        | when(value == 2, by_value[1])
        | when(value == 3, by_value[2])
    )


@inline
def giving(moves: int, right: int = 0, left: int = 0, supply: int = 0) -> int:
    """Those of the moves that give a card of this value to each place that is named."""
    moves = word(moves & with_value(TO_RIGHT, right))
    return word(moves & with_value(TO_LEFT, left) & with_value(TO_SUPPLY, supply))


@inline
def roll(luck: int, sides: int) -> int:
    """A number from 0 to `sides` - 1, each as likely, from `view.luck`."""
    return below(luck, sides)


@inline
def _halve(counts: int, skip: int, at: int, width: int) -> tuple[int, int]:
    """A step of the binary search for set bit number `skip`, counted from bit `at`. Each `width`
    bits of `counts` say how many bits are set there."""
    lower = word(word(counts >> at) & (2 * width - 1))
    return word(skip - when(skip >= lower, lower)), word(at + when(skip >= lower, width))


@inline
def place_of_bit(moves: int, skip: int) -> int:
    """Where the set bit is that has `skip` others below it."""
    # The steps of a SWAR popcount, since AVX2 has no instruction for it.
    in_2 = word(moves - (word(moves >> 1) & 0x55555555))
    in_4 = word((in_2 & 0x33333333) + (word(in_2 >> 2) & 0x33333333))
    in_8 = word(word(in_4 + (in_4 >> 4)) & 0x0F0F0F0F)
    skip, at = _halve(word(in_8 + (in_8 >> 8)), skip, word(0), 16)
    skip, at = _halve(in_8, skip, at, 8)
    skip, at = _halve(in_4, skip, at, 4)
    skip, at = _halve(in_2, skip, at, 2)
    skip, at = _halve(moves, skip, at, 1)
    return at


@inline
def any_of(moves: int, luck: int) -> int:
    """One of the moves, each as likely, by `view.luck`."""
    moves = word(moves)
    return _unless_new(moves, (1 << place_of_bit(moves, below(luck, popcount(moves)))) & moves)
