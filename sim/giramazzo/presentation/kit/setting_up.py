"""The rules before the first turn: the idea, the components and the set-up."""

from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Item, sentences
from giramazzo.presentation.text.names import listed
from giramazzo.settings.rule_sentences import tokens_text
from giramazzo.translation import _, ngettext, number


def cards_by_value(ones: int, twos: int, threes: int) -> str:
    return listed(
        [
            ngettext("{count} card of value {value}", "{count} cards of value {value}", n).format(
                count=number(n), value=value
            )
            for value, n in enumerate((ones, twos, threes), start=1)
            if n
        ]
    )


def idea(game: Game) -> list[Item]:
    building = _(
        "Each player builds a deck of numbered cards. The game is played in rounds. In a round, "
        "the players take turns to improve their decks, and then everybody scores. Whoever has "
        "the most points at the end wins."
    )
    every = game.pass_every
    twist = ngettext(
        "But a deck does not stay yours: after every round it goes to the neighbour on your "
        "right, and you get another from your left. Only gold and points stay with you.",
        "But a deck does not stay yours: after every {count} rounds it goes to the neighbour on "
        "your right, and you get another from your left. Only gold and points stay with you.",
        every,
    ).format(count=number(every))
    return [Item(building), Item(twist if every else "")]


def components(game: Game) -> list[Item]:
    cards, tokens = game.settings.cards, game.settings.tokens
    events = sum(each.cards for each in game.events)
    to_cut = ngettext(
        "{count} event card, to cut out from the end of this kit",
        "{count} event cards, to cut out from the end of this kit",
        events,
    )
    counted = (
        (events, to_cut),
        (tokens.gold, ngettext("{count} gold token", "{count} gold tokens", tokens.gold)),
        (tokens.points, _("Point tokens worth {count} in all")),
    )
    return [
        Item(cards_by_value(cards.ones, cards.twos, cards.threes)),
        *(Item(words.format(count=number(count)) if count else "") for count, words in counted),
        Item(_("Anything to mark the first player") if game.rotates else ""),
        Item(_("A score sheet and a pencil")),
    ]


def _seats(game: Game) -> str:
    order = _(
        "Play goes to the left, clockwise: the neighbour on that player's left has seat 2, and so "
        "on."
    )
    if game.settings.readings.turn_direction == "right":
        order = _(
            "Play goes to the right, anticlockwise: the neighbour on that player's right has seat "
            "2, and so on."
        )
    first = _("Choose the first player by lot: they have seat 1, and start every round.")
    if game.rotates:
        first = _("Choose the first player of the first round by lot: they have seat 1.")
    always = _(
        "Turn order goes that way, and always starts from the round's first player, at the "
        "scoring too."
    )
    if game.events:
        always = _(
            "Turn order goes that way, and always starts from the round's first player, at the "
            "scoring and in events too."
        )
    return sentences(first, order, always)


def head_start(game: Game, seat: int) -> str:
    setup = game.settings.setup
    if seat >= game.players:
        return ""
    tokens = tokens_text(setup.extra_gold[seat], setup.extra_points[seat])
    return tokens and _("Seat {seat} also takes {tokens}.").format(seat=seat + 1, tokens=tokens)


def set_up(game: Game) -> list[Item]:
    setup = game.settings.setup
    table = _(
        "Sort the numbered cards into face-up piles, one for each value: this is the supply. Put "
        "the gold and the points beside it: this is the bank."
    )
    deck = _("Each player takes from the supply {cards}: this is their deck.").format(
        cards=cards_by_value(setup.ones, setup.twos, setup.threes)
    )
    gold = _("Each player takes {tokens} from the bank.").format(tokens=tokens_text(setup.gold, 0))
    head_starts = [head_start(game, seat) for seat in range(game.players)]
    nothing = _("Everybody starts with no points.") * (not any(setup.extra_points[: game.players]))
    events = _("Shuffle the event cards into a face-down pile. The first round has no event.")
    return [
        Item(table, _("The table")),
        Item(_seats(game), _("Seats")),
        Item(deck, _("Decks")),
        Item(sentences(gold if setup.gold else "", *head_starts, nothing), _("Gold and points")),
        Item(events if game.events else "", _("Events")),
    ]
