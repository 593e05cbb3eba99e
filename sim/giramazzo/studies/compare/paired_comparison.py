"""Variants against a base, in every matchup, on the same luck (common random numbers)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import Catalogue
from giramazzo.settings.error_wording import shortened
from giramazzo.settings.variants import BASE, Variant
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.studies.common.catalogues import catalogue_across
from giramazzo.studies.common.effects import ROUNDS, Effect, EffectSummary, what_moved
from giramazzo.studies.common.goals import Goal, Judged, judged
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.panel.learning import Row, made_ready
from giramazzo.studies.panel.line_ups import further_judges
from giramazzo.studies.panel.measuring import measure_matchups
from giramazzo.studies.panel.pooling import Panel, judges_of
from giramazzo.translation import _


@dataclass(frozen=True)
class Compared:
    """One matchup, whose measurements may be panels. `variants` and `moves` are in the order of
    the variants."""

    matchup: Matchup
    base: Measurement
    variants: Sequence[Measurement]
    moves: Sequence[EffectSummary]
    is_witness: bool
    retrained: bool
    # The places in `measurements` whose figures still moved when learning had to stop.
    unsettled: Sequence[int] = ()

    @property
    def measurements(self) -> list[Measurement]:
        return [self.base, *self.variants]


class Dispute(NamedTuple):
    line_up: str
    witness: Effect
    other: Effect


class ScorecardEntry(NamedTuple):
    version: str
    matchup: Matchup
    judged: Judged


def _disagree(one: Effect, other: Effect) -> bool:
    """Opposite ways, or a change that matters to one where the other clearly has far less."""
    small, large = sorted((one, other), key=lambda each: each.verdict is Verdict.MATTERS)
    is_open = small.verdict in (Verdict.TOO_CLOSE, Verdict.DEPENDS)
    if large.verdict is not Verdict.MATTERS or is_open:
        return False
    if small.verdict is Verdict.MATTERS:
        return small.rose != large.rose
    apart = abs((large.difference.mean or 0) - (small.difference.mean or 0))
    return apart >= large.enough and not small.follows_length


@dataclass(frozen=True)
class CompareResults:
    plan: Plan
    variants: Sequence[Variant]
    matchups: Sequence[Compared]
    goals: Sequence[Goal]
    # The line-ups that the goals hold for.
    judges: Sequence[str]
    # The sheet whose column headed Base is the base.
    base_sheet: str | None = None

    @property
    def names(self) -> list[str]:
        return [BASE, *(each.name for each in self.variants)]

    def catalogue(self, *variants: int) -> Catalogue:
        """Of the base and these variants together."""
        versions = (
            own.measurements[at] for own in self.witnesses for at in (0, *(v + 1 for v in variants))
        )
        return catalogue_across(each.scenario for each in versions)

    @property
    def witnesses(self) -> list[Compared]:
        """One for each number of players."""
        return [each for each in self.matchups if each.is_witness]

    @property
    def panels(self) -> list[Compared]:
        return [each for each in self.matchups if isinstance(each.base, Panel)]

    @cached_property
    def one_by_one(self) -> list[Compared]:
        """With no panel: the plan's line-ups, each for itself, and then the further judges."""
        among = len(self.matchups) * len(self.variants)

        def alone(whole: Compared, place: int, name: str) -> Compared:
            if not isinstance(whole.base, Panel):
                return whole
            base, *others = (judges_of(each)[place] for each in whole.measurements)
            moves = [what_moved(base, other, among) for other in others]
            matchup = Matchup(name, base.scenario)
            return Compared(matchup, base, others, moves, not place, whole.retrained)

        further = further_judges(self.plan).items()
        return [alone(each, 0, each.matchup.name) for each in self.matchups] + [
            alone(each, place, name) for each in self.panels for place, name in further
        ]

    def at(self, players: int) -> list[Compared]:
        """The witness first."""
        return [each for each in self.matchups if each.matchup.players == players]

    def disputes(self, variant: int, players: int) -> list[Dispute]:
        """About the seats, the length, and whatever moved for the witness."""
        witness, *others = self.at(players)
        moves, found = witness.moves[variant], []
        for path in dict.fromkeys([SEAT_GAP, ROUNDS, *(each.path for each in moves.moved)]):
            for other in others:
                own, theirs = moves.of(path), other.moves[variant].of(path)
                if own and theirs and _disagree(own, theirs):
                    found.append(Dispute(other.matchup.name, own, theirs))
        return found

    @property
    def scorecard(self) -> list[ScorecardEntry]:
        return [
            ScorecardEntry(name, compared.matchup, result)
            for compared in self.matchups
            if compared.matchup.name in self.judges
            for name, measured in zip(self.names, compared.measurements, strict=True)
            for result in judged(self.goals, measured)
        ]


def scenarios_of(matchup: Matchup, variants: Sequence[Variant]) -> list[Scenario]:
    """The base first. Raises InputError for a variant that cannot be set up."""
    scenarios = [matchup.scenario]
    for variant in variants:
        try:
            scenarios.append(replace(matchup.scenario, rules=variant.rules))
        except InputError as error:
            raise InputError(
                _("Variant {name}: {error} Or leave out {players} with --players.").format(
                    name=shortened(variant.name), error=error, players=matchup.players
                )
            ) from None
    return scenarios


def compared(
    executor: Executor, plan: Plan, variants: Sequence[Variant], goals: Sequence[Goal] = ()
) -> list[Compared]:
    rows = [Row(scenarios_of(each, variants), plan.is_witness(each)) for each in plan.matchups]
    players = made_ready(executor, plan, rows)
    measured = measure_matchups(executor, plan, players, plan.seed, goals)
    among, found = len(rows) * len(variants), []
    for matchup, ready, (base, *others) in zip(plan.matchups, players, measured, strict=True):
        moves = [what_moved(base, other, among) for other in others]
        about = plan.is_witness(matchup), ready.learnt, ready.unsettled
        found.append(Compared(matchup, base, others, moves, *about))
    return found
