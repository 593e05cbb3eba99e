"""Playouts: games that start in the middle of a turn, with the unseen cards dealt anew in each."""

from giramazzo.kernel.hands import draw_hand
from giramazzo.kernel.luck import UNSEEN, luck_at, place_in_game
from giramazzo.kernel.machine.compiling import step
from giramazzo.kernel.machine.cursors import blocks
from giramazzo.kernel.piles import any_card
from giramazzo.kernel.state import Batch


@step
def resume(batch: Batch) -> None:
    """Copy `batch.start` into every lane. Seats count from this round's first player."""
    rules, start = batch.rules, batch.start
    batch.round, batch.lap, batch.place, batch.first = start.round, start.lap, start.place, 0
    batch.shuffles = 1 + max(start.round - 2, 0) // max(rules.event_cards, 1)
    for games in blocks(batch, batch.live):
        games.supply, games.bank, games.point_bank = start.supply, start.bank, start.point_bank
        games.event = start.event
        games.decks_moved, games.passed_left = start.decks_moved, start.passed_left
        for kind in range(rules.event_kind_count):
            shuffled = rules.event_kinds[kind].cards * batch.shuffles
            games.tally.events[kind] = shuffled - start.to_come[kind]
        unseen = start.unseen
        for number in range(rules.players):
            seat, known = games.seats[number], start.seats[number]
            seat.draw, seat.hand = known.draw, known.hand
            seat.discards, seat.set_aside = known.discards, known.set_aside
            seat.gold, seat.points, seat.passed_on = known.gold, known.points, known.passed_on
            seat.given_left, seat.given_right = known.given_left, known.given_right
            seat.declared_twos, seat.declared_threes = known.declared_twos, known.declared_threes
            place = place_in_game(0, 0, number)
            for dealt in range(known.unseen_cards):
                card, _ = any_card(unseen, luck_at(games.key, place, UNSEEN, dealt)[0])
                unseen -= card
                seat.draw += card
    for number in range(rules.players):
        if number != start.place:
            draw_hand(batch, number, 0)
