"""Drawing a hand, and gathering a deck."""

from giramazzo.kernel.luck import HAND, luck_at, place_in_game
from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks
from giramazzo.kernel.machine.lanes import Lanes, when, word
from giramazzo.kernel.piles import any_card
from giramazzo.kernel.state import Batch, Seat


@inline
def deck_of(seat: Seat) -> Lanes:
    return word(seat.draw + seat.hand + seat.discards + seat.set_aside)


@inline
def gather_deck(seat: Seat) -> Lanes:
    deck = deck_of(seat)
    seat.draw, seat.hand, seat.discards, seat.set_aside = deck, 0, 0, 0
    return deck


@step
def draw_hand(batch: Batch, drawer: int, lap: int) -> None:
    """Draw into an empty hand, after the turn of `lap`, or at the deal for lap 0."""
    place = place_in_game(batch.round, lap, drawer)
    hand_size, set_aside = batch.rules.play.hand_size, batch.rules.readings.gifts_set_aside
    for games in blocks(batch, batch.live):
        seat = games.seats[drawer]
        draw, discards, hand = seat.draw, seat.discards, 0
        luck = spare = 0
        for drawn in range(hand_size):
            # 32 random bits serve two cards: a third would be biased in the largest piles.
            if drawn % 4 == 0:
                luck, spare = luck_at(games.key, place, HAND, drawn // 4)
            elif drawn % 2 == 0:
                luck = spare
            # The discards are reshuffled only when a card is needed and the draw pile is empty.
            reshuffled = when(draw == 0, discards)
            draw, discards = draw + reshuffled, discards - reshuffled
            if set_aside:
                reshuffled = when(draw == 0, seat.set_aside)
                draw += reshuffled
                seat.set_aside -= reshuffled
            card, luck = any_card(draw, luck)
            draw, hand = draw - card, hand + card
        seat.draw, seat.discards, seat.hand = draw, discards, hand
