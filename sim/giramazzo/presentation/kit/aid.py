"""The player aid: what a player looks up during a game."""

from collections.abc import Sequence

from giramazzo.presentation.kit import events, playing, scoring
from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Chapter, Item, chapter, sentences
from giramazzo.settings.catalogue import Action
from giramazzo.settings.rule_sentences import tokens_text
from giramazzo.translation import _, ngettext, number


def _row(game: Game, action: Action) -> tuple[str, ...]:
    places = _("{card} to the right"), _("{card} to the left"), _("{card} to the supply")
    gives = [*playing.cards_given(action, places), tokens_text(-action.gold, -action.points)]
    gets = playing.gains(action)
    given, got = (", ".join(filter(None, each)) or "–" for each in (gives, gets))
    needed = playing.deck_needed(game, action)
    return game.title(action), given, got, f"{number(needed)}+" if needed else "–"


def _actions(game: Game) -> dict[str, Item]:
    head = _("Action"), _("You give"), _("You get"), _("Deck needed before")
    return {each.name: Item("", "", head, (_row(game, each),)) for each in game.actions}


def _turn(game: Game) -> list[Item]:
    play = game.settings.play
    turns = ngettext(
        "You have {count} turn in each round.", "You have {count} turns in each round.", play.laps
    ).format(count=play.laps)
    turn = _("Take one action, discard your hand and any card taken, and draw {count} cards.")
    return [Item(sentences(turns, turn.format(count=play.hand_size)))]


def _after_actions(game: Game) -> list[Item]:
    return [Item(sentences(playing.gifts_sentence(game), playing.last_card_sentence(game)))]


def _order(game: Game) -> list[Item]:
    order = scoring.in_order(game)
    apart = _("Gold and points are separate payments.")
    return [
        Item(
            order and sentences(f"{order}.", _("Update your totals after each table.")),
            _("In this order"),
        ),
        Item(sentences(playing.shortfall_sentence(game), apart)),
    ]


def _at_the_end(game: Game) -> list[Item]:
    return [Item(_("Then score only this:") if game.groups("game_end") else "")]


def _between(game: Game) -> list[Item]:
    return [
        Item(events.rotating_sentence(game)),
        Item(_("Turn an event card.") if game.events else ""),
        Item(events.passing_sentence(game)),
        Item(events.applying_sentence(game)),
    ]


def aid_of(games: Sequence[Game]) -> list[Chapter]:
    return [
        *chapter(
            games,
            _("Your turn"),
            ("paragraphs", _turn),
            ("columns", _actions),
            ("paragraphs", _after_actions),
        ),
        *chapter(
            games,
            _("The scoring"),
            ("paragraphs", _order),
            ("ladders", lambda game: scoring.ladders(game, game.groups())),
        ),
        *chapter(
            games,
            _("The game ends if, after a scoring…"),
            ("bullets", scoring.endings),
            ("paragraphs", _at_the_end),
            ("bullets", scoring.final_group_sentences),
            ("paragraphs", lambda _game: [Item(scoring.winner_sentence())]),
        ),
        *chapter(games, _("Between two rounds"), ("steps", _between)),
        *chapter(
            games,
            _("An auction"),
            ("paragraphs", events.auction_in_short),
            only=lambda game: game.has_auctions,
        ),
    ]
