"""The report's questions, in the page's order. Each has a study file and a presentation file."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from giramazzo.presentation.pages.page import Section
from giramazzo.presentation.plots.style import Look
from giramazzo.presentation.report import (
    actions,
    box,
    events,
    length,
    race,
    seats,
    skill,
    tiers,
)
from giramazzo.presentation.report.twist import twist_section
from giramazzo.studies.report.experiments.action_value import action_values
from giramazzo.studies.report.experiments.events import events_tried, sample_game
from giramazzo.studies.report.experiments.game_course import courses
from giramazzo.studies.report.experiments.neighbours import neighbours
from giramazzo.studies.report.experiments.skill import contests, ladders, rewards
from giramazzo.studies.report.experiments.twist import twist
from giramazzo.studies.report.survey import Study, Survey


class ReportQuestion(NamedTuple):
    # The page shows its answer, `also`, first panels and first note, and folds all else.
    section: Callable[[Survey, Mapping[str, Look]], Section]
    # The section and the tests read what these found with `survey.of(study)`.
    studies: Sequence[Study[Any]] = ()


QUESTIONS = (
    ReportQuestion(seats.seats_section, [neighbours]),
    ReportQuestion(length.length_section, [courses]),
    ReportQuestion(skill.skill_section, [ladders, courses, contests, rewards]),
    ReportQuestion(actions.actions_section, [action_values]),
    ReportQuestion(race.race_section, [courses]),
    ReportQuestion(tiers.tiers_section),
    ReportQuestion(events.events_section, [events_tried]),
    ReportQuestion(twist_section, [twist]),
    ReportQuestion(box.box_section),
)


def studies() -> list[Study[Any]]:
    asked = (study for question in QUESTIONS for study in question.studies)
    return [*dict.fromkeys(asked), sample_game]
