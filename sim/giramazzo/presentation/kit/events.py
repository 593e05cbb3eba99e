"""The rules between two rounds, of the events, and of an auction."""

from dataclasses import replace

from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Item, as_sentence, sentences
from giramazzo.presentation.text.names import listed
from giramazzo.settings.catalogue import FREE_CARDS, Event
from giramazzo.settings.rule_sentences import event_effect, tokens_text
from giramazzo.translation import _, ngettext, number


def _when_decks_move(game: Game) -> str:
    if (every := game.pass_every) == 1:
        return ""
    rounds = list(map(number, range(every, game.last_round or 3 * every, every)))
    if not game.last_round:
        words = _("This happens only after rounds {first}, {second} and so on.")
    elif len(rounds) > 4:
        words = _("This happens only after rounds {first}, {second} and so on, up to {last}.")
    else:
        return ngettext(
            "This happens only after round {rounds}.",
            "This happens only after rounds {rounds}.",
            len(rounds),
        ).format(rounds=listed(rounds))
    return words.format(first=rounds[0], second=rounds[1], last=rounds[-1])


def passing_sentence(game: Game) -> str:
    if not game.pass_every:
        return ""
    passing = _("Everybody hands their whole deck to the neighbour on the right.")
    if any(each.decks != "as_usual" for each in game.events):
        passing = _(
            "Everybody hands their whole deck to the neighbour on the right, unless the event "
            "says otherwise."
        )
    return sentences(passing, _when_decks_move(game))


def rotating_sentence(game: Game) -> str:
    if not game.rotates:
        return ""
    return _("The next player in turn order becomes first player. Seat numbers do not change.")


def applying_sentence(game: Game) -> str:
    if not game.events:
        return ""
    said = _("Do what the card says, one player at a time in turn order.")
    if game.rotates:
        said = _("Do what the card says, one player at a time, from the new first player.")
    return sentences(said, _("Do so even if the decks were not passed.") * bool(game.pass_every))


def between_rounds(game: Game) -> list[Item]:
    turning = _(
        "Turn the top event card, which is the event of the coming round. If there is none left, "
        "first shuffle them all into a new pile."
    )
    passing = passing_sentence(game)
    return [
        Item(rotating_sentence(game), _("New first player")),
        Item(turning if game.events else "", _("Turn an event")),
        Item(
            passing and sentences(passing, _("Gold and points do not move.")), _("Pass the decks")
        ),
        Item(applying_sentence(game), _("Apply the event")),
    ]


def _auction_times(game: Game) -> str:
    if game.settings.readings.auctions == "once":
        return _("One card from the supply is auctioned, before the first lap of this round.")
    return _("Before each lap of this round, one card from the supply is auctioned.")


def _decks_first(game: Game, event: Event) -> str:
    """What it does to the decks, and then the rest, which does not depend on that."""
    is_always_due = game.pass_every == 1
    if event.decks == "stay" and is_always_due:
        decks = _("The decks stay where they are: this pass is skipped, and not made up later.")
    elif event.decks == "stay":
        decks = _(
            "If the decks are due to be passed now, they stay where they are: that pass is "
            "skipped, and not made up later."
        )
    elif is_always_due:
        decks = _("The decks go to the left instead of the right.")
    else:
        decks = _("If the decks are due to be passed now, they go left instead of right.")
    if not any((*event.takes, event.gold, event.points)):
        return decks
    then = _("After that, {what}.")
    if not is_always_due:
        then = _("After that, whether or not they were due, {what}.")
    return sentences(decks, then.format(what=event_effect(replace(event, decks="as_usual"))))


def effect_of(game: Game, event: Event) -> str:
    """As it stands on the card."""
    if event.name == "auction":
        return _auction_times(game)
    if event.decks != "as_usual":
        return _decks_first(game, event)
    said = as_sentence(event_effect(event))
    if event.name not in FREE_CARDS:
        return said
    again = _("The offer is repeated before each later lap of this round.")
    return sentences(said, again if game.settings.readings.free_card == "every_lap" else "")


def event_list(game: Game) -> dict[str, Item]:
    return {
        each.name: Item(effect_of(game, each), f"{game.title(each)} (×{each.cards})")
        for each in game.events
    }


def event_rules(game: Game) -> list[Item]:
    events = game.events
    taking = _(
        "A card that an event gives you joins the deck that you now hold, before you shuffle. If "
        "the supply has no card of that value, you get none."
    )
    free = any(each.name in FREE_CARDS for each in events)
    if free and game.settings.readings.free_card == "every_lap":
        taking = sentences(taking, _("One that you take before a later lap goes on your discards."))
    returning = _(
        "If an event makes you return cards to the supply, take them from anywhere in your deck, "
        "one at a time, lowest value first. Skip those that you do not have, and stop if your "
        "deck is down to {count} cards."
    ).format(count=number(game.settings.play.min_deck))
    who = _(
        "If an event is only for some players, decide who they are once, at the moment when you "
        "apply it. All who tie are included, even if that is everybody."
    )
    if game.pass_every:
        who = sentences(who, _("If the decks were passed, go by the deck that each has received."))
    sets = _("A set is a 1, a 2 and a 3, and no card is in two sets.")
    order = _(
        "Each player does all that the card says, in the order written, before the next starts. "
        "Whoever cannot do one part still does the rest."
    )
    return [
        Item(taking if free or any(max(each.takes) > 0 for each in events) else ""),
        Item(returning if any(min(each.takes) < 0 for each in events) else ""),
        Item(who if any(each.who != "everyone" for each in events) else ""),
        Item(sets if any(each.who.endswith("sets") for each in events) else ""),
        Item(order if any(any(each.takes) for each in events) else ""),
    ]


def before_auction(game: Game) -> list[Item]:
    said = _("Hands have already been drawn. If the supply is empty, there is no auction.")
    when = _("In a round whose event is “{event}”, an auction is held before each lap.")
    if game.settings.readings.auctions == "once":
        when = _("In a round whose event is “{event}”, one auction is held, before the first lap.")
    return [Item(sentences(when.format(event=game.catalogue.event("auction").title), said))]


def _opening_bid(game: Game) -> str:
    readings = game.settings.readings
    bid = _("The opener names a pile that has a card, and bids from 1 gold to all that they have.")
    if readings.opening_bid == "all_gold":
        bid = _("The opener names a pile that has a card, and must bid all their gold.")
    broke = _("A player with no gold may open too, with a bid of 0.")
    if readings.broke_opener == "must_bid":
        broke = _("A player with no gold who is asked must open, with a bid of 0.")
    return sentences(bid, broke)


def unraised_sentence(game: Game) -> str:
    points = tokens_text(0, game.settings.effects.unraised_bid_points)
    said = _("If the winning bid is 0, the opener pays {points} instead of gold.")
    if game.settings.readings.auction_point == "any_unraised":
        said = _("If nobody raises, the opener pays {points} as well as the gold that they bid.")
    return points and said.format(points=points)


def auction_steps(game: Game) -> list[Item]:
    asking = _(
        "Ask the players in turn whether they open, from the one with the least gold to the one "
        "with the most, ties in turn order, until one does."
    )
    opening = sentences(asking, _opening_bid(game), _("If nobody opens, nothing is sold."))
    raising = _(
        "Go round in the direction of play, starting after the opener. Each player either raises "
        "the bid by 1 or more, up to the gold that they have, or drops out for good. Whoever has "
        "too little gold to raise must drop out. Those who did not open can raise, and so can the "
        "opener once outbid. Go on until only the highest bidder is left."
    )
    sale = _(
        "The highest bidder pays their bid to the bank, and puts one card from that pile on their "
        "discards. The others pay nothing."
    )
    if unraised := unraised_sentence(game):
        sale = sentences(sale, unraised, _("They get the card even if they cannot pay that."))
    return [
        Item(opening, _("The opening")),
        Item(raising, _("The raises")),
        Item(sale, _("The sale")),
    ]


def auction_in_short(game: Game) -> list[Item]:
    asking = _("Ask who opens, from the least gold to the most.")
    raising = _(
        "Then each in turn raises or drops out for good. The last one left pays, and puts the "
        "card on their discards."
    )
    return [Item(sentences(asking, _opening_bid(game), raising, unraised_sentence(game)))]
