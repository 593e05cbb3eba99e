"""Who sits where, and who plays when. A set of seats is one word, a bit for each."""

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import Lanes, where, word
from giramazzo.kernel.rulebook import Rulebook
from giramazzo.kernel.state import Batch


@inline
def _wrapped(rules: Rulebook, seat: Lanes) -> Lanes:
    return word(seat - rules.players * (seat >= rules.players))


@inline
def seat_after(rules: Rulebook, seat: Lanes, steps: int) -> Lanes:
    """The seat that plays `steps` turns later, for fewer steps than there are players."""
    return _wrapped(rules, word(seat + steps))


@inline
def seat_in_place(batch: Batch, place: int) -> int:
    return seat_after(batch.rules, batch.first, place)


@inline
def place_of(batch: Batch, seat: Lanes) -> Lanes:
    return seat_after(batch.rules, seat, batch.rules.players - batch.first)


@inline
def left_of(rules: Rulebook, seat: Lanes) -> Lanes:
    return seat_after(rules, seat, rules.players - 1 if rules.readings.turn_direction_right else 1)


@inline
def right_of(rules: Rulebook, seat: Lanes) -> Lanes:
    return seat_after(rules, seat, 1 if rules.readings.turn_direction_right else rules.players - 1)


@inline
def everybody(rules: Rulebook) -> int:
    return word((1 << rules.players) - 1)


@inline
def seat_of(bit: Lanes) -> Lanes:
    """The base-2 logarithm of 1, 2, 4 or 8."""
    return word((bit >> 1) - (bit >> 3))


@inline
def lowest_bit(bits: Lanes) -> Lanes:
    return word(bits & (0 - bits))


@inline
def next_among(seats: Lanes, after: Lanes) -> tuple[Lanes, Lanes]:
    """The first of `seats` to play after the seat `after`, and the seats skipped on the way."""
    later = 0 - 2 * after  # every bit above it
    before_wrap = (seats & later) != 0
    found = lowest_bit(where(before_wrap, seats & later, seats))
    earlier = found - 1
    return found, where(before_wrap, later & earlier, later | earlier)
