"""Does anything change when the decks are not passed?"""

import math

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import LEAD_CHANGES, enough
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiment_figures import size_of
from giramazzo.studies.report.experiments.twist import FIGURES, Passing, passed_and_kept, twist
from giramazzo.studies.report.findings.candidate_changes import adjusted
from giramazzo.studies.report.findings.finding import HEALTHY, SERIOUS, Finding, Range, credible
from giramazzo.studies.report.remedies import probed_cure
from giramazzo.studies.report.survey import Survey


def _is_idle(tried: Passing) -> bool:
    return len(tried.figures(Verdict.TOO_SMALL)) == len(FIGURES)


def _effect_on_the_lead(executor: Executor, scenario: Scenario, games: int, seed: int) -> Estimate:
    return size_of(passed_and_kept(executor, [scenario], games, seed)[1].differences[LEAD_CHANGES])


def twist_changes_nothing(survey: Survey) -> Finding | None:
    idle = [every for every in survey.of(twist).passing.values() if _is_idle(every[0])]
    if not credible(witnesses := [every[0].matchup for every in idle]):
        return None
    changes = [
        adjusted("pass_every_round", witnesses, "play.pass_every", 1),
        adjusted("no_pass_halved", witnesses, "events.no_pass", lambda old: old // 2),
    ]
    least = enough(LEAD_CHANGES, idle[0][0].passed)
    cure = probed_cure(witnesses, _effect_on_the_lead, (least, math.inf), changes, least / 2)
    holds = [each.matchup for every in idle for each in every if _is_idle(each)]
    return Finding(SERIOUS, holds, cure=cure)


def twist_matters(survey: Survey) -> Finding | None:
    tried = [every[0] for every in survey.of(twist).passing.values()]
    matters = all(each.figures(Verdict.MATTERS) for each in tried)
    return Finding(HEALTHY, survey.witnesses, tried) if matters else None


def twist_depends(survey: Survey) -> list[Range]:
    return [
        Range(tried.matchup, tried.change(figure), figure)
        for tried, *_others in survey.of(twist).passing.values()
        if not tried.figures(Verdict.MATTERS)
        for figure in tried.figures(Verdict.DEPENDS)
    ]
