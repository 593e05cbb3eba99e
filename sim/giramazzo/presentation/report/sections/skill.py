"""Does skill matter, and how many turns offer a real choice?"""

from collections.abc import Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import fair_share
from giramazzo.presentation.plots.charts import bars
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks, given_name, player_label
from giramazzo.presentation.report.sections import common, strategies
from giramazzo.presentation.text.names import figure_name, players_name
from giramazzo.presentation.text.phrases import by_players
from giramazzo.presentation.text.ranges import ranged, share, span
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.experiments.game_course import CHOICES, Course, course_of
from giramazzo.studies.report.experiments.skill import SkillLadder, ladders
from giramazzo.studies.report.findings.needs import FINISHED, meets
from giramazzo.studies.report.findings.skill import skill_pays
from giramazzo.studies.report.line_ups import wins_of
from giramazzo.studies.report.survey import Survey, by_count
from giramazzo.translation import _


def ladder_sentence(found: Sequence[SkillLadder]) -> str:
    if any(rung.games.finished < FEWEST_GAMES for each in found for rung in each.rungs):
        return common.not_known([rung.games for each in found for rung in each.rungs])
    sentence = _(
        "One {name} player wins {first} among its careless copies, and {last} among {weak}."
    )
    if level_of(found[0].judge) is Level.GOOD:
        sentence = _(
            "One good player wins {first} among careless ones, and {last} among weak ones."
        )
    return sentence.format(
        name=found[0].rungs[0].one.name,
        weak=found[0].rungs[-1].field.name,
        first=ranged((each.rungs[0].wins for each in found), share),
        last=ranged((each.rungs[-1].wins for each in found), share),
    )


def choices_sentence(courses: Sequence[Course]) -> str:
    def turns(kind: str) -> str:
        return ranged((each.tally.share("choice", kind) for each in courses), share)

    return _(
        "Two or more actions are open in {real} of the turns, and three or more in {more}."
    ).format(real=turns("real"), more=turns("more"))


def _choices(survey: Survey) -> str:
    return choices_sentence([course_of(survey, each) for each in survey.all_judges])


def _choice_name(kind: str) -> str:
    names = _("One move only"), _("Only which cards"), _("Two actions"), _("Three or more")
    return names[CHOICES.index(kind)]


def _sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    ladder = Sheet("ladder", _("Wins among weaker players"), ("players", "policy", "field"))
    choices = common.MatchupSheet("choices", _("What a turn offers"), looks, "choice")
    mixed = common.MatchupSheet("win_by_policy", figure_name("win_by_policy"), looks, "policy")
    for found in survey.tabled(survey.of(ladders)):
        for rung in found.rungs if found.members else (*found.rungs, *found.steps):
            one = found.name if found.members else rung.one.name
            ladder.add((found.players, one, rung.field.name), rung.wins)
    for found in survey.of(ladders):
        players = found.players
        for place, rung in enumerate([*found.rungs, *found.steps]):
            one = looks[found.name].name if place < len(found.rungs) else rung.one.name
            cell = players_name(players), player_label(rung.field), one
            ladder.show(cell, rung.wins, share=True)
    for each in survey.tabled(survey.matchups):
        for kind in CHOICES:
            turns = course_of(survey, each).tally.share("choice", kind)
            choices.put(each, [kind], _choice_name(kind), turns, share=True)
        for name in dict.fromkeys(each.scenario.line_up.names) if each.is_mixed else ():
            mixed.put(each, [name], name, each.estimate("win_by_policy", name), share=True)
    return [ladder, choices, mixed]


def _mixed(survey: Survey) -> list[tuple[str, str]]:
    """For each line-up of the user's that mixes policies, how its first one did."""
    said = []
    for name in dict.fromkeys(each.name for each in survey.matchups if each.is_mixed):
        tables = [each for each in survey.matchups if each.name == name and each.is_mixed]
        answer = _("One {name} player wins {wins} of the games, where {fair} is fair.").format(
            name=tables[0].scenario.line_up.names[0],
            wins=ranged((each.estimate(*wins_of(each)) for each in tables), share),
            fair=span((1 / each.players for each in tables), share),
        )
        known = all(meets(each, FINISHED) for each in tables)
        question = _("Who wins in the line-up {name}?").format(name=given_name(tables[0]))
        said.append((question, answer if known else common.not_known(tables)))
    return said


def _answer(survey: Survey) -> str:
    found = survey.of(ladders)
    if all(map(skill_pays, found)):
        return " ".join([_("Yes."), ladder_sentence(found)])
    return " ".join(by_players({n: ladder_sentence(own) for n, own in by_count(found).items()}))


def skill_section(survey: Survey, looks: Looks) -> Section:
    plots = []
    for players, table in by_count(survey.of(ladders)).items():
        fields = {place: player_label(rung.field) for place, rung in enumerate(table[0].rungs)}
        rows = common.share_rows(fields, table, looks, lambda each, place: each.rungs[place].wins)
        chart = bars(rows, _("Wins, alone among these"), 1.1, fair_share(players))
        plots.append(common.plot_of("skill", table[0].judge, ladder_sentence(table), chart))
    notes = [
        _(
            "A careless player makes one decision in five by chance, and a weak one (random) all "
            "of them. A real choice is one between different actions, and not only between cards."
        ),
        _(
            "The simple strategies: twos and threes collect those cards, miser hoards gold, "
            "spoiler hands on a poor deck, and rusher ends the game while ahead. Another strategy "
            "may exist that none of them comes near."
        ),
    ]
    return Section(
        "skill",
        _("Does skill matter?"),
        grounded(survey, "skill", _answer),
        notes,
        [Panels(plots), strategies.strategies_panels(survey)],
        [*_sheets(survey, looks), *strategies.strategies_sheets(survey, looks)],
        also=[
            (_("How many turns offer a real choice?"), grounded(survey, "choices", _choices)),
            (
                _("Is there a strategy that always wins?"),
                grounded(survey, "strategies", strategies.strategy_answer),
            ),
            (_("Are 2s and 3s both viable?"), grounded(survey, "cards", strategies.cards_answer)),
            *_mixed(survey),
        ],
    )
