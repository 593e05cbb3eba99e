"""All the games behind `explain`."""

from collections.abc import Sequence
from dataclasses import dataclass

from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.explain.causes import Causes, causes_of
from giramazzo.studies.explain.course import GameCourse, game_courses
from giramazzo.studies.explain.guide.strength import Distilled, guides_of
from giramazzo.studies.explain.luck import Luck, luck_and_skill
from giramazzo.studies.report.findings.registry import EXPERIMENTS
from giramazzo.studies.report.survey import Survey, survey


@dataclass(frozen=True)
class Explained:
    survey: Survey
    guides: Sequence[Distilled]
    courses: Sequence[GameCourse]
    causes: Causes
    luck: Sequence[Luck]


def explained(executor: Executor, plan: Plan) -> Explained:
    found = survey(executor, plan, EXPERIMENTS)
    return Explained(
        found,
        guides_of(executor, found),
        game_courses(executor, found),
        causes_of(executor, found),
        luck_and_skill(executor, found),
    )
