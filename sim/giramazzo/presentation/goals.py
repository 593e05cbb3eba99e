"""Goals and their outcomes, in words."""

from giramazzo.presentation.digits import plain_number
from giramazzo.presentation.effects import figure_label
from giramazzo.presentation.language import _
from giramazzo.studies.goals import Goal, Outcome


def outcome_name(outcome: Outcome) -> str:
    return {
        Outcome.MET: _("met"),
        Outcome.MISSED: _("missed"),
        Outcome.TOO_CLOSE: _("too close to call"),
    }[outcome]


def goal_name(goal: Goal) -> str:
    scale, unit = (100, "%") if goal.is_share else (1, "")
    low, high = (plain_number(scale * (end or 0)) + unit for end in (goal.low, goal.high))
    form = _("{figure}: at most {high}") if goal.low is None else _("{figure}: {low} to {high}")
    form = _("{figure}: at least {low}") if goal.high is None else form
    return form.format(figure=figure_label(goal.figure), low=low, high=high)
