"""The kit as one page that loads nothing and runs nothing."""

from collections.abc import Sequence

from giramazzo.presentation.kit.aid import aid_of
from giramazzo.presentation.kit.cards import card_sheets
from giramazzo.presentation.kit.differences import differences_of
from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import either_count
from giramazzo.presentation.kit.rulebook import rulebook_of
from giramazzo.presentation.pages.rendering import rendered
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.settings import Rules
from giramazzo.settings.checksums import BLANK, with_checksum
from giramazzo.settings.playtest_log.columns import headings
from giramazzo.settings.rules import fingerprint

# By this a file is known to be a kit.
MARK = "giramazzo-kit"
# As many as a score sheet has room for.
_MOST_ROUNDS = 22


def _rounds(game: Game) -> int:
    play = game.settings.play
    return min(play.last_round or play.max_rounds, play.max_rounds, _MOST_ROUNDS)


def kit_html(rules: Rules, counts: Sequence[int]) -> str:
    """In the language in force, for numbers of players that the box can set up."""
    games = [Game(rules, players) for players in counts]
    page = rendered(
        "kit.html",
        mark=MARK,
        # Changed rules that nobody has named must not pass for the rulebook.
        name=rules_title(rules) if rules.name == Rules().name else rules.name,
        fingerprint=fingerprint(rules),
        players=either_count(counts),
        rulebook=rulebook_of(games),
        differences=differences_of(games),
        aid=aid_of(games),
        card_sheets=card_sheets(games),
        log_headings=headings(),
        seats=max(counts),
        rounds=max(map(_rounds, games)),
        checksum=BLANK,
    )
    return with_checksum(page.encode()).decode()
