"""Tuning's page: the suggestions against the goals, then each one with all that it moves."""

from collections.abc import Iterator, Sequence

from giramazzo.presentation.pages.assumptions import assumed_section
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Facts, Page, Panels, Section, WordedFinding
from giramazzo.presentation.plots.charts import ChartRow, Mark
from giramazzo.presentation.plots.goal_chart import goal_chart
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.text import effects
from giramazzo.presentation.text.goals import (
    goal_depends_notes,
    goal_figure,
    goal_name,
    outcome_name,
)
from giramazzo.presentation.text.names import listed, players_name
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.presentation.text.panel import line_up_looks, line_up_name
from giramazzo.presentation.text.phrases import by_players
from giramazzo.presentation.tune import sentences
from giramazzo.presentation.tune.sentences import score_text, version_name
from giramazzo.stats.figure_definitions import typed_name
from giramazzo.studies.common.goals import Goal, GoalScore, GoalStatus
from giramazzo.studies.panel.line_ups import has_panel
from giramazzo.studies.tune.suggestions import Suggestion, TuneResults
from giramazzo.translation import _


def _all_scores(found: TuneResults) -> Iterator[tuple[int, GoalScore]]:
    """With the suggestion's number, which is 0 for the base."""
    for place, each in enumerate([found.base, *found.suggestions]):
        checked = [s for check in each.checks for s in sentences.check_scores(found, each, check)]
        yield from ((place, score) for score in (*each.scores, *each.other_scores, *checked))


def _plot(
    found: TuneResults, goal: Goal, players: int, scores: Sequence[tuple[int, GoalScore]]
) -> Plot:
    """`scores` are all of this goal's, so that its plots share one scale."""
    looks = line_up_looks(found.plan, [each.line_up for _place, each in scores])
    rows, meeting = [], []
    for place, suggestion in enumerate([found.base, *found.suggestions]):
        marks = [
            Mark(
                looks[each.line_up],
                each.estimate,
                effects.value_text(goal.figure, each.estimate.mean),
            )
            for at, each in scores
            if (at, each.players) == (place, players)
        ]
        rows.append(ChartRow(version_name(place), marks))
        own = {s.outcome for s in suggestion.scores if s[:2] == (goal, players)}
        meeting += [version_name(place).lower()] * (own == {GoalStatus.MET})
    finding = _("Met by {versions}.") if meeting else _("No version clearly meets it.")
    reach = (each.estimate.high for _place, each in scores)
    chart = goal_chart(
        rows, goal_figure(goal), (goal.low, goal.high), reach, is_share=goal.is_share
    )
    name = f"goal_{found.trials.goals.index(goal) + 1}_{players}"
    return Plot(name, players_name(players), finding.format(versions=listed(meeting)), chart)


def _goals_section(found: TuneResults) -> Section:
    keys, scores = ["suggestion", "goal", "players", "line_up", "outcome"], [*_all_scores(found)]
    sheet, panels = Sheet("goals", _("Goals"), keys), []
    for place, each in scores:
        sheet.add(
            [place, str(each.goal), each.players, each.line_up, each.outcome.value], each.estimate
        )
        label = f"{version_name(place)}, {line_up_name(found.plan, each.line_up)}"
        cell = goal_name(each.goal), label, players_name(each.players)
        sheet.show_text(cell, outcome_name(each.outcome), score_text(each))
    for goal in found.trials.goals:
        own = [(place, each) for place, each in scores if each.goal == goal]
        panels.append(Panels([_plot(found, goal, n, own) for n in goal.players], goal_name(goal)))
    note = _("A goal is met when its whole 95% interval, on fresh games, lies in the range.")
    has_judges = has_panel(found.plan.matchups[0].scenario)
    notes = [note, *goal_depends_notes(found.trials.goals, found.plan.pace, has_judges)]
    answer = sentences.headline(found)
    return Section("goals", _("Are the goals met?"), answer, notes, panels, [sheet])


def _suggestion_section(found: TuneResults, place: int, suggestion: Suggestion) -> Section:
    name, moves = f"suggestion_{place}", sentences.moves_of(found, suggestion)
    sheet = Sheet(name, _("What it moves"), ["players", "figure", "verdict", "before", "after"])
    _figure, before, after, change = effects.effect_columns()
    for players, own in moves.items():
        for each in own.effects:
            keys = players, typed_name(each.path), each.verdict.value
            sheet.add((*keys, each.before.mean, each.after.mean), each.difference)
        for each in own.moved:
            row = players_name(players), effects.effect_label(each)
            sheet.show_text((*row, before), effects.value_text(each.path, each.before.mean))
            sheet.show_text((*row, after), effects.value_text(each.path, each.after.mean))
            sheet.show_text((*row, change), *effects.change_parts(each.path, each.difference))
    saved = _("Its rules are in {file}, beside this page.").format(file=sentences.file_name(place))
    rest = by_players(
        {n: " ".join(said) for n, m in moves.items() if (said := effects.rest_sentences(m))}
    )
    facts = [
        Facts(
            _("What else it moves"), [("", each) for each in sentences.what_else(found, suggestion)]
        ),
        Facts(_("What did not clearly move"), [("", each) for each in rest], folded=True),
    ]
    return Section(
        name,
        sentences.title(place, suggestion),
        " ".join(sentences.change_sentences(found, suggestion)),
        [*sentences.doubt_sentences(found, suggestion), saved],
        sheets=[sheet] if moves else [],
        facts=[each for each in facts if each.items],
    )


def tuning_page(found: TuneResults, command: str | None) -> Page:
    plan, numbered = found.plan, enumerate(found.suggestions, start=1)
    sections = [_suggestion_section(found, place, each) for place, each in numbered]
    counts = plan.player_counts
    findings = [
        WordedFinding("suggestion", counts, each.question, [each.answer, *each.notes[:-1]], each.id)
        for each in sections
    ]
    if found.obstacles or found.base.meets_goals:
        said = sentences.headline(found), sentences.obstacle_sentences(found)
        findings.insert(0, WordedFinding("goals", counts, *said, "goals"))
    ranges = _("The ranges were {ranges}.").format(
        ranges=listed([axis.shown_with_values for axis in found.trials.space.axes])
    )
    assumed = assumed_section(plan, command, [ranges, sentences.summary(found)])
    return Page(
        title=_("Which small change meets the goals?"),
        subject=rules_title(plan.rules),
        summary=sentences.summary(found),
        cautions=list(sentences.cautions(found)),
        findings=findings,
        sections=[_goals_section(found), *sections, assumed],
    )
