"""Between two rounds: the event, passing the decks, and free cards."""

from giramazzo.kernel.bank import earn_gold, pay_gold, take_from_supply
from giramazzo.kernel.luck import EVENT, luck_at, place_in_game
from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks
from giramazzo.kernel.machine.lanes import Lanes, below, when, where, word
from giramazzo.kernel.piles import card_of, has
from giramazzo.kernel.policy_calls import pose_to_seat, refuse
from giramazzo.kernel.rulebook import (
    BLANK,
    EVENT_KINDS,
    FREE_ONE,
    FREE_THREE,
    GAIN_GOLD,
    NO_PASS,
    PAY_GOLD,
)
from giramazzo.kernel.state import Batch
from giramazzo.kernel.turn_order import right_of, seat_in_place


@inline
def still_to_come(games: Batch, kind: int) -> Lanes:
    return word(games.event_deck[kind] * games.shuffles - games.tally.events[kind])


@step
def turn_event(batch: Batch) -> None:
    """Turn the top event card. When none is left, they are all shuffled anew first."""
    cards, turned = batch.rules.event_cards, batch.round - 2
    if not cards:
        return
    if turned == cards * batch.shuffles:
        batch.shuffles += 1
    place = place_in_game(batch.round, 0, 0)
    for games in blocks(batch, batch.live):
        luck, _ = luck_at(games.key, place, EVENT, 0)
        pick, event = below(luck, cards * batch.shuffles - turned), 0
        for kind in range(EVENT_KINDS):
            left = still_to_come(games, kind)
            on_top = (pick >= 0) & (pick < left)
            pick -= left
            games.tally.events[kind] += on_top
            muted = (batch.muted_events >> kind) & 1 or batch.muted_round == batch.round
            event = where(on_top, BLANK if muted else kind, event)
        games.event = event


@step
def apply_event(batch: Batch) -> None:
    """The events that act at once, with no decision: gaining gold, and paying it."""
    effects = batch.rules.effects
    for games in blocks(batch, batch.live):
        for place in range(batch.rules.players):
            seat = games.seats[seat_in_place(batch, place)]
            earn_gold(games, seat, when(games.event == GAIN_GOLD, effects.gain_gold))
            pay_gold(games, seat, when(games.event == PAY_GOLD, effects.pay_gold))


@step
def pass_decks(batch: Batch) -> None:
    """Every deck goes to the right, after every `pass_every` rounds, unless `no_pass` is turned."""
    rules, scored = batch.rules, batch.round - 1
    due = rules.play.pass_every != 0 and scored % rules.play.pass_every == 0
    for games in blocks(batch, batch.live):
        passing = (games.event != NO_PASS) & due
        for number in range(rules.players):
            seat = games.seats[number]
            seat.passed_on = where(passing, seat.draw, seat.passed_on)
            seat.given_left = where(passing, 0, seat.given_left)
            seat.given_right = where(passing, 0, seat.given_right)
        for number in range(rules.players):
            receiver = games.seats[right_of(rules, number)]
            receiver.draw = where(passing, games.seats[number].passed_on, receiver.draw)


@inline
def free_value(games: Batch) -> Lanes:
    """The value of the card that this round's event gives; 0 if it gives none."""
    return when(games.event <= FREE_THREE, games.event - FREE_ONE + 1)


@step
def offer_free_card(batch: Batch) -> None:
    for games in blocks(batch, batch.live):
        pose_to_seat(games, has(games.supply, card_of(free_value(games))))


@step
def take_free_card(batch: Batch) -> None:
    for games in blocks(batch, batch.live):
        seat, takes = games.seats[batch.seat], games.question.answer
        refuse(games, (takes < 0) | (takes > 1))
        card = take_from_supply(games, seat, when(takes != 0, card_of(free_value(games))))
        # Before the first lap it joins the deck that is about to be shuffled.
        if batch.lap == 1:
            seat.draw += card
        else:
            seat.discards += card
