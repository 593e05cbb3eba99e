"""What a fault's remedy aims at, the changes to try, and what one of them did."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from types import MappingProxyType
from typing import NamedTuple

from giramazzo.runner.measure import Measurement
from giramazzo.settings import Rules
from giramazzo.stats.figure_definitions import SEAT_GAP, Path
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import Pooled, linear
from giramazzo.studies.common.effects import ROUNDS, UNFINISHED, UNFINISHED_THAT_MATTERS
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.verdicts import FEWEST_GAMES, Verdict, is_cut_short, judge
from giramazzo.studies.report.experiment_figures import PROBED, Probe, ProbedScenario
from giramazzo.studies.report.survey import Played, by_count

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

    matchup: Played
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
    matchups: Sequence[Played],
    probe: Probe,
    goal: tuple[float, float],
    changes: Sequence[Change],
    enough: float = 0.05,
) -> Cure:
    """Aims at a probe's figure, in the first of `matchups` for each number of players."""

    def probed(judge: Matchup) -> Matchup:
        own = judge.scenario
        return Matchup(
            judge.name, ProbedScenario(own.rules, own.line_up, pace=own.pace, probe=probe)
        )

    aims = []
    for first, *_others in by_count(matchups).values():
        table = replace(first, scenario=probed(first).scenario, cast=first.cast.seated(probed))
        aims.append(Aim(table, PROBED, *goal))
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
    def is_sure(self) -> bool:
        """Whether a panel's figure ends in the range across its whole interval."""
        found = self.after.estimates[self.aim.figure]
        ends = found[1:] if isinstance(found, Pooled) else ()
        return all(self.aim.low <= (end or 0) <= self.aim.high for end in ends)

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
        if isinstance(change := self.after.differences[self.aim.figure], Pooled):
            way = 1 if self.gain * mean >= 0 else -1
            gain = linear(change, way, self.gain - way * mean)
        # For a figure that was only just outside its range, less than `enough` is a help.
        least = min(enough, self.aim.miss(self.before) / 2) or enough
        verdict = judge(gain, least, self.after.games)
        falls_short = self.after.games >= FEWEST_GAMES and self.gain + half < enough
        return Verdict.TOO_SMALL if verdict is Verdict.TOO_CLOSE and falls_short else verdict


class Trial(Enum):
    """Who played the games that a remedy's figures come from."""

    # Players who were not to learn, or who had nothing to learn, since no game changed.
    AS_THEY_ARE = "as_they_are"
    # Players who should have learnt it first. It is then only a lead.
    SCREENED = "screened"
    LEARNT = "learnt"
    # They were still learning when they had to stop.
    UNSETTLED = "unsettled"


@dataclass(frozen=True)
class Remedy:
    """The best of the changes that were tried, as it did on fresh seeds."""

    cure: Cure
    tried: int
    change: Change
    rules: Rules
    outcomes: Sequence[AimResult]
    trial: Trial = Trial.AS_THEY_ARE
    # The place of a worse fault, whose remedy has changed the same setting in another way.
    yields_to: int | None = None
    # The places of the faults whose aims it clearly sets back.
    undoes: Sequence[int] = ()

    @property
    def verdict(self) -> Verdict:
        """It MATTERS if it clearly helps some aim, and clearly harms none."""
        judged = [(each.gain > 0, each.verdict(self.cure.enough)) for each in self.outcomes]
        if (False, Verdict.MATTERS) in judged or any(each.stalls for each in self.outcomes):
            return Verdict.TOO_SMALL
        if (True, Verdict.MATTERS) in judged:
            return Verdict.MATTERS
        if (True, Verdict.DEPENDS) in judged:
            return Verdict.DEPENDS
        undecided = any(verdict is Verdict.TOO_CLOSE for _helps, verdict in judged)
        return Verdict.TOO_CLOSE if undecided else Verdict.TOO_SMALL

    @property
    def is_promising(self) -> bool:
        return self.verdict in (Verdict.MATTERS, Verdict.DEPENDS)

    @property
    def is_offered(self) -> bool:
        return self.is_promising and self.yields_to is None

    @property
    def cures(self) -> bool:
        return not any(each.aim.miss(each.after) for each in self.outcomes)

    def _side_effects(self, figure: Path, least: float, aimed: set[str]) -> list[float]:
        """The clear changes in a figure. There are none if the cure aims at one of `aimed`."""
        if any(aim.figure[0] in aimed for aim in self.cure.aims):
            return []
        whole = (e.after for e in self.outcomes if not any(map(is_cut_short, (e.before, e.after))))
        moves = [(each.differences[figure], each.games) for each in whole]
        clear = [by for by, games in moves if judge(by, least, games) is Verdict.MATTERS]
        # A warning says "up to", so a panel's is the far end of its interval.
        ends = (by if isinstance(by, Pooled) else by[:1] for by in clear)
        return [max((end or 0 for end in own), key=abs) for own in ends]

    @property
    def rounds_added(self) -> float:
        """The largest side effect on the length; 0 if none is worth a warning."""
        rounds = self._side_effects(ROUNDS, _SIDE_ROUNDS, {"minutes", "rounds", "endings"})
        return max(rounds, key=abs, default=0)

    @property
    def widens_seat_gap(self) -> bool:
        return any(gap > 0 for gap in self._side_effects(SEAT_GAP, _SIDE_GAP, {"seat_gap"}))
