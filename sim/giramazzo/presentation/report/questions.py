"""The report's questions, in the page's order. Each has a study file and a presentation file."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from giramazzo.presentation.page import Section
from giramazzo.presentation.plots import Look
from giramazzo.presentation.report import events, holdings, length, seats, tiers
from giramazzo.studies.survey import Study, Survey


class Question(NamedTuple):
    # The page shows its answer, its `also` and its first panels, and folds all else.
    section: Callable[[Survey, Mapping[str, Look]], Section]
    # The section and the tests read what these found with `survey.of(study)`.
    studies: Sequence[Study[Any]] = ()


QUESTIONS = (
    Question(seats.seats_section),
    Question(length.length_section),
    Question(tiers.tiers_section),
    Question(events.events_section),
    Question(holdings.holdings_section),
)


def studies() -> list[Study[Any]]:
    return list(dict.fromkeys(study for question in QUESTIONS for study in question.studies))
