"""The player aid: what a player looks up during a game."""

from collections.abc import Sequence

from giramazzo.presentation.kit import events, playing, scoring
from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Chapter, Item, chapter, sentences
from giramazzo.settings.catalogue import Action
from giramazzo.settings.rule_sentences import cards_text, tokens_text
from giramazzo.translation import _, ngettext, number


def _row(game: Game, action: Action) -> tuple[str, ...]:
    places = _("{card} to the right"), _("{card} to the left"), _("{card} to the supply")
    gifts = zip(places, action.gifts, strict=True)
    gives = [words.format(card=cards_text(card)) for words, card in gifts if card]
    gives += [_("your whole hand to the supply")] * action.gives_hand
    gives.append(tokens_text(-action.gold, -action.points))
    gets = [
        cards_text(action.takes) if action.takes else "",
        tokens_text(action.gold, action.points),
    ]
    given, got = ("\n".join(filter(None, each)) or "–" for each in (gives, gets))
    needed = playing.deck_needed(game, action)
    return game.title(action), given, got, f"{number(needed)}+" if needed else "–"


def _actions(game: Game) -> dict[str, Item]:
    head = _("Action"), _("You give"), _("You get"), _("Deck needed")
    return {each.name: Item("", "", head, (_row(game, each),)) for each in game.actions}


def _turn(game: Game) -> list[Item]:
    play = game.settings.play
    turns = ngettext(
        "You have {count} turn in each round.", "You have {count} turns in each round.", play.laps
    ).format(count=play.laps)
    turn = _("Take one action, discard your hand and any card taken, and draw {count} cards.")
    return [Item(sentences(turns, turn.format(count=play.hand_size)))]


def _order(game: Game) -> list[Item]:
    order = scoring.in_order(game, game.groups())
    return [Item(order and f"{order}.", _("In this order")), Item(playing.shortfall_sentence(game))]


def _ladders(game: Game) -> dict[str, Item]:
    return scoring.ladders(game, game.groups() + game.groups("game_end"))


def _between(game: Game) -> list[Item]:
    return [
        Item(events.rotating_sentence(game)),
        Item(_("Turn an event card.") if game.events else ""),
        Item(events.passing_sentence(game)),
        Item(_("Do what the event says.") if game.events else ""),
    ]


def aid_of(games: Sequence[Game]) -> list[Chapter]:
    return [
        *chapter(
            games,
            _("Your turn"),
            ("paragraphs", _turn),
            ("columns", _actions),
            ("paragraphs", lambda game: [Item(playing.last_card_sentence(game))]),
        ),
        *chapter(games, _("The scoring"), ("paragraphs", _order), ("ladders", _ladders)),
        *chapter(
            games,
            _("The game ends if, after a scoring…"),
            ("bullets", scoring.endings),
            ("paragraphs", lambda _game: [Item(scoring.winner_sentence())]),
        ),
        *chapter(games, _("Between two rounds"), ("steps", _between)),
    ]
