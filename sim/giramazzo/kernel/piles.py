"""A pile is one word, ten bits for each value, so piles add and subtract like numbers.

Order is never stored: a draw picks a card by luck from the counts, which is what shuffling does.
"""

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import Lanes, Mask, below, least, when, where, word
from giramazzo.kernel.machine.layout import Many

# Three sets of moves: for a 1, a 2 and a 3.
MovesByValue = tuple[int, int, int] | Many[int]
ONE, TWO, THREE = 1, 1 << 10, 1 << 20
_BITS, _COUNT_MASK = 10, 1023
# The counts of gifts stop here, or a long game would overflow their ten bits.
MOST_REMEMBERED = 1000


@inline
def pile_of(ones: Lanes, twos: Lanes, threes: Lanes) -> Lanes:
    return word(ones * ONE + twos * TWO + threes * THREE)


@inline
def card_of(value: Lanes) -> Lanes:
    """The pile of one card of this value; empty for 0."""
    return word((1 << (_BITS * value)) >> _BITS)


@inline
def count(pile: Lanes, value: int) -> Lanes:
    return word((word(pile) >> (_BITS * (value - 1))) & _COUNT_MASK)


@inline
def size(pile: Lanes) -> Lanes:
    """The product holds prefix sums of the three counts, so its third is their total."""
    return count(word(pile * (ONE + TWO + THREE)), 3)


@inline
def has(pile: Lanes, card: Lanes) -> Mask:
    return word(pile & (card * _COUNT_MASK)) != 0


@inline
def lacks(pile: Lanes, card: Lanes) -> Mask:
    return word(pile & (card * _COUNT_MASK)) == 0


@inline
def capped(pile: Lanes) -> Lanes:
    return pile_of(
        least(count(pile, 1), MOST_REMEMBERED),
        least(count(pile, 2), MOST_REMEMBERED),
        least(count(pile, 3), MOST_REMEMBERED),
    )


@inline
def any_card(pile: Lanes, luck: Lanes) -> tuple[Lanes, Lanes]:
    """One of the pile's cards, each as likely, and the random bits left over for another draw."""
    running = word(pile * (ONE + TWO + THREE))  # prefix sums: the 1s; the 1s and 2s; all
    cards = count(running, 3)
    pick = below(luck, cards)
    card = where(pick < count(running, 1), ONE, where(pick < count(running, 2), TWO, THREE))
    return card, word(luck * cards)


@inline
def card_among(moves: Lanes, by_value: MovesByValue) -> Lanes:
    """The card whose set, of the three given, holds the move; empty if none does."""
    card = when((moves & by_value[0]) != 0, ONE)
    card = where((moves & by_value[1]) != 0, TWO, card)
    return where((moves & by_value[2]) != 0, THREE, card)
