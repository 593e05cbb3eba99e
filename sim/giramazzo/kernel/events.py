"""Between two rounds: the event, passing the decks, and free cards."""

from giramazzo.kernel.bank import (
    earn_gold,
    earn_points,
    last_card_points,
    pay_gold,
    pay_points,
    take_from_supply,
)
from giramazzo.kernel.luck import EVENT, luck_at, place_in_game
from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks
from giramazzo.kernel.machine.lanes import Lanes, Mask, below, lanes_of, least, when, where, word
from giramazzo.kernel.measures import seats_meant
from giramazzo.kernel.piles import card_of, count, has, size
from giramazzo.kernel.policy_calls import pose_to_seat, refuse
from giramazzo.kernel.rulebook import BLANK, FREE_ONE, FREE_THREE, EventRule
from giramazzo.kernel.state import Batch, Seat
from giramazzo.kernel.turn_order import left_of, right_of, seat_in_place


@inline
def still_to_come(games: Batch, kind: int) -> Lanes:
    return word(games.rules.event_kinds[kind].cards * games.shuffles - games.tally.events[kind])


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
        for kind in range(batch.rules.event_kind_count):
            left = still_to_come(games, kind)
            on_top = (pick >= 0) & (pick < left)
            pick -= left
            games.tally.events[kind] += on_top
            muted = (batch.muted_events >> kind) & 1 or batch.muted_round == batch.round
            event = where(on_top, BLANK if muted else kind, event)
        games.event = event


@step
def pass_decks(batch: Batch) -> None:
    """Every deck goes to the right after every `pass_every` rounds, unless the event says not."""
    rules, scored = batch.rules, batch.round - 1
    due = rules.play.pass_every != 0 and scored % rules.play.pass_every == 0
    for games in blocks(batch, batch.live):
        passing = (((rules.decks_stay >> games.event) & 1) == 0) & due
        games.decks_moved = when(passing, 1)
        for number in range(rules.players):
            seat = games.seats[number]
            seat.passed_on = where(passing, seat.draw, seat.passed_on)
            seat.given_left = where(passing, 0, seat.given_left)
            seat.given_right = where(passing, 0, seat.given_right)
        for number in range(rules.players):
            receiver = games.seats[right_of(rules, number)]
            receiver.draw = where(passing, games.seats[number].passed_on, receiver.draw)
        if rules.decks_go_left:
            leftwards = passing & (((rules.decks_go_left >> games.event) & 1) != 0)
            games.passed_left = where(passing, leftwards, games.passed_left)
            for number in range(rules.players):
                receiver = games.seats[left_of(rules, number)]
                receiver.draw = where(leftwards, games.seats[number].passed_on, receiver.draw)


@inline
def _exchange_cards(games: Batch, seat: Seat, event: EventRule, affected: Mask) -> None:
    """Cards go back while `min_deck` allows, and then others come while the supply has them."""
    for value in range(1, 4):
        if event.takes[value - 1] < 0:
            spare = least(count(seat.draw, value), size(seat.draw) - games.rules.play.min_deck)
            cards = when(affected, least(spare, -event.takes[value - 1])) * card_of(value)
            seat.draw -= cards
            games.supply += cards
    for value in range(1, 4):
        if event.takes[value - 1] > 0:
            taken = when(affected, least(count(games.supply, value), event.takes[value - 1]))
            games.supply -= taken * card_of(value)
            seat.draw += taken * card_of(value)
            earn_points(games, seat, last_card_points(games, when(taken > 0, card_of(value))))


@inline
def _settle(games: Batch, seat: Seat, event: EventRule, affected: Mask) -> None:
    if event.gold > 0:
        earn_gold(games, seat, when(affected, event.gold))
    elif event.gold:
        pay_gold(games, seat, when(affected, -event.gold))
    if event.points > 0:
        earn_points(games, seat, when(affected, event.points))
    elif event.points:
        pay_points(games, seat, when(affected, -event.points))


@step
def apply_event(batch: Batch) -> None:
    """What an event does at once, with no decision, to each player whom it means."""
    rules = batch.rules
    for kind in range(rules.event_kind_count):
        event = rules.event_kinds[kind]
        if not (event._acts and event.cards):
            continue
        moves_cards = event.takes[0] or event.takes[1] or event.takes[2]
        for games in blocks(batch, batch.live):
            turned = games.event == kind
            if not lanes_of(turned):
                continue
            seats = when(turned, seats_meant(games, event.who))
            if batch.watched:
                games.affected = where(turned, seats, games.affected)
            for place in range(rules.players):
                number = seat_in_place(batch, place)
                seat, affected = games.seats[number], (seats & (1 << number)) != 0
                if moves_cards:
                    _exchange_cards(games, seat, event, affected)
                _settle(games, seat, event, affected)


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
