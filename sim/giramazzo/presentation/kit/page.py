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
from giramazzo.settings.playtest_log.columns import ITALIAN, headings
from giramazzo.settings.rules import fingerprint

# By this a file is known to be a kit.
MARK = "giramazzo-kit"
# As many as a score sheet has room for, between the names and the final points.
_ROWS = 21


def kit_html(rules: Rules, counts: Sequence[int]) -> str:
    """In the language in force, for numbers of players that the box can set up."""
    games = [Game(rules, players) for players in counts]
    final = {x.name: game.title(x) for game in games for x in game.groups("game_end")}
    rounds = max(game.last_round or game.settings.play.max_rounds for game in games)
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
        version_column=list(ITALIAN).index("version"),
        seats=max(counts),
        rounds=min(rounds, _ROWS - len(final)),
        final_groups=list(final.values()),
        checksum=BLANK,
    )
    return with_checksum(page.encode()).decode()
