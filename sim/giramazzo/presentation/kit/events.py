"""The rules between two rounds, of the events, and of an auction."""

from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Item, as_sentence, sentences
from giramazzo.settings.catalogue import FREE_CARDS, Event
from giramazzo.settings.rule_sentences import event_effect, tokens_text
from giramazzo.translation import _, number


def passing_sentence(game: Game) -> str:
    if not (every := game.settings.play.pass_every):
        return ""
    passing = _("Everybody hands their whole deck to the neighbour on the right.")
    only = _("This happens only after rounds {first}, {second} and so on.")
    said = only.format(first=number(every), second=number(2 * every)) if every > 1 else ""
    return sentences(passing, said)


def _passing(game: Game) -> str:
    ways = {each.decks for each in game.events}
    return passing_sentence(game) and sentences(
        passing_sentence(game),
        _("Gold and points do not move."),
        _("The event just turned can keep the decks where they are.") * ("stay" in ways),
        _("The event just turned can send them to the left, if they are due to move.")
        * ("left" in ways),
    )


def rotating_sentence(game: Game) -> str:
    if game.settings.readings.first_player == "fixed":
        return ""
    return _("The next player in turn order becomes first player. Seat numbers do not change.")


def between_rounds(game: Game) -> list[Item]:
    turning = _(
        "Turn the top event card, which is the event of the coming round. If there is none left, "
        "first shuffle them all into a new pile."
    )
    applying = _("Do what the card says, one player at a time in turn order.")
    return [
        Item(rotating_sentence(game), _("New first player")),
        Item(turning if game.events else "", _("Turn an event")),
        Item(_passing(game), _("Pass the decks")),
        Item(applying if game.events else "", _("Apply the event")),
    ]


def _auction_times(game: Game) -> str:
    if game.settings.readings.auctions == "once":
        return _("One card from the supply is auctioned, before the first lap of this round.")
    return _("Before each lap of this round, one card from the supply is auctioned.")


def effect_of(game: Game, event: Event) -> str:
    """As it stands on the card."""
    if event.name == "auction":
        return _auction_times(game)
    said = as_sentence(event_effect(event))
    if event.decks == "left" and game.settings.play.pass_every > 1:
        return sentences(said, _("The decks move only if they are due to."))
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
        "its pile is empty, you get nothing."
    )
    free = any(each.name in FREE_CARDS for each in events)
    if free and game.settings.readings.free_card == "every_lap":
        taking = sentences(taking, _("One that you take before a later lap goes on your discards."))
    returning = _(
        "Return cards one at a time, lowest value first, and only while you have such a card and "
        "your deck has more than {count} cards."
    ).format(count=number(game.settings.play.min_deck))
    who = _(
        "If an event is only for some players, decide who they are once, at the moment when you "
        "apply it. All who tie are included, even if that is everybody."
    )
    sets = _("A set is a 1, a 2 and a 3, and no card is in two sets.")
    order = _(
        "Each player does all that the card says, in the order written, before the next starts."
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


def _opening(game: Game) -> str:
    readings = game.settings.readings
    asking = _(
        "Ask the players in turn whether they open, from the one with the least gold to the one "
        "with the most, ties in turn order, until one does."
    )
    bid = _("The opener names a pile that has a card, and bids from 1 gold to all that they have.")
    if readings.opening_bid == "all_gold":
        bid = _("The opener names a pile that has a card, and must bid all their gold.")
    broke = _("A player with no gold may open too, with a bid of 0.")
    if readings.broke_opener == "must_bid":
        broke = _("A player with no gold who is asked must open, with a bid of 0.")
    return sentences(asking, bid, broke, _("If nobody opens, nothing is sold."))


def _unraised(game: Game) -> str:
    if not (points := game.settings.effects.unraised_bid_points):
        return ""
    said = _("If the winning bid is 0, they owe {points} instead.")
    if game.settings.readings.auction_point == "any_unraised":
        said = _("If nobody raised the opening bid, whatever it was, they also owe {points}.")
    return sentences(
        said.format(points=tokens_text(0, points)),
        _("They get the card even if they cannot pay that."),
    )


def auction_steps(game: Game) -> list[Item]:
    raising = _(
        "Go round in turn order, starting after the opener. Each player either raises the bid by "
        "1 or more, up to the gold that they have, or drops out for good. Those who did not open "
        "can raise, and so can the opener once outbid. Go on until only the highest bidder is left."
    )
    sale = _(
        "The highest bidder pays their bid to the bank, and puts one card from that pile on their "
        "discards. The others pay nothing."
    )
    return [
        Item(_opening(game), _("The opening")),
        Item(raising, _("The raises")),
        Item(sentences(sale, _unraised(game)), _("The sale")),
    ]
