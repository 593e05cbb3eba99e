"""The report's questions, in the page's order. Each has a study file and a presentation file."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from giramazzo.presentation.page import Section
from giramazzo.presentation.plots import Look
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
from giramazzo.studies.course import courses
from giramazzo.studies.experiments import events_tried, sample_game
from giramazzo.studies.neighbours import neighbours
from giramazzo.studies.skill import contests, ladders, rewards
from giramazzo.studies.survey import Study, Survey
from giramazzo.studies.twist import twist
from giramazzo.studies.worth import worth


class Question(NamedTuple):
    # The page shows its answer, `also`, first panels and first note, and folds all else.
    section: Callable[[Survey, Mapping[str, Look]], Section]
    # The section and the tests read what these found with `survey.of(study)`.
    studies: Sequence[Study[Any]] = ()


QUESTIONS = (
    Question(seats.seats_section, [neighbours]),
    Question(length.length_section, [courses]),
    Question(skill.skill_section, [ladders, courses, contests, rewards]),
    Question(actions.actions_section, [worth]),
    Question(race.race_section, [courses]),
    Question(tiers.tiers_section),
    Question(events.events_section, [events_tried]),
    Question(twist_section, [twist]),
    Question(box.box_section),
)


def studies() -> list[Study[Any]]:
    asked = (study for question in QUESTIONS for study in question.studies)
    return [*dict.fromkeys(asked), sample_game]
