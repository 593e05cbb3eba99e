"""The report's last section: what was assumed, with a glossary and one game told in full."""

from collections.abc import Sequence
from dataclasses import replace

from giramazzo.presentation.narration import narrate
from giramazzo.presentation.pages.assumptions import assumed_section
from giramazzo.presentation.pages.page import Facts, Section
from giramazzo.presentation.text.command_line import command_line
from giramazzo.presentation.text.names import players_name
from giramazzo.studies.report.experiments.sample_game import sample_game
from giramazzo.studies.report.survey import Survey
from giramazzo.studies.train.retrain import retraining_games
from giramazzo.translation import _

# A game that stalls would fill the page.
_MOST_LINES = 500


def _glossary() -> Facts:
    terms = [
        (_("Seat"), _("A place in the first round's turn order. Seat 1 starts.")),
        (_("Lap"), _("One turn for each player.")),
        (_("Round"), _("A few laps, and then a scoring.")),
        (_("Deck"), _("All the cards that a player holds, the hand and the discards included.")),
        (_("Supply"), _("The three open piles of 1s, 2s and 3s that nobody holds.")),
        (_("Bank"), _("The gold that nobody holds.")),
        (_("Tier"), _("A threshold at a scoring. Reaching it brings a reward or a tax.")),
        (_("Policy"), _("A computer player's way to play.")),
        (_("Line-up"), _("The policies that sit at one table.")),
        (_("Matchup"), _("One line-up at one number of players.")),
        (_("Par"), _("The share of the wins that each player has in a fair game.")),
        (_("Seat gap"), _("The best seat's share of the wins, less the worst seat's.")),
        (_("Comeback"), _("A game that the half-time leader loses.")),
        (_("Reading"), _("One of two ways to understand an unclear passage of the rulebook.")),
        (_("Seed"), _("The number that fixes all the luck. The same seed gives the same games.")),
        (_("Judges"), _("Four good computer players, each trained on its own from the start.")),
        (
            _("Interval"),
            _(
                "The range that luck leaves open and, for the judges, their differences too. It "
                "is meant to hold 19 times in 20."
            ),
        ),
        (_("Experiment"), _("The same deals played twice, with one thing changed.")),
        (_("Too small to matter"), _("Any difference is surely less than a designer would mind.")),
        (_("Too close to call"), _("These games cannot tell. More of them could.")),
        (
            _("Depends on how people play"),
            _("Equally good players could find it either way. More games would not tell."),
        ),
    ]
    return Facts(_("Glossary"), terms, folded=True)


def _sample_game(survey: Survey) -> Facts:
    game, plan = survey.of(sample_game), survey.plan
    matchup, items, headings = game.matchup, list[tuple[str, str]](), []
    for line in narrate(matchup.scenario.settings, game.policies, game.moments):
        if line.kind in ("heading", "subheading"):
            headings.append(line.text)
        elif line.kind == "detail" and items and not headings:
            term, text = items.pop()
            items.append((term, f"{text} {line.text}"))
        else:
            items.append((" · ".join(headings), line.text))
            headings = []
    if len(items) > _MOST_LINES:
        items[_MOST_LINES:] = [("", _("The game goes on for too long to be told here."))]
    options: list[tuple[str, object]] = [("players", matchup.players), ("policies", matchup.typed)]
    options += [("seating", "fixed")] * (matchup.scenario.line_up.seating != "all")
    options += [("retrain", True)] * matchup.cast.ready.learnt
    options += [("no-retrain", True)] * (plan.retrain is False and matchup.has_unlearnt_rules)
    command = command_line("replay", plan.rules, [*options, ("game", 1), ("seed", plan.seed)])
    # `replay` lets only the built-in judges learn.
    can_be_typed = matchup.typed and not (
        plan.retrain and retraining_games(matchup.cast.given.scenario, plan.games)
    )
    title = _("One game of {players}, turn by turn").format(players=players_name(matchup.players))
    return Facts(title, items, folded=True, code=command if can_be_typed else "")


def appendix(survey: Survey, command: str | None, games: Sequence[str]) -> Section:
    section = assumed_section(survey.plan, command, games)
    return replace(section, facts=[*section.facts, _glossary(), _sample_game(survey)])
