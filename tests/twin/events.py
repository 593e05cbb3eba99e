"""Between two rounds: the event, passing the decks, and free cards."""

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

    every = table.rules["play"]["pass_every"]
    if every and round_scored % every == 0 and table.event != "no_pass":
        pass_decks(table)
    table.note("event", event=table.event)
    offer_free_cards(table)


def turn_event(table):
    if not table.events_to_come:
        table.events_to_come = table.all_event_cards()
    if table.events_to_come:
        table.event = table.driver.top_event(table.events_to_come)
        table.events_to_come.remove(table.event)


def pass_decks(table):
    for player in table.players:
        player.passed_on = player.deck
        player.given_left, player.given_right = [], []
    for player in table.players:
        table.right_of(player).draw = list(player.passed_on)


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
