"""Each version against each goal."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from giramazzo.presentation.compare.sentences import version_name
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.charts import ChartRow, Mark
from giramazzo.presentation.plots.goal_chart import goal_chart
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.text.blocks import Block, Line, TextTable
from giramazzo.presentation.text.effects import value_text
from giramazzo.presentation.text.estimates import estimate_text
from giramazzo.presentation.text.goals import (
    goal_depends_notes,
    goal_figure,
    goal_name,
    outcome_name,
    straddling_text,
)
from giramazzo.presentation.text.names import listed, players_name
from giramazzo.presentation.text.panel import line_up_name
from giramazzo.studies.common.goals import Goal, GoalStatus
from giramazzo.studies.compare.paired_comparison import CompareResults, ScorecardEntry
from giramazzo.translation import _, ngettext, number, percent


def _worst(scores: Sequence[ScorecardEntry]) -> GoalStatus:
    outcomes = {each.judged.outcome for each in scores}
    order = GoalStatus.MISSED, GoalStatus.DEPENDS, GoalStatus.TOO_CLOSE, GoalStatus.MET
    return next(each for each in order if each in outcomes)


def _by_goal(found: CompareResults) -> dict[Goal, dict[str, list[ScorecardEntry]]]:
    """And then by version."""
    scores: dict[Goal, dict[str, list[ScorecardEntry]]] = {
        goal: defaultdict(list) for goal in found.goals
    }
    for score in found.scorecard:
        scores[score.judged.goal][score.version].append(score)
    return scores


def tally_sentences(found: CompareResults) -> list[str]:
    """A goal is met only if it is met in every matchup that it holds for."""
    said, by_goal = [], _by_goal(found)
    for name in found.names:
        tally = Counter(_worst(versions[name]) for versions in by_goal.values())
        sentence = _("{version}: {met} of {goals} goals met.")
        if tally[GoalStatus.TOO_CLOSE]:
            sentence = _("{version}: {met} of {goals} goals met, and {close} too close to call.")
        if depend := tally[GoalStatus.DEPENDS]:
            sentence += " " + ngettext(
                "{count} depends on how people play.", "{count} depend on how people play.", depend
            ).format(count=number(depend))
        met, close = (number(tally[each]) for each in (GoalStatus.MET, GoalStatus.TOO_CLOSE))
        said.append(
            sentence.format(
                version=version_name(found, name), met=met, close=close, goals=number(len(by_goal))
            )
        )
    return said


def _meeting(found: CompareResults, versions: Sequence[str], none: str, some: str) -> str:
    names = [version_name(found, each) for each in versions]
    return some.format(versions=listed(names)) if names else none


def winners_sentence(found: CompareResults) -> str:
    by_goal = _by_goal(found).values()
    winners = [n for n in found.names if all(_worst(each[n]) is GoalStatus.MET for each in by_goal)]
    return _meeting(
        found,
        winners,
        _("No version clearly meets every goal."),
        _("Every goal is met by {versions}."),
    )


def _cell(score: ScorecardEntry) -> str:
    goal, estimate, outcome = score.judged
    value = value_text(goal.figure, estimate.mean)
    ends = [value_text(goal.figure, end) for end in (goal.low, goal.high) if end is not None]
    if estimate.mean is not None and value in ends:  # "10.0 (missed)" would puzzle under 8 to 10
        value = (percent if goal.is_share else number)(estimate.mean, 2)
    if outcome is GoalStatus.DEPENDS:
        value = straddling_text(goal, estimate)
    said = _("too close") if outcome is GoalStatus.TOO_CLOSE else outcome_name(outcome)
    return f"{value} ({said})"


def _label(found: CompareResults, version: str, line_up: str) -> str:
    named = f", {line_up_name(found.plan, line_up)}" * (len(found.judges) > 1)
    return version_name(found, version) + named


def scorecard_blocks(found: CompareResults) -> Iterator[Block]:
    counts, rows = found.plan.player_counts, []
    for goal, versions in _by_goal(found).items():
        rows.append([goal_name(goal)])
        for version, scores in versions.items():
            for judge in dict.fromkeys(each.matchup.name for each in scores):
                cells = {s.matchup.players: _cell(s) for s in scores if s.matchup.name == judge}
                label = _label(found, version, judge)
                rows.append([label, *(cells.get(count, "") for count in counts)])
    columns = [_("Goal and version"), *map(players_name, counts)]
    yield TextTable(_("Goals"), winners_sentence(found), columns, rows)
    yield from map(Line, tally_sentences(found))


def _plot(
    found: CompareResults,
    name: str,
    goal: Goal,
    scores: Sequence[ScorecardEntry],
    players: int,
    looks: Mapping[str, Look],
) -> Plot:
    """`scores` are all of this goal's, so that its plots share one scale."""
    here = defaultdict(list)
    for score in scores:
        if score.matchup.players == players:
            here[score.version].append(score)
    rows = [
        ChartRow(
            version_name(found, version),
            [Mark(looks[m.name], x.estimate, outcome_name(x.outcome)) for _version, m, x in own],
        )
        for version, own in here.items()
    ]
    meeting = [version for version, own in here.items() if _worst(own) is GoalStatus.MET]
    finding = _meeting(found, meeting, _("No version clearly meets it."), _("Met by {versions}."))
    reach = (each.judged.estimate.high for each in scores)
    chart = goal_chart(
        rows, goal_figure(goal), (goal.low, goal.high), reach, is_share=goal.is_share
    )
    return Plot(name, players_name(players), finding, chart)


def scorecard_section(found: CompareResults, looks: Mapping[str, Look]) -> Section:
    sheet = Sheet("goals", _("Goals"), ["variant", "goal", "players", "line_up", "outcome"])
    for version, matchup, (goal, estimate, outcome) in found.scorecard:
        sheet.add([version, str(goal), matchup.players, matchup.name, outcome.value], estimate)
        cell = goal_name(goal), _label(found, version, matchup.name), players_name(matchup.players)
        value = estimate_text(estimate, share=goal.is_share, most_decimals=3)
        sheet.show_text(cell, outcome_name(outcome), value)
    panels = []
    for place, (goal, versions) in enumerate(_by_goal(found).items(), start=1):
        scores = [score for own in versions.values() for score in own]
        plots = [_plot(found, f"goal_{place}_{n}", goal, scores, n, looks) for n in goal.players]
        panels.append(Panels(plots, goal_name(goal)))
    note = _(
        "A goal is met when the whole 95% interval lies in its range, and missed when none of it "
        "does. More games decide one that is too close to call."
    )
    notes = [note, *goal_depends_notes(found.goals, found.plan.pace, bool(found.panels))]
    answer = winners_sentence(found)
    return Section("goals", _("Which version meets the goals?"), answer, notes, panels, [sheet])
