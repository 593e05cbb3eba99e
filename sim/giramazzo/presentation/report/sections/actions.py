"""Is each of the five actions worth having?"""

from collections.abc import Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.charts import ChartRow, bars
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.ranges import ranged
from giramazzo.presentation.report.sections import common
from giramazzo.presentation.text.names import action_name, listed
from giramazzo.presentation.text.phrases import by_players, share
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.action_value import CHOSEN, ActionValue, action_values
from giramazzo.studies.report.findings.actions import agreed
from giramazzo.studies.report.findings.registry import left_open
from giramazzo.studies.report.survey import Survey, by_count
from giramazzo.translation import _, number


def _named(actions: Sequence[str]) -> str:
    return listed([_("“{action}”").format(action=action_name(each)) for each in actions])


def _sentence(values: Sequence[ActionValue]) -> str:
    if idle := agreed(values, Verdict.TOO_SMALL):
        sentence = _("A player loses next to nothing without {actions}.")
        return sentence.format(actions=_named(idle))
    needed = agreed(values, Verdict.MATTERS)
    if len(needed) == len(CHOSEN):
        return _("Each one counts: a player who is denied it wins less.")
    open_ = [each for each in CHOSEN if each not in needed]
    if set(open_) == {each.action for each in values if each.verdict is Verdict.DEPENDS}:
        sentence = _("For {actions}, it depends on how people play.")
        others = [_("Without any other, a player wins less.")] if needed else []
        return " ".join([sentence.format(actions=_named(open_)), *others])
    if needed:
        sentence = _("It is not settled for {actions}. Without any other, a player wins less.")
        return sentence.format(actions=_named(open_))
    return common.not_known([each.games for each in values])


def _sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    denied = common.MatchupSheet("denied", _("Wins without an action"), looks, "action", "verdict")
    taken = common.MatchupSheet(
        "actions", _("Times a game that each action is taken"), looks, "action"
    )
    for each in survey.tabled(survey.of(action_values)):
        keys = each.action, each.verdict.value
        denied.put(each.judge, keys, action_name(each.action), each.wins, share=True)
    for matchup in survey.tabled(survey.matchups):
        for action in (*CHOSEN, "pass"):
            taken.put(matchup, [action], action_name(action), matchup.estimate("actions", action))
    return [denied, taken]


def _most_missed(values: Sequence[ActionValue]) -> list[tuple[str, str]]:
    if not values or not (needed := agreed(values, Verdict.MATTERS)):
        return []
    most = max(needed, key=lambda action: sum(d.loss for d in values if d.action == action))
    answer = _("Without “{action}”, a player wins {wins} of the games.").format(
        action=action_name(most),
        wins=ranged((each.wins for each in values if each.action == most), share),
    )
    return [(_("Which is missed most?"), answer)]


def _answer(survey: Survey) -> str:
    tables = by_count(survey.of(action_values))
    idle = {n: table for n, table in tables.items() if agreed(table, Verdict.TOO_SMALL)}
    answer = by_players({players: _sentence(values) for players, values in idle.items()})
    answer = [_("Not always."), *answer] if idle else [_sentence(survey.of(action_values))]
    if is_weak(survey.witnesses[0]):
        answer.append(_("These are no good players, so that says little about the rules."))
    return " ".join(answer)


def actions_section(survey: Survey, looks: Looks) -> Section:
    tables, plots = by_count(survey.of(action_values)), []
    most = common.highest((each.wins for each in survey.of(action_values)), 1 / min(tables))
    for players, values in tables.items():
        rows = [
            ChartRow(
                action_name(a),
                [common.share_mark(looks[v.name], v.wins) for v in values if v.action == a],
            )
            for a in CHOSEN
        ]
        chart = bars(rows, _("Wins without the action"), most, common.par(players))
        plots.append(common.plot_of("actions", values[0].judge, _sentence(values), chart))
    notes = [
        _(
            "One player takes the action only when nothing else is legal. The shorter the bar, the "
            "more the action is worth; less than {loss} games in a hundred is next to nothing."
        ).format(loss=number(100 * WINS_THAT_MATTER)),
        _("The player has not learnt to do without it, so a person might lose less."),
    ]
    return Section(
        "actions",
        _("Is each of the five actions worth having?"),
        grounded(survey, "actions", _answer),
        [" ".join(notes)],
        [Panels(plots)],
        _sheets(survey, looks),
        also=_most_missed(survey.without(left_open("actions", survey)).of(action_values)),
    )
