"""What a new rule counts of a player, and whom it means: all, or those with most or fewest."""

from giramazzo.kernel.hands import deck_of
from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import Lanes, least, most, when, word
from giramazzo.kernel.piles import count
from giramazzo.kernel.rulebook import MEASURES, Who
from giramazzo.kernel.state import UNLIMITED, Batch, Seat
from giramazzo.kernel.turn_order import everybody

ONES, TWOS, THREES, CARDS, SETS, GOLD, POINTS = range(len(MEASURES))


@inline
def measure_of(
    measure: int, ones: Lanes, twos: Lanes, threes: Lanes, gold: Lanes, points: Lanes
) -> Lanes:
    """What a group's `counts`, or the `measure` of a `who`, makes of a player who holds these."""
    if measure <= THREES:
        return ones if measure == ONES else twos if measure == TWOS else threes
    if measure <= SETS:
        return word(ones + twos + threes) if measure == CARDS else least(ones, least(twos, threes))
    return gold if measure == GOLD else points


@inline
def held_by(seat: Seat, measure: int) -> Lanes:
    deck = deck_of(seat)
    return measure_of(
        measure, count(deck, 1), count(deck, 2), count(deck, 3), seat.gold, seat.points
    )


@inline
def seats_meant(games: Batch, who: Who) -> Lanes:
    """As bits. All who tie are included."""
    seats, best = everybody(games.rules) | (games.supply & 0), -UNLIMITED
    for number in range(games.rules.players if who.side else 0):
        standing = who.side * held_by(games.seats[number], who.measure)
        seats = when(standing <= best, seats) | when(standing >= best, 1 << number)
        best = most(best, standing)
    return seats
