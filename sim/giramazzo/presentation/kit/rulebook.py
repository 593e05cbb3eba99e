"""The whole rules, in the order in which one teaches them."""

from collections.abc import Sequence

from giramazzo.presentation.kit import events, playing, scoring, setting_up
from giramazzo.presentation.kit.example import example
from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Chapter, chapter
from giramazzo.translation import _


def rulebook_of(games: Sequence[Game]) -> list[Chapter]:
    return [
        *chapter(games, _("The idea"), ("paragraphs", setting_up.idea)),
        *chapter(games, _("What you need"), ("bullets", setting_up.components)),
        *chapter(games, _("Setting up"), ("steps", setting_up.set_up)),
        *chapter(games, _("Your cards"), ("paragraphs", playing.your_cards)),
        *chapter(games, _("A round"), ("steps", playing.round_steps)),
        *chapter(games, _("Your turn"), ("steps", playing.turn_steps)),
        *chapter(
            games,
            _("The actions"),
            ("bullets", playing.actions),
            ("paragraphs", playing.action_rules),
        ),
        *chapter(games, _("Paying and earning"), ("paragraphs", playing.payments)),
        *chapter(
            games,
            _("The scoring"),
            ("paragraphs", scoring.how_to_score),
            ("ladders", scoring.usual_ladders),
            ("paragraphs", scoring.before_new_groups),
            ("bullets", scoring.new_group_sentences),
            ("paragraphs", scoring.declaring),
            ("example", example),
        ),
        *chapter(games, _("Between two rounds"), ("steps", events.between_rounds)),
        *chapter(
            games,
            _("The events"),
            ("bullets", events.event_list),
            ("paragraphs", events.event_rules),
            only=lambda game: game.events,
        ),
        *chapter(
            games,
            _("An auction"),
            ("paragraphs", events.before_auction),
            ("steps", events.auction_steps),
            only=lambda game: game.has_auctions,
        ),
        *chapter(
            games,
            _("The end of the game"),
            ("paragraphs", scoring.before_endings),
            ("bullets", scoring.endings),
            ("paragraphs", scoring.before_final_groups),
            ("bullets", scoring.final_group_sentences),
            ("paragraphs", scoring.winning),
        ),
    ]
