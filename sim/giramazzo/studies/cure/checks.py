"""The full check of a version: the report's own games and tests, so that the two always agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from giramazzo.runner.execution.executor import Executor
from giramazzo.settings import Rules
from giramazzo.studies.common.goals import GoalScore, GoalStatus, scores_of
from giramazzo.studies.cure.aims import Aims, Faults
from giramazzo.studies.cure.gauges import DEAD_TIERS, Gauge, Gauges, Sample, gauges_of, together
from giramazzo.studies.cure.versions import Version
from giramazzo.studies.report.findings.finding import Finding
from giramazzo.studies.report.findings.registry import (
    DEPENDS,
    EXPERIMENTS,
    depending,
    findings_of,
    ids_of,
    not_judged,
)
from giramazzo.studies.report.survey import Survey, player_counts, survey


@dataclass(frozen=True)
class Checked:
    version: Version
    survey: Survey
    aims: Aims
    # Its judges went on from another version. A report's learn anew, so they differ a little.
    went_on: bool = False

    @property
    def rules(self) -> Rules:
        return self.survey.plan.rules

    @property
    def is_learnt(self) -> bool:
        return any(each.cast.ready.learnt for each in self.survey.matchups)

    @cached_property
    def findings(self) -> list[Finding]:
        """With the healthy signs."""
        return findings_of(self.survey)

    @cached_property
    def faults(self) -> Faults:
        return {each.id: each.players for each in self.findings if each.is_fault}

    @cached_property
    def depends(self) -> Faults:
        found = {each: depending(each, self.survey) for each in ids_of(DEPENDS, self.survey.plan)}
        return {name: player_counts(x.matchup for x in own) for name, own in found.items() if own}

    @cached_property
    def not_judged(self) -> set[tuple[str, int]]:
        every = not_judged(self.survey).items()
        return {(name, players) for (name, _need), counts in every for players in counts}

    @cached_property
    def gauges(self) -> Gauges:
        found: list[Gauge] = []
        for witness, *others in self.survey.by_players().values():
            sample = Sample(witness.measured, witness.scorings, [x.measured for x in others])
            found += gauges_of(sample, self.survey.plan.box)
            for each in (witness, *others):
                found += self.aims.gauges(each.cast.given.name, each.measured)
        return together(found)

    def scores(self, are_deciding: bool = True) -> list[GoalScore]:
        """Of the typed figures: by the line-ups that they hold for, or else by the others."""
        named = ((each.cast.given.name, each.measured) for each in self.survey.matchups)
        return [
            score
            for name, measured in named
            if (name in self.aims.line_ups) == are_deciding
            for score in scores_of(self.aims.figures, name, measured)
        ]


def checked(
    executor: Executor, base: Checked, version: Version, rules: Rules, after: Checked | None
) -> Checked:
    plan = base.survey.plan
    seated = tuple(replace(m, scenario=replace(m.scenario, rules=rules)) for m in plan.matchups)
    start = after.survey if after and after.is_learnt else None
    found = survey(executor, replace(plan, rules=rules, matchups=seated), EXPERIMENTS, start)
    return Checked(version, found, base.aims, start is not None)


def _alike(name: str) -> Sequence[str]:
    """A tier that goes from seldom reached to never is the same fault, and no cure."""
    return DEAD_TIERS if name in DEAD_TIERS else [name]


def _counts(faults: Faults, name: str) -> set[int]:
    return {players for each in _alike(name) for players in faults.get(each, ())}


@dataclass(frozen=True)
class Outcome:
    """A checked version against the designer's rules."""

    base: Checked
    own: Checked

    @property
    def goals(self) -> Faults:
        aims, counts = self.base.aims, self.base.survey.plan.player_counts
        return aims.findings if aims.are_typed else dict.fromkeys(self.base.faults, counts)

    def is_hidden(self, name: str, players: int) -> bool:
        """A fault that can no longer be judged has not been cured."""
        return players in self.base.faults.get(name, ()) and (name, players) in self.own.not_judged

    def cannot_judge(self, name: str) -> bool:
        return all((name, players) in self.own.not_judged for players in self.goals.get(name, [0]))

    def left(self, name: str) -> list[int]:
        """The numbers of players with which this goal is missed."""
        counts, found = self.goals[name], _counts(self.own.faults, name)
        if self.cannot_judge(name):
            return list(counts)
        return [n for n in counts if n in found or self.is_hidden(name, n)]

    @property
    def missed(self) -> list[str]:
        return [name for name in self.goals if self.left(name)]

    @property
    def cures(self) -> list[str]:
        """The base's faults that are gone, whether or not they were goals."""
        return [
            name
            for name, counts in self.base.faults.items()
            if not _counts(self.own.faults, name)
            and not any(self.is_hidden(name, n) for n in counts)
        ]

    @property
    def remains(self) -> list[str]:
        """All that the report on it finds, and what it can no longer judge."""
        gone = (x for x in self.base.faults if not _counts(self.own.faults, x))
        hidden = (name for name in gone if name not in self.cures)
        return list(dict.fromkeys([*self.own.faults, *hidden]))

    @property
    def new(self) -> list[str]:
        return [name for name in self.own.faults if not _counts(self.base.faults, name)]

    @property
    def unmet_figures(self) -> Sequence[GoalScore]:
        return [each for each in self.own.scores() if each.outcome is not GoalStatus.MET]

    @property
    def unmet(self) -> list[str]:
        """Findings' ids, and typed figures."""
        figures = dict.fromkeys(str(each.goal) for each in self.unmet_figures)
        return [*self.missed, *figures, *self.new * (not self.base.aims.are_typed)]

    @property
    def meets_goals(self) -> bool:
        return not self.unmet
