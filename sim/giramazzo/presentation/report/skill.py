"""Does skill matter, and how many turns offer a real choice?"""

from collections.abc import Mapping, Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.charts import ChartRow, bars
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.report import strategies
from giramazzo.presentation.report.changes import moved, other_reading, targets_times
from giramazzo.presentation.report.found import HEALTHY, SERIOUS, Found, holding, judging
from giramazzo.presentation.report.marks import not_known, par, share_mark
from giramazzo.presentation.report.who import heading, player_label
from giramazzo.presentation.text.language import _
from giramazzo.presentation.text.names import figure_name
from giramazzo.presentation.text.phrases import by_players, players_name, share, span
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.experiments.game_course import CHOICES, course_of
from giramazzo.studies.report.experiments.skill import SkillLadder, ladders
from giramazzo.studies.report.line_ups import wins_of
from giramazzo.studies.report.remedies import Aim, Cure
from giramazzo.studies.report.survey import Survey, Surveyed, by_count

# Skill matters when, among the weakest, a player comes this far from a fair share to every game.
_SKILL = 0.3
_FEWEST_CHOICES = 0.5


def _bar(ladder: SkillLadder) -> float:
    fair = 1 / ladder.judge.players
    return fair + _SKILL * (1 - fair)


def _counts(ladder: SkillLadder) -> bool:
    last = ladder.rungs[-1]
    return last.games.finished >= FEWEST_GAMES and (last.wins.low or 0) >= _bar(ladder)


def _counts_little(ladder: SkillLadder) -> bool:
    last = ladder.rungs[-1]
    return last.games.finished >= FEWEST_GAMES and (last.wins.high or 1) < _bar(ladder)


def _tables(survey: Survey) -> dict[int, list[SkillLadder]]:
    return by_count(survey.of(ladders), lambda ladder: ladder.judge)


def _sentence(found: Sequence[SkillLadder]) -> str:
    if any(rung.games.finished < FEWEST_GAMES for each in found for rung in each.rungs):
        return not_known([rung.games for each in found for rung in each.rungs])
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
        first=span((each.rungs[0].wins.mean or 0 for each in found), share),
        last=span((each.rungs[-1].wins.mean or 0 for each in found), share),
    )


def luck_decides(survey: Survey) -> Found | None:
    """Only a player that is known to be good can show that skill does not pay."""
    tables = [table for table in _tables(survey).values() if all(map(_counts_little, table))]
    if not (found := [e for table in tables for e in table if level_of(e.judge) is Level.GOOD]):
        return None
    rules, holds = survey.plan.rules, [each.judge for each in found]
    counts = sorted({each.players for each in holds})
    changes = [
        *(targets_times(rules, dict.fromkeys(counts, factor)) for factor in (1.5, 2)),
        other_reading(rules, "reward_tiers"),
        moved(rules, "play.pass_every", 1, _("Pass the decks once in {value} rounds.")),
    ]
    aims = [Aim(e.rungs[-1].games, wins_of(e.rungs[-1].games), low=_bar(e)) for e in found]
    cure = Cure(aims, changes, 0.03, _("Wins of a good player among weak ones"))
    headline, details = _("Skill counts for little."), [_sentence(found)]
    return Found("luck_decides", SERIOUS, holds, headline, details, "skill", "skill", cure)


def skill_matters(survey: Survey) -> Found | None:
    tables = [table for table in _tables(survey).values() if all(map(_counts, table))]
    if not (found := [each for table in tables for each in table]):
        return None
    holds, details = [each.judge for each in found], [_sentence(found)]
    return Found("skill_matters", HEALTHY, holds, _("Skill matters."), details, "skill", "skill")


def _choice(survey: Survey, matchup: Surveyed, kind: str) -> Estimate:
    return course_of(survey, matchup).tally.share("choice", kind)


def _choices(survey: Survey, judges: Sequence[Surveyed]) -> str:
    return _(
        "Two or more actions are open in {real} of the turns, and three or more in {more}."
    ).format(
        **{
            k: span((_choice(survey, m, k).mean or 0 for m in judges), share)
            for k in ("real", "more")
        }
    )


def few_choices(survey: Survey) -> Found | None:
    def test(matchup: Surveyed) -> bool:
        few = (_choice(survey, matchup, "real").high or 0) < _FEWEST_CHOICES
        return few and matchup.measured.games >= FEWEST_GAMES

    if not (holds := holding(survey, test, all)):
        return None
    judges, rules = judging(survey, holds), survey.plan.rules
    changes = [
        moved(rules, "play.min_deck", -2, _("Set the smallest deck to {value} cards.")),
        moved(rules, "cards.ones", 15, _("Set the number of 1s in the box to {value}.")),
        moved(rules, "cards.twos", 10, _("Set the number of 2s in the box to {value}.")),
        moved(rules, "actions.three_cost", -1, _("Let a 3 cost {value} gold.")),
        other_reading(rules, "supply_end"),
    ]
    # Choices are counted only in watched games, so a remedy is judged by the turns without any.
    aims = [Aim(each, ("actions", "pass"), high=1) for each in judges]
    passes = any(each.mean("actions", "pass") > 2 for each in judges)
    cure = Cure(aims, changes, 1, _("Passes in a game"), False) if passes else None
    headline, details = _("Most turns offer no real choice."), [_choices(survey, judges)]
    return Found("few_choices", SERIOUS, holds, headline, details, "skill", "", cure)


def _choice_name(kind: str) -> str:
    names = _("One move only"), _("Only which cards"), _("Two actions"), _("Three or more")
    return names[CHOICES.index(kind)]


def _sheets(survey: Survey, looks: Mapping[str, Look]) -> list[Sheet]:
    keys = "players", "line_up"
    ladder = Sheet("ladder", _("Wins among weaker players"), ("players", "policy", "field"))
    choices = Sheet("choices", _("What a turn offers"), (*keys, "choice"))
    mixed = Sheet("win_by_policy", figure_name("win_by_policy"), (*keys, "policy"))
    for found in survey.of(ladders):
        players = found.judge.players
        for place, rung in enumerate([*found.rungs, *found.steps]):
            ladder.add((players, rung.one.name, rung.field.name), rung.wins)
            one = looks[found.judge.name].name if place < len(found.rungs) else rung.one.name
            cell = players_name(players), player_label(rung.field), one
            ladder.show(cell, rung.wins, share=True)
    for each in survey.matchups:
        part, column = players_name(each.players), looks[each.name].name
        for kind in CHOICES:
            turns = _choice(survey, each, kind)
            choices.add((each.players, each.name, kind), turns)
            choices.show((part, _choice_name(kind), column), turns, share=True)
        for name in dict.fromkeys(each.scenario.line_up.names) if each.is_mixed else ():
            mixed.add((each.players, each.name, name), each.estimate("win_by_policy", name))
            mixed.show((part, name, column), each.estimate("win_by_policy", name), share=True)
    return [ladder, choices, mixed]


def _mixed(survey: Survey) -> list[tuple[str, str]]:
    """For each line-up of the user's that mixes policies, how its first one did."""
    said = []
    for name in dict.fromkeys(each.name for each in survey.matchups if each.is_mixed):
        tables = [each for each in survey.matchups if each.name == name and each.is_mixed]
        answer = _("One {name} player wins {wins} of the games, where {fair} is fair.").format(
            name=tables[0].scenario.line_up.names[0],
            wins=span((each.mean(*wins_of(each)) for each in tables), share),
            fair=span((1 / each.players for each in tables), share),
        )
        known = all(each.finished >= FEWEST_GAMES for each in tables)
        question = _("Who wins in the line-up {name}?").format(name=name)
        said.append((question, answer if known else not_known(tables)))
    return said


def _answer(survey: Survey) -> str:
    found = survey.of(ladders)
    if all(map(_counts, found)):
        return " ".join([_("Yes."), _sentence(found)])
    return " ".join(by_players({n: _sentence(table) for n, table in _tables(survey).items()}))


def skill_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    plots = []
    for players, table in _tables(survey).items():
        rows = [
            ChartRow(
                player_label(rung.field),
                [share_mark(looks[each.judge.name], each.rungs[place].wins) for each in table],
            )
            for place, rung in enumerate(table[0].rungs)
        ]
        chart = bars(rows, _("Wins, alone among these"), 1.1, par(players))
        plots.append(Plot(f"skill_{players}", heading(table[0].judge), _sentence(table), chart))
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
        _answer(survey),
        notes,
        [Panels(plots), strategies.strategies_panels(survey)],
        [*_sheets(survey, looks), *strategies.strategies_sheets(survey, looks)],
        also=[
            (_("How many turns offer a real choice?"), _choices(survey, survey.all_judges)),
            (_("Is there a strategy that always wins?"), strategies.strategy_answer(survey)),
            (_("Are 2s and 3s both viable?"), strategies.cards_answer(survey)),
            *_mixed(survey),
        ],
    )
