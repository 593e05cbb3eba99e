"""The rules of a round and of a turn."""

from collections.abc import Sequence

from giramazzo.presentation.kit.events import between_rounds
from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Item, sentences
from giramazzo.presentation.text.names import listed, quoted
from giramazzo.settings.catalogue import Action
from giramazzo.settings.rule_sentences import cards_text, tokens_text
from giramazzo.translation import _, ngettext, number


def your_cards(game: Game) -> list[Item]:
    deck = _(
        "Your deck is all the cards that you hold: your face-down draw pile, your hand and your "
        "discards."
    )
    drawing = _(
        "Draw one card at a time. When you need a card and your draw pile is empty, and not "
        "before, shuffle your discards into a new draw pile and go on drawing."
    )
    received = _(
        "It also includes the cards that your neighbours give you, which you set aside in a pile "
        "of their own until the scoring."
    )
    aside = _("Only if you have no discards either, make the new pile from the cards set aside.")
    if game.sets_gifts_aside:
        deck, drawing = sentences(deck, received), sentences(drawing, aside)
    known = _(
        "Everybody may know how much gold and how many points and cards you have, but not which "
        "cards. You may look through your own deck, so long as you do not learn the order of your "
        "draw pile."
    )
    return [Item(deck, _("Your deck")), Item(drawing, _("Drawing")), Item(known, _("Secrets"))]


def round_steps(game: Game) -> list[Item]:
    play = game.settings.play
    deal = _("Each player shuffles their whole deck into a draw pile, and draws {count} cards.")
    laps = ngettext(
        "Play {count} lap: one turn for each player, in turn order from the first player.",
        "Play {count} laps. A lap is one turn for each player, in turn order from the first "
        "player.",
        play.laps,
    )
    again = _("If it is not, play another round.")
    if any(each.text for each in between_rounds(game)):
        again = _("If it is not, follow “Between two rounds”, and play another round.")
    return [
        Item(deal.format(count=play.hand_size), _("Shuffle and draw")),
        Item(laps.format(count=play.laps), _("Take turns")),
        Item(_("Everybody scores. Then check whether the game is over."), _("Score")),
        Item(again, _("Go on")),
    ]


def turn_steps(game: Game) -> list[Item]:
    act = _("You must take one of the actions below. Only if none is possible do you go without.")
    draw = _("Draw a new hand of {count} cards.").format(count=game.settings.play.hand_size)
    return [
        Item(act if game.actions else ""),
        Item(_("Put the cards left in your hand, and any card that you took, on your discards.")),
        Item(draw),
    ]


def deck_needed(game: Game, action: Action) -> int:
    """0 if the action leaves the deck no smaller."""
    play = game.settings.play
    given = play.hand_size if action.gives_hand else sum(map(bool, action.gifts))
    lost = given - bool(action.takes)
    return play.min_deck + lost if lost > 0 else 0


def _action(game: Game, action: Action) -> str:
    places = (
        _("{card} to the neighbour on the right"),
        _("{card} to the neighbour on the left"),
        _("{card} to the supply"),
    )
    gives = cards_given(action, places)
    if price := tokens_text(-action.gold, -action.points):
        gives.append(_("{tokens} to the bank").format(tokens=price))
    if action.takes and not action.is_new:
        # Its title has said what is taken.
        said = _("In return, give {things}.") if gives else _("It costs nothing.")
        return said.format(things=listed(gives))
    return sentences(
        _("Give {things}.").format(things=listed(gives)) if gives else "",
        _("Take {things}.").format(things=listed(gets)) if (gets := gains(action)) else "",
    )


def cards_given(action: Action, places: Sequence[str]) -> list[str]:
    gifts = zip(places, action.gifts, strict=True)
    gives = [words.format(card=cards_text(card)) for words, card in gifts if card]
    return gives + [_("your whole hand to the supply")] * action.gives_hand


def gains(action: Action) -> list[str]:
    card = cards_text(action.takes) if action.takes else ""
    return list(filter(None, (card, tokens_text(action.gold, 0), tokens_text(0, action.points))))


def actions(game: Game) -> dict[str, Item]:
    said, needs = {}, _("Before the action, your deck must have at least {count} cards.")
    for action in game.actions:
        needed = deck_needed(game, action)
        text = sentences(_action(game, action), needs.format(count=number(needed)) * bool(needed))
        said[action.name] = Item(text, game.title(action))
    return said


def gifts_sentence(game: Game) -> str:
    if game.sets_gifts_aside:
        return _(
            "A card given to a neighbour counts in their deck at once, but they set it aside, "
            "apart from their discards, until the scoring."
        )
    said = _("A card for a neighbour goes on their discards, and is part of their deck at once.")
    return said if game.has_gifts else ""


def last_card_sentence(game: Game) -> str:
    if not (points := game.settings.play.last_card_points):
        return ""
    words = _("Whoever takes the supply's last 2, or its last 3, earns {points} at once.")
    if game.settings.readings.last_card == "both_piles":
        words = _(
            "Whoever takes a 2 or a 3 and leaves the supply with neither 2s nor 3s earns {points} "
            "at once."
        )
    return words.format(points=tokens_text(0, points))


def action_rules(game: Game) -> list[Item]:
    conditions = _(
        "You may choose an action only if you can do all of it. The cards that you give, to a "
        "neighbour or to the supply, come from your hand. A card that you take comes from the "
        "supply, and must be there before the action starts. You must already have what you pay. "
        "Afterwards your deck must still have at least {count} cards."
    ).format(count=number(game.settings.play.min_deck))
    two = _("Your opponent is your neighbour both on the right and on the left.")
    last = last_card_sentence(game)
    again = _(
        "It does not matter how the card is taken, and it can happen again if cards go back to "
        "the supply."
    )
    swaps = any(each.supply and each.takes for each in game.actions)
    first = _("A card that you return goes back before you take yours.") if swaps else ""
    return [
        Item(conditions if game.actions else "", _("What is allowed")),
        Item(gifts_sentence(game), _("Cards given")),
        Item(two if game.has_gifts and game.players == 2 else ""),
        Item(last and sentences(last, again, first), _("The last card")),
    ]


def shortfall_sentence(game: Game) -> str:
    if game.skips_payments:
        return _("If you owe more than you have, you pay none of it, and keep what you have.")
    return _("If you owe more than you have, you pay all that you have.")


def _cannot_pay(game: Game) -> str:
    charging = [x for x in game.groups() + game.groups("game_end") if min(x.gold + x.points) < 0]
    has_bids = game.has_auctions and game.settings.effects.unraised_bid_points > 0
    cases = [
        *[_("the taxes")] * any(not each.is_new for each in charging),
        *(quoted([game.title(each)]) for each in charging if each.is_new),
        *[_("the events")] * any(min(each.gold, each.points) < 0 for each in game.events),
        *[_("the points owed in an auction")] * has_bids,
    ]
    scope = _("There are no debts. This holds for {cases}, and never for an action.")
    return sentences(shortfall_sentence(game), scope.format(cases=listed(cases))) if cases else ""


def payments(game: Game) -> list[Item]:
    readings = game.settings.readings
    bank = _(
        "Whatever you pay goes to the bank, and whatever you earn comes from it. Gold and points "
        "are always two separate payments, gold first."
    )
    gold = _("If the bank is short of gold, you get what it has left, even if that is nothing.")
    if readings.gold_bank == "unlimited":
        gold = _("Gold never runs out: if the tokens do, keep count on paper.")
    points = _("Points never run out: if the tokens do, keep count on paper.")
    if readings.point_bank == "limited":
        points = _(
            "If the bank is short of points, you get what it has left, even if that is nothing."
        )
    return [
        Item(bank),
        Item(_cannot_pay(game), _("If you cannot pay")),
        Item(sentences(gold, points), _("If the bank cannot pay")),
    ]
