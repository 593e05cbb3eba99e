"""What a new rule counts of a player, and whom it means: all, or those with most or fewest."""

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import Lanes, least, most, when
from giramazzo.kernel.piles import count, size
from giramazzo.kernel.rulebook import MEASURES, Who
from giramazzo.kernel.state import UNLIMITED, Batch, Seat
from giramazzo.kernel.turn_order import everybody

ONES, TWOS, THREES, CARDS, SETS, GOLD, POINTS = range(len(MEASURES))


@inline
def measure_of(measure: int, deck: Lanes, gold: Lanes, points: Lanes) -> Lanes:
    if measure <= THREES:
        return count(deck, measure + 1)
    if measure == CARDS:
        return size(deck)
    if measure == SETS:
        return least(count(deck, 1), least(count(deck, 2), count(deck, 3)))
    return gold if measure == GOLD else points


@inline
def held_by(seat: Seat, measure: int) -> Lanes:
    """Between two rounds, when the draw pile is the whole deck."""
    return measure_of(measure, seat.draw, seat.gold, seat.points)


@inline
def seats_meant(games: Batch, who: Who) -> Lanes:
    """As bits. All who tie are included."""
    seats, best = everybody(games.rules) | (games.supply & 0), -UNLIMITED
    for number in range(games.rules.players if who.side else 0):
        standing = who.side * held_by(games.seats[number], who.measure)
        seats = when(standing <= best, seats) | when(standing >= best, 1 << number)
        best = most(best, standing)
    return seats
