"""Between two rounds: the event, passing the decks, and free cards."""

from twin.new_rules import chosen
from twin.table import PILE_NAMES

FREE_CARDS = {"free_one": 1, "free_two": 2, "free_three": 3}


def open_next_round(table):
    round_scored = table.round
    table.round += 1
    table.lap = 1
    if table.readings["first_player"] == "rotating":
        table.first = (table.first + 1) % len(table.players)
    turn_event(table)

    for player in table.in_turn_order():
        if table.event == "gain_gold":
            table.earn_gold(player, table.rules["effects"]["gain_gold"])
        elif table.event == "pay_gold":
            table.pay_gold(player, table.rules["effects"]["pay_gold"])

    new_event = table.new_events.get(table.event)
    decks = new_event["decks"] if new_event else "as_usual"
    every = table.rules["play"]["pass_every"]
    if every and round_scored % every == 0 and table.event != "no_pass" and decks != "stay":
        pass_decks(table, table.left_of if decks == "left" else table.right_of)
    if new_event:
        for player in chosen(table, new_event["who"]):
            undergo(table, player, new_event)
    table.note("event", event=table.event)
    offer_free_cards(table)


def turn_event(table):
    if not table.events_to_come:
        table.events_to_come = table.all_event_cards()
    if table.events_to_come:
        table.event = table.driver.top_event(table.events_to_come)
        table.events_to_come.remove(table.event)


def pass_decks(table, neighbour_of):
    for player in table.players:
        player.passed_on = player.deck
        player.given_left, player.given_right = [], []
    for player in table.players:
        neighbour_of(player).draw = list(player.passed_on)


def undergo(table, player, event):
    """What a new event does to one player. Between rounds a deck is all in its draw pile."""
    for card, name in PILE_NAMES.items():
        to_return = max(-event[name], 0)
        for _ in range(to_return):
            if card in player.draw and len(player.deck) > table.rules["play"]["min_deck"]:
                player.draw.remove(card)
                table.supply.append(card)
    for card, name in PILE_NAMES.items():
        to_take = max(event[name], 0)
        for _ in range(to_take):
            if card in table.supply:
                table.take(player, card, onto=player.draw)
    table.settle(player, event["gold"], event["points"])


def offer_free_cards(table):
    if table.event not in FREE_CARDS:
        return
    card = FREE_CARDS[table.event]
    for player in table.in_turn_order():
        if card not in table.supply:
            return
        taken = table.driver.takes_free_card(player, card)
        if taken:
            # The first lap's offer comes before the shuffle, when the deck is one pile.
            table.take(player, card, onto=player.draw if table.lap == 1 else player.discards)
        table.note("free_card", seat=player.seat, card=card, taken=taken)
