"""Gauges that need games of their own. They are played only for a fault that has been seen."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from giramazzo.runner.execution.executor import Executor
from giramazzo.settings.catalogue import names_of
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.catalogues import choices_of
from giramazzo.studies.common.effects import ROUNDS
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.cure.gauges import Gauge
from giramazzo.studies.report.experiment_figures import event_effect, measure_probed, real_choices
from giramazzo.studies.report.experiments.event_impact import ENOUGH
from giramazzo.studies.report.findings import skill
from giramazzo.studies.report.findings.finding import Finding
from giramazzo.studies.report.findings.registry import key_of
from giramazzo.studies.report.remedies import Aim

# The faults whose remedies aim at a figure that no plain gauge has.
AIMED = (
    "simple_strategy_wins",
    "luck_decides",
    "dominant_NAME",
    "worthless_NAME",
    "neighbour_matters",
    "twist_changes_nothing",
)


class ProbedGauge(NamedTuple):
    # Without its estimate.
    gauge: Gauge
    # From the witness's table, games and a seed. None if what it is about is no longer there.
    measure: Callable[[Executor, Matchup, int, int], Estimate | None]


def _aimed(
    aim: Aim, actions: Sequence[str], executor: Executor, judge: Matchup, games: int, seed: int
) -> Estimate | None:
    if not set(actions) <= set(names_of(choices_of(judge.catalogue))):
        return None
    table = aim.matchup.cast.seat(judge)
    return measure_probed(executor, [table.scenario], games, seed)[0].estimates[aim.figure]


def _event(kind: str, executor: Executor, judge: Matchup, games: int, seed: int) -> Estimate | None:
    if kind not in names_of(judge.catalogue.events):
        return None
    return event_effect(kind, ROUNDS)(executor, judge.scenario, games, seed)


def _choices(executor: Executor, judge: Matchup, games: int, seed: int) -> Estimate:
    return real_choices(executor, judge.scenario, games, seed)


def probes_for(finding: Finding) -> Iterator[ProbedGauge]:
    (key, about), ids, unknown = key_of(finding.id), [finding.id], Estimate()
    if key == "event_changes_nothing":
        # It has to be idle with every number of players, so one will do.
        for kind in finding.evidence[1]:
            name, least = ("event", kind, finding.players[-1]), ENOUGH[ROUNDS]
            gauge = Gauge(name, ids, unknown, least / 4, least, math.inf, is_share=False)
            yield ProbedGauge(gauge, partial(_event, kind))
    elif key == "few_choices":
        for players in finding.players:
            gauge = Gauge(("choices", "", players), ids, unknown, 0.05, skill.FEWEST_CHOICES)
            yield ProbedGauge(gauge, _choices)
    elif key in AIMED and finding.cure:
        for place, aim in enumerate(finding.cure.aims):
            margin = min(finding.cure.enough, (aim.high - aim.low) / 2)
            name = "aim", f"{finding.id}.{place}", aim.matchup.players
            is_share = key != "twist_changes_nothing"
            gauge = Gauge(name, ids, unknown, margin, aim.low, aim.high, is_share)
            yield ProbedGauge(gauge, partial(_aimed, aim, about))
