"""Gold, points and cards changing hands between a player and the table."""

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import Lanes, least, when
from giramazzo.kernel.piles import ONE, THREE, TWO, lacks
from giramazzo.kernel.state import Batch, Seat


@inline
def earn_gold(games: Batch, seat: Seat, gold: Lanes) -> None:
    """A player who earns more than the bank has gets what is left."""
    gold = least(gold, games.bank)
    games.bank -= gold
    seat.gold += gold


@inline
def earn_points(games: Batch, seat: Seat, points: Lanes) -> None:
    if games.rules.readings.point_bank_limited:
        points = least(points, games.point_bank)
        games.point_bank -= points
    seat.points += points


@inline
def _payable(games: Batch, due: Lanes, held: Lanes) -> Lanes:
    """A short payment: there is no debt, so a player pays what they have, or else nothing."""
    if games.rules.readings.short_payment_nothing:
        return when(due <= held, due)
    return least(due, held)


@inline
def pay_gold(games: Batch, seat: Seat, due: Lanes) -> None:
    gold = _payable(games, due, seat.gold)
    seat.gold -= gold
    games.bank += gold


@inline
def pay_points(games: Batch, seat: Seat, due: Lanes) -> None:
    points = _payable(games, due, seat.points)
    seat.points -= points
    if games.rules.readings.point_bank_limited:
        games.point_bank += points


@inline
def last_card_points(games: Batch, card: Lanes) -> Lanes:
    """For a 2 or a 3, just taken, that emptied its pile."""
    if games.rules.readings.last_card_both_piles:
        emptied = lacks(games.supply, TWO + THREE)
    else:
        emptied = lacks(games.supply, card)
    return when((card > ONE) & emptied, games.rules.play.last_card_points)


@inline
def take_from_supply(games: Batch, seat: Seat, card: Lanes) -> Lanes:
    games.supply -= card
    earn_points(games, seat, last_card_points(games, card))
    return card
