"""Goals and their outcomes, in words."""

from collections.abc import Sequence

from giramazzo.presentation.text.effects import figure_label
from giramazzo.presentation.text.estimates import interval_text, plain_number
from giramazzo.presentation.text.pace import pace_doubt
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.goals import Goal, GoalStatus
from giramazzo.translation import _, number


def outcome_name(outcome: GoalStatus) -> str:
    return {
        GoalStatus.MET: _("met"),
        GoalStatus.MISSED: _("missed"),
        GoalStatus.TOO_CLOSE: _("too close to call"),
        GoalStatus.DEPENDS: _("depends"),
    }[outcome]


def straddling_text(goal: Goal, estimate: Estimate) -> str:
    """Its interval, with the decimals that show it to lie across an end of the goal."""
    scale, unit = (100, "%") if goal.is_share else (1, "")
    ends = [scale * (end or 0) for end in estimate[1:]]
    edges = [scale * end for end in (goal.low, goal.high) if end]
    clear = (n for n in (1, 2) if all(round(end, n) != round(e, n) for end in ends for e in edges))
    places = next(clear, 3)
    return interval_text(*(number(end, places) for end in ends)) + unit


def goal_depends_notes(goals: Sequence[Goal], pace: Pace, has_panel: bool) -> list[str]:
    timed = pace_doubt(pace) if any(each.figure == ("minutes",) for each in goals) else []
    note = _(
        "“Depends” means that it depends on how people play: the judges' interval lies across an "
        "end of the range, and more games would leave it there."
    )
    return [note, *timed] if has_panel or timed else []


def goal_figure(goal: Goal) -> str:
    return figure_label(goal.figure, goal.catalogue)


def goal_name(goal: Goal) -> str:
    scale, unit = (100, "%") if goal.is_share else (1, "")
    low, high = (plain_number(scale * (end or 0)) + unit for end in (goal.low, goal.high))
    form = _("{figure}: at most {high}") if goal.low is None else _("{figure}: {low} to {high}")
    form = _("{figure}: at least {low}") if goal.high is None else form
    return form.format(figure=goal_figure(goal), low=low, high=high)
