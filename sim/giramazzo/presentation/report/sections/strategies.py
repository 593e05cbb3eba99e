"""Is there a strategy that always wins? Are 2s and 3s both viable?"""

from collections.abc import Sequence
from dataclasses import replace

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections.common import MatchupSheet
from giramazzo.presentation.text.phrases import by_players, it_depends
from giramazzo.presentation.text.ranges import ranged, share, span
from giramazzo.presentation.tournament.plots_and_tables import matrix_plot, matrix_sheet
from giramazzo.presentation.tournament.sentences import outcome_sentence
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.payoffs import Dominance
from giramazzo.studies.report.experiments.skill import Contest, contests, rewards
from giramazzo.studies.report.findings.needs import CARDS
from giramazzo.studies.report.findings.skill import are_viable, judges_rewards
from giramazzo.studies.report.survey import Played, Survey
from giramazzo.translation import _


def _mean(estimate: Estimate) -> float:
    return estimate.mean or 0


def _outcome(contest: Contest) -> str:
    if contest.payoffs.outcome is Dominance.TOO_CLOSE and contest.depends:
        return it_depends()
    return outcome_sentence(contest.payoffs)


def best_style_sentence(found: Sequence[Contest]) -> str:
    best = [
        max(
            (c.payoffs.wins[n, c.policy].share for n in c.payoffs.names if n != c.policy), key=_mean
        )
        for c in found
    ]
    return _("Alone among good players, the best simple strategy wins {wins} of the games.").format(
        wins=ranged(best, share)
    )


def strategy_answer(survey: Survey) -> str:
    every = survey.of(contests)
    if all(each.good_play_wins for each in every):
        return " ".join([_("None of the simple ones that were tried."), best_style_sentence(every)])
    return " ".join(by_players({c.witness.players: _outcome(c) for c in every}))


def parts_sentence(judges: Sequence[Played]) -> str:
    known = [each for each in judges if each.estimate("rewards", "twos").mean is not None]
    if not known:
        return _("Nobody earned a reward for 2s or 3s.")
    return _("The 2s bring {twos} of the reward points, and the 3s {threes}.").format(
        **{
            group: ranged((each.estimate("rewards", group) for each in known), share)
            for group in CARDS
        }
    )


def cards_answer(survey: Survey) -> str:
    judges = judges_rewards(survey)
    said = [_("Yes.")] * all(map(are_viable, judges)) + [parts_sentence(judges)]
    duels = [each.payoffs.wins.get(("twos", "threes")) for each in survey.of(contests)]
    if wins := [each.share.mean for each in duels if each and each.share.mean is not None]:
        sentence = _("A simple collector of 2s among collectors of 3s wins {wins} of the games.")
        said.append(sentence.format(wins=span(wins, share)))
    return " ".join(said)


def strategies_panels(survey: Survey) -> Panels:
    plots = []
    for each in survey.of(contests):
        plot = replace(matrix_plot(each.payoffs), finding=_outcome(each))
        if each.good_play_wins:
            plot = replace(plot, finding=_("Good play beats every simple strategy."))
        plots.append(plot)
    return Panels(plots, _("Which strategy beats which"))


def strategies_sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    parts = MatchupSheet("rewards", _("Parts of the reward points"), looks, "group")
    for each in survey.tabled(survey.of(rewards)):
        for group in CARDS:
            title = each.catalogue.group(group).title
            parts.put(each, [group], title, each.estimate("rewards", group), share=True)
    matrix = matrix_sheet([each.payoffs for each in survey.of(contests)])
    return [replace(matrix, title=_("Which strategy beats which")), parts]
