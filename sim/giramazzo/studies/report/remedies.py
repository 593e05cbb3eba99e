"""Trying a few small changes against a fault: the best on paired games, then on fresh seeds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.stats.figure_definitions import SEAT_GAP, Path
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import ROUNDS, UNFINISHED, UNFINISHED_THAT_MATTERS
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.verdicts import FEWEST_GAMES, Verdict, fresh_seed, is_cut_short, judge
from giramazzo.studies.report.experiment_figures import (
    PROBED,
    Probe,
    ProbedScenario,
    measure_probed,
)
from giramazzo.studies.report.survey import Survey, by_count

# Shares of a matchup's games: to pick the best change, to measure it again, and if that is too
# close to call, once more.
_PICKING, _CONFIRMING = 0.025, (0.08, 0.25)
# The least side effects that are worth a warning, in rounds and in seat gap.
_SIDE_ROUNDS, _SIDE_GAP = 1, 0.05


class Change(NamedTuple):
    # The key of the sentence that tells it.
    kind: str
    # As for `Rules.replace`. One that the rules refuse, or that changes nothing, is left out.
    settings: Mapping[str, object]
    # The numbers and ids that its sentence quotes.
    fields: Mapping[str, object] = MappingProxyType({})


class Aim(NamedTuple):
    """A figure of one matchup, and the range in which it should lie."""

    matchup: Matchup
    figure: Path
    low: float = -math.inf
    high: float = math.inf

    def miss(self, measured: Measurement) -> float:
        value = measured.estimates[self.figure].mean
        return math.inf if value is None else max(self.low - value, value - self.high, 0)


@dataclass(frozen=True)
class Cure:
    """One change has to serve all the aims: usually one for each number of players."""

    aims: Sequence[Aim]
    # The smallest first, since it wins among equals.
    changes: Sequence[Change]
    # The least gain that counts as help, in the figure's unit.
    enough: float


def probed_cure(
    matchups: Sequence[Matchup],
    probe: Probe,
    goal: tuple[float, float],
    changes: Sequence[Change],
    enough: float = 0.05,
) -> Cure:
    """Aims at a probe's figure, in the first of `matchups` for each number of players."""
    aims = []
    for first, *_others in by_count(matchups).values():
        plain = first.scenario
        scenario = ProbedScenario(plain.rules, plain.line_up, pace=plain.pace, probe=probe)
        aims.append(Aim(Matchup(first.name, scenario), PROBED, *goal))
    return Cure(aims, changes, enough)


class AimResult(NamedTuple):
    aim: Aim
    before: Measurement
    after: Measurement

    @property
    def gain(self) -> float:
        before, after = self.aim.miss(self.before), self.aim.miss(self.after)
        if 0 < before < math.inf and not after:
            # All of a move into the range counts, however near its edge the figure began.
            return abs(self.after.differences[self.aim.figure].mean or 0)
        return 0 if before == after else before - after

    @property
    def stalls(self) -> bool:
        return (self.after.differences[UNFINISHED].mean or 0) >= UNFINISHED_THAT_MATTERS

    def verdict(self, enough: float) -> Verdict:
        """Of the gain, which is as uncertain as the paired difference."""
        mean, low, high = self.after.differences[self.aim.figure]
        if mean is None or low is None or high is None or math.isinf(self.gain):
            return Verdict.TOO_CLOSE
        half = (high - low) / 2
        gain = Estimate(self.gain, self.gain - half, self.gain + half)
        # For a figure that was only just outside its range, less than `enough` is a help.
        least = min(enough, self.aim.miss(self.before) / 2) or enough
        verdict = judge(gain, least, self.after.games)
        falls_short = self.after.games >= FEWEST_GAMES and self.gain + half < enough
        return Verdict.TOO_SMALL if verdict is Verdict.TOO_CLOSE and falls_short else verdict


@dataclass(frozen=True)
class Remedy:
    """The best of the changes that were tried, as it did on fresh seeds."""

    cure: Cure
    tried: int
    change: Change
    rules: Rules
    outcomes: Sequence[AimResult]

    @property
    def verdict(self) -> Verdict:
        """It MATTERS if it clearly helps some aim, and clearly harms none."""
        judged = [(each.gain > 0, each.verdict(self.cure.enough)) for each in self.outcomes]
        if (False, Verdict.MATTERS) in judged or any(each.stalls for each in self.outcomes):
            return Verdict.TOO_SMALL
        if (True, Verdict.MATTERS) in judged:
            return Verdict.MATTERS
        undecided = any(verdict is Verdict.TOO_CLOSE for _helps, verdict in judged)
        return Verdict.TOO_CLOSE if undecided else Verdict.TOO_SMALL

    @property
    def cures(self) -> bool:
        return not any(each.aim.miss(each.after) for each in self.outcomes)

    def _side_effects(self, figure: Path, least: float, aimed: set[str]) -> list[float]:
        """The clear changes in a figure. There are none if the cure aims at one of `aimed`."""
        if any(aim.figure[0] in aimed for aim in self.cure.aims):
            return []
        whole = (e.after for e in self.outcomes if not any(map(is_cut_short, (e.before, e.after))))
        moves = [(each.differences[figure], each.games) for each in whole]
        return [by.mean or 0 for by, games in moves if judge(by, least, games) is Verdict.MATTERS]

    @property
    def rounds_added(self) -> float:
        """The largest side effect on the length; 0 if none is worth a warning."""
        rounds = self._side_effects(ROUNDS, _SIDE_ROUNDS, {"minutes", "rounds", "endings"})
        return max(rounds, key=abs, default=0)

    @property
    def widens_seat_gap(self) -> bool:
        return any(gap > 0 for gap in self._side_effects(SEAT_GAP, _SIDE_GAP, {"seat_gap"}))


def _under(rules: Rules, aim: Aim) -> Scenario:
    return replace(aim.matchup.scenario, rules=rules)


def _playable(base: Rules, cure: Cure) -> dict[Rules, Change]:
    found: dict[Rules, Change] = {}
    for change in cure.changes:
        try:
            rules = base.replace(change.settings)
            scenarios = [(aim, _under(rules, aim)) for aim in cure.aims]
        except InputError:
            continue
        differs = any(each.settings != aim.matchup.scenario.settings for aim, each in scenarios)
        if differs and all(aim.figure in (SEAT_GAP, *each.figures) for aim, each in scenarios):
            found.setdefault(rules, change)
    return found


def _outcomes(
    executor: Executor, aims: Sequence[Aim], candidates: Sequence[Rules], games: int, seed: int
) -> list[list[AimResult]]:
    """For each candidate, one for each aim."""
    found: list[list[AimResult]] = [[] for _each in candidates]
    measured: dict[int, list[Measurement]] = {}
    for aim in aims:
        if (key := id(aim.matchup)) not in measured:
            scenarios = [aim.matchup.scenario, *(_under(rules, aim) for rules in candidates)]
            executor.progress.expect(games * len(scenarios))
            measured[key] = measure_probed(executor, scenarios, games, seed)
        before, *variants = measured[key]
        for own, after in zip(found, variants, strict=True):
            own.append(AimResult(aim, before, after))
    return found


def try_remedies(executor: Executor, survey: Survey, cure: Cure) -> Remedy | None:
    """None if the rules allow none of the changes."""
    changes, seed = _playable(survey.plan.rules, cure), survey.plan.seed
    if not changes:
        return None
    best = next(iter(changes))
    if len(changes) > 1:
        tried = _outcomes(executor, cure.aims, list(changes), survey.sample(_PICKING), seed)
        faults = [
            (
                any(each.stalls for each in outcomes),
                any(each.gain <= -cure.enough for each in outcomes),
                sum(each.aim.miss(each.after) for each in outcomes),
            )
            for outcomes in tried
        ]
        best = list(changes)[faults.index(min(faults))]
    for games in dict.fromkeys(map(survey.sample, _CONFIRMING)):
        (fresh,) = _outcomes(executor, cure.aims, [best], games, fresh_seed(seed))
        remedy = Remedy(cure, len(changes), changes[best], best, fresh)
        if remedy.verdict is not Verdict.TOO_CLOSE:
            break
    return remedy
