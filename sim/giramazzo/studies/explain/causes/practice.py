"""The players of an experiment: the survey's own, after some practice at each of its games."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Intervention
from giramazzo.settings import Rules
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.panel.learning import Ready
from giramazzo.studies.panel.line_ups import panel_of
from giramazzo.studies.report.cast import Cast
from giramazzo.studies.train import judges
from giramazzo.studies.train.settling import Drill

# Practice is in proportion to a study's games, up to the first. Below the second there is none,
# since it would be too short to teach anything.
FULL_PRACTICE_AT, PRACTICE_FROM = 100_000, 20_000


class Variant(NamedTuple):
    rules: Rules
    intervention: Intervention | None = None


class Practised(NamedTuple):
    # For each judge, its table in each variant.
    tables: list[list[Matchup]]
    # The most that a judge played to learn one of them; 0 if nobody learnt.
    games: int


def can_learn(cast: Cast) -> bool:
    table = cast.given.scenario
    return any(judges.teacher_of(each, table) for each in table.line_up.contestants)


def as_they_are(cast: Cast, variants: Sequence[Variant]) -> Practised:
    return _seated(cast, cast.ready.under([each.rules for each in variants]), variants, 0)


def _seated(cast: Cast, ready: Ready, variants: Sequence[Variant], games: int) -> Practised:
    cast = replace(cast, ready=ready)
    by_variant = [
        [replace(x, scenario=replace(x.scenario, intervention=how)) for x in cast.tables(place)]
        for place, (_rules, how) in enumerate(variants)
    ]
    return Practised(list(map(list, zip(*by_variant, strict=True))), games)


def practised(
    executor: Executor, plan: Plan, cast: Cast, variants: Sequence[Variant], drill: Drill
) -> Practised:
    """Give the rules in force as a variant too, or more practice would pass for an effect."""
    given = panel_of(cast.given) if cast.is_witness else [cast.given]
    if not can_learn(cast) or plan.retrain is False or plan.games < PRACTICE_FROM:
        return as_they_are(cast, variants)
    drill = drill._replace(length=drill.length * min(plan.games / FULL_PRACTICE_AT, 1))
    lessons = [
        (replace(judge.scenario, rules=rules), start, drill._replace(intervention=how))
        for judge, (start, *_others) in zip(given, cast.ready.by_judge, strict=True)
        for rules, how in variants
    ]
    with executor.progress.uncounted():
        learnt = judges.drilled(executor, lessons)
    taught = (each.scenario for each in learnt)
    ready = Ready([[next(taught) for _each in variants] for _judge in given], learnt=True)
    return _seated(cast, ready, variants, max(each.games for each in learnt))
