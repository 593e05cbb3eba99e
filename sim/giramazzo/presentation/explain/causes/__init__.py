"""The causes in words: three sections, and a list for JSON."""

from typing import Any

from giramazzo.presentation.explain.causes import habits
from giramazzo.presentation.explain.causes.faults import faults_section
from giramazzo.presentation.explain.causes.sentences import inquiry_text
from giramazzo.presentation.pages.page import Section
from giramazzo.studies.explain.causes import Causes
from giramazzo.studies.report.survey import Survey


def causes_sections(survey: Survey, causes: Causes) -> list[Section]:
    return [
        faults_section(survey, causes),
        habits.spoiling_section(survey, causes),
        habits.stalling_section(survey, causes),
    ]


def causes_listed(survey: Survey, causes: Causes) -> list[dict[str, Any]]:
    """`causes` has the ids of those that are named, and is empty for spoiling and stalling."""
    entries = [
        (x.fault.id, x.players, inquiry_text(survey, causes, x), [y.suspect.id for y in x.causes])
        for x in causes.inquiries
    ]
    for habit, text in (("spoiling", habits.spoiling_text), ("stalling", habits.stalling_text)):
        entries += [(habit, n, text(causes.conduct.get(n)), []) for n in survey.plan.player_counts]
    keys = "finding", "players", "text", "causes"
    return [dict(zip(keys, each, strict=True)) for each in entries]
