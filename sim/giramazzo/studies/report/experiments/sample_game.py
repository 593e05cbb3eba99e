"""The one game that the report tells in full."""

from collections.abc import Sequence
from dataclasses import dataclass

from giramazzo.kernel.trace import Moment
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.trace_game import trace_game
from giramazzo.studies.report.survey import Survey, Surveyed


@dataclass(frozen=True)
class SampleGame:
    matchup: Surveyed
    policies: Sequence[str]  # by seat
    moments: Sequence[Moment]


def sample_game(executor: Executor, survey: Survey) -> SampleGame:
    """The witness's first game, at the smallest table, where a game is shortest to read."""
    matchup = survey.witnesses[0]
    executor.progress.expect(1)
    seated, moments = trace_game(executor, matchup.scenario, survey.plan.seed, 1)
    contestants = matchup.scenario.line_up.contestants
    return SampleGame(matchup, [contestants[number].name for number in seated], moments)
