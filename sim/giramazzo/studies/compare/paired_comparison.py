"""Variants against a base, in every matchup, on the same luck (common random numbers)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.error_wording import shortened
from giramazzo.settings.variants import BASE, Variant
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.studies.common.effects import ROUNDS, Effect, EffectSummary, in_play, what_moved
from giramazzo.studies.common.goals import Goal, Judged, judged
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.train.retrain import retrained, retraining_games
from giramazzo.translation import _


@dataclass(frozen=True)
class Compared:
    """One matchup. `variants` and `moves` are in the order of the variants."""

    matchup: Matchup
    base: Measurement
    variants: Sequence[Measurement]
    moves: Sequence[EffectSummary]
    is_witness: bool
    retrained: bool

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
    if large.verdict is not Verdict.MATTERS or small.verdict is Verdict.TOO_CLOSE:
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

    @property
    def witnesses(self) -> list[Compared]:
        """One for each number of players."""
        return [each for each in self.matchups if each.is_witness]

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


def _all_retrained(executor: Executor, scenarios: Sequence[Scenario], plan: Plan) -> list[Scenario]:
    """The base too, or more practice would pass for an effect of the rules."""
    distinct = {in_play(scenario): scenario for scenario in scenarios}
    learnt = {
        key: retrained(executor, each, plan.games, plan.seed) for key, each in distinct.items()
    }
    return [replace(each, line_up=learnt[in_play(each)].line_up) for each in scenarios]


def compared(
    executor: Executor, plan: Plan, variants: Sequence[Variant], retrain: bool
) -> list[Compared]:
    """With `retrain`, the witness learns each version before it plays it."""
    witnesses = {each.players: each for each in plan.witnesses}
    played = [(m, scenarios_of(m, variants), witnesses[m.players] is m) for m in plan.matchups]
    for matchup, scenarios, is_witness in played:
        executor.progress.expect(plan.games * len(scenarios))
        if retrain and is_witness:
            each = retraining_games(matchup.scenario, plan.games)
            executor.progress.expect(each * len(set(map(in_play, scenarios))))
    among, found = len(played) * len(variants), []
    for matchup, scenarios, is_witness in played:
        learns = retrain and is_witness
        ready = _all_retrained(executor, scenarios, plan) if learns else scenarios
        base, *others = measure(executor, ready, plan.games, plan.seed)
        moves = [what_moved(base, other, among) for other in others]
        found.append(Compared(matchup, base, others, moves, is_witness, learns))
    return found
