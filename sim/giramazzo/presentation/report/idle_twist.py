"""The test of the twist: does anything change when the decks stay?"""

import math

from giramazzo.presentation.report.cures import credible, probed_cure, setting
from giramazzo.presentation.report.found import HEALTHY, SERIOUS, Found
from giramazzo.presentation.text.language import _
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import enough
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.twist import (
    FIGURES,
    LEAD_CHANGES,
    Passing,
    passed_and_kept,
    twist,
)
from giramazzo.studies.report.probes import size_of
from giramazzo.studies.report.survey import Survey


def _in_the_rules(survey: Survey) -> list[list[Passing]]:
    found = survey.of(twist).passing.values()
    return [every for every in found if every[0].matchup.scenario.settings.play.pass_every]


def _is_idle(tried: Passing) -> bool:
    return len(tried.figures(Verdict.TOO_SMALL)) == len(FIGURES)


def _effect_on_the_lead(executor: Executor, scenario: Scenario, games: int, seed: int) -> Estimate:
    return size_of(passed_and_kept(executor, scenario, games, seed)[1].differences[LEAD_CHANGES])


def twist_idle(survey: Survey) -> Found | None:
    idle = [every for every in _in_the_rules(survey) if _is_idle(every[0])]
    witnesses = [every[0].matchup for every in idle]
    if not credible(witnesses):
        return None
    tried = [
        (_("Pass the decks every round."), setting(witnesses, "play.pass_every", lambda _old: 1)),
        (
            _("Take out half of the cards that stop the decks."),
            setting(witnesses, "events.no_pass", lambda old: old // 2),
        ),
    ]
    least = enough(LEAD_CHANGES, idle[0][0].passed)
    label = _("Changes of lead that passing adds or saves")
    return Found(
        "twist_changes_nothing",
        SERIOUS,
        [each.matchup for every in idle for each in every if _is_idle(each)],
        _("Passing the decks changes next to nothing."),
        [_("The length, the margins, the lead and the seats are much the same if the decks stay.")],
        "twist",
        "twist",
        probed_cure(
            witnesses,
            _effect_on_the_lead,
            (least, math.inf),
            tried,
            label,
            enough=least / 2,
            is_share=False,
        ),
    )


def twist_matters(survey: Survey) -> Found | None:
    moved = [every for every in _in_the_rules(survey) if every[0].figures(Verdict.MATTERS)]
    if len(moved) < len(survey.witnesses):
        return None
    headline = _("Passing the decks really changes the game.")
    return Found("twist_matters", HEALTHY, survey.witnesses, headline, [], "twist")
