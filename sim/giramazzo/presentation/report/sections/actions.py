"""Is each action worth having, and does one crowd out the others?"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import fair_share
from giramazzo.presentation.plots.charts import ChartRow, bars, highest, share_mark
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections import common, prices
from giramazzo.presentation.text.names import players_name, quoted, title_of
from giramazzo.presentation.text.phrases import by_players
from giramazzo.presentation.text.ranges import ranged, share
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, names_of
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.catalogues import PASS, choices_of
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.action_value import ActionValue, action_values
from giramazzo.studies.report.experiments.game_course import chosen_when_legal, course_of
from giramazzo.studies.report.findings.actions import LEFT_BEHIND, MOSTLY_TAKEN, agreed
from giramazzo.studies.report.findings.needs import NEEDS, unmet
from giramazzo.studies.report.findings.registry import find, ids_of, left_open
from giramazzo.studies.report.survey import Survey, by_count
from giramazzo.translation import _, number


def title(value: ActionValue) -> str:
    return title_of(value.judge.catalogue.actions, value.action)


def _titles(values: Sequence[ActionValue]) -> dict[str, str]:
    return {each.action: title(each) for each in values}


def _sentence(values: Sequence[ActionValue]) -> str:
    titles = _titles(values)

    def named(actions: Sequence[str]) -> str:
        return quoted(titles[each] for each in actions)

    if idle := agreed(values, Verdict.TOO_SMALL):
        sentence = _("A player loses next to nothing without {actions}.")
        return sentence.format(actions=named(idle))
    needed = agreed(values, Verdict.MATTERS)
    if len(needed) == len(titles):
        return _("Each one counts: a player who is denied it wins less.")
    open_ = [each for each in titles if each not in needed]
    if set(open_) == {each.action for each in values if each.verdict is Verdict.DEPENDS}:
        sentence = _("For {actions}, it depends on how people play.")
        others = [_("Without any other, a player wins less.")] if needed else []
        return " ".join([sentence.format(actions=named(open_)), *others])
    if needed:
        sentence = _("It is not settled for {actions}. Without any other, a player wins less.")
        return sentence.format(actions=named(open_))
    return common.not_known([each.games for each in values])


def _sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    denied = common.MatchupSheet("denied", _("Wins without an action"), looks, "action", "verdict")
    taken = common.MatchupSheet(
        "actions", _("Times a game that each action is taken"), looks, "action"
    )
    shares = [
        common.MatchupSheet("legal", _("Turns in which each action is legal"), looks, "action"),
        common.MatchupSheet("chosen", _("How often it is taken when it is legal"), looks, "action"),
    ]
    for each in survey.tabled(survey.of(action_values)):
        keys = each.action, each.verdict.value
        denied.put(each.judge, keys, title(each), each.wins, share=True)
    for matchup in survey.tabled(survey.matchups):
        tally, actions = course_of(survey, matchup).tally, matchup.catalogue.actions
        for action in (each.name for each in actions if each.is_on):
            name = title_of(actions, action)
            taken.put(matchup, [action], name, matchup.estimate("actions", action))
            for sheet in shares if action != PASS else ():
                sheet.put(matchup, [action], name, tally.share(sheet.name, action), share=True)
    return [denied, taken, *shares]


def _most_missed(values: Sequence[ActionValue]) -> list[tuple[str, str]]:
    if not values or not (needed := agreed(values, Verdict.MATTERS)):
        return []
    most = max(needed, key=lambda action: sum(d.loss for d in values if d.action == action))
    answer = _("Without “{action}”, a player wins {wins} of the games.").format(
        action=_titles(values)[most],
        wins=ranged((each.wins for each in values if each.action == most), share),
    )
    return [(_("Which is missed most?"), answer)]


def _use_sentence(survey: Survey, values: Sequence[ActionValue]) -> str:
    shares: dict[str, list[Estimate]] = {}
    for each in values:
        if (found := chosen_when_legal(survey, each.judge, each.action)).mean is not None:
            shares.setdefault(title(each), []).append(found)
    if not shares:
        return _("No action was ever legal.")
    most = max(shares, key=lambda name: fmean(each.mean or 0 for each in shares[name]))
    sentence = _("“{action}” is preferred: it is taken in {share} of the turns that allow it.")
    return sentence.format(action=most, share=ranged(shares[most], share))


def _worth_sentences(survey: Survey) -> list[str]:
    if not (tables := by_count(survey.of(action_values))):
        return []
    idle = {n: table for n, table in tables.items() if agreed(table, Verdict.TOO_SMALL)}
    answer = by_players({players: _sentence(values) for players, values in idle.items()})
    return [_("Not always."), *answer] if idle else [_sentence(survey.of(action_values))]


def _answer(survey: Survey) -> str:
    # Games that are over at once can show that an action dominates, and nothing else.
    answer = _worth_sentences(survey.without(unmet(survey, NEEDS["actions_count"])))
    sentence = _("With {players}, “{action}” is too strong.")
    for found in filter(None, (find(x, survey) for x in ids_of(["dominant_NAME"], survey.plan))):
        action = title(found.evidence[0].value)
        answer.append(sentence.format(players=players_name(found.players), action=action))
    if is_weak(survey.witnesses[0]):
        answer.append(_("These are no good players, so that says little about the rules."))
    return " ".join(answer)


def _plots(survey: Survey, looks: Looks, values: Sequence[ActionValue]) -> tuple[Plot, Plot]:
    """For one number of players: the wins without each action, and how often it is chosen."""

    def rows(figure: Callable[[ActionValue], Estimate]) -> list[ChartRow]:
        marks = defaultdict(list)
        for each in values:
            marks[title(each)].append(share_mark(looks[each.name], figure(each)))
        return [ChartRow(*each) for each in marks.items()]

    every, judge = survey.of(action_values), values[0].judge
    most = highest((each.wins for each in every), 1 / every[0].players)
    wins = bars(
        rows(lambda x: x.wins), _("Wins without the action"), most, fair_share(judge.players)
    )
    chosen = rows(lambda each: chosen_when_legal(survey, each.judge, each.action))
    uses = bars(chosen, _("Taken, when it is legal"), 1)
    return (
        common.plot_of("actions", judge, _sentence(values), wins),
        common.plot_of("chosen", judge, _use_sentence(survey, values), uses),
    )


def _question(survey: Survey) -> str:
    usual = names_of(choices_of(RULEBOOK_CATALOGUE))
    if all(names_of(choices_of(each.catalogue)) == usual for each in survey.witnesses):
        return _("Is each of the five actions worth having?")
    return _("Is each action worth having?")


def actions_section(survey: Survey, looks: Looks) -> Section:
    plots = [_plots(survey, looks, own) for own in by_count(survey.of(action_values)).values()]
    notes = [
        _(
            "One player takes the action only when nothing else is legal. The shorter the bar, the "
            "more the action is worth; less than {loss} games in a hundred is next to nothing."
        ).format(loss=number(100 * WINS_THAT_MATTER)),
        _("The player has not learnt to do without it, so a person might lose less."),
    ]
    too_strong = _(
        "An action is too strong when it is taken in over {taken} of the turns in which it is "
        "legal, and a player who is denied it wins under {wins} of a fair share."
    ).format(taken=share(MOSTLY_TAKEN), wins=share(LEFT_BEHIND))
    judged = survey.without(left_open("actions", survey)).of(action_values)
    preferred = [(_("Which is chosen most?"), _use_sentence(survey, judged))] if judged else []
    return Section(
        "actions",
        _question(survey),
        grounded(survey, "actions", _answer),
        [" ".join(notes), too_strong] if plots else [],
        [
            Panels([wins for wins, _uses in plots]),
            Panels([uses for _wins, uses in plots], _("How often it is taken when it is legal")),
        ],
        _sheets(survey, looks),
        common.new_rules(survey, _("The new actions"), "new_actions"),
        also=[
            *_most_missed(judged),
            *preferred,
            (_("Is any price odd?"), grounded(survey, "prices", prices.answer)),
        ],
    )
