"""Racing: each candidate plays few games first, and more only while it is in doubt."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple, TypeVar

from giramazzo.errors import InputError
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import Pooled, reach
from giramazzo.studies.common.effects import enough
from giramazzo.studies.common.goals import Goal, judged
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.seeds import seed_for
from giramazzo.studies.common.settings_in_play import settings_digest
from giramazzo.studies.common.vary import Point, rules_at
from giramazzo.studies.panel.learning import Ready
from giramazzo.studies.tune.search_space import SearchSpace

# Each rung plays this share of the games that a finalist gets, but no fewer than make sense.
_RUNGS, _FEWEST = (1 / 40, 1 / 6, 1), 500
# How many candidates may reach each rung. Past that, the rung below decides.
_ROOM = (math.inf, 120, 24)
# A figure that no game informs counts as missing its goal by this much.
_UNKNOWN = 1_000.0
# Room for a panel's interval takes at most this part of a goal that starts at 0.
_MOST_SPREAD = 0.6

T = TypeVar("T")


class GoalEstimate(NamedTuple):
    """One goal's figure, for one candidate and matchup."""

    goal: Goal
    players: int
    estimate: Estimate
    # The least change of it that matters, which makes the misses of different goals comparable.
    unit: float
    # How far the interval of the panel, which will judge it, is likely to reach beyond luck.
    spread: float = 0.0

    def miss(self, room: float = 0.0, doubt: float = 0.0) -> float:
        """How far it is from lying inside by `room` half-intervals, moved outwards by `doubt`."""
        mean, low, high = self.estimate
        if mean is None or low is None or high is None:
            return _UNKNOWN
        (floor, ceiling), half = self.goal.limits, max(high - mean, mean - low)
        spread = min(self.spread, _MOST_SPREAD * ceiling) if room else 0.0
        margin = min(room * half + spread, (ceiling - floor) / 2.5) + doubt * half
        return max(floor + margin - mean, mean - ceiling + margin, 0.0) / self.unit


class _Correction(NamedTuple):
    """What the final judgement of some rules made of a figure, against the search's own."""

    position: Sequence[float]
    shift: float
    spread: float


class Trials:
    """No rules are played twice on one rung, even where two candidates come to the same."""

    def __init__(
        self, plan: Plan, judges: Sequence[Matchup], space: SearchSpace, goals: Sequence[Goal]
    ):
        self.plan, self.judges, self.space, self.goals = plan, judges, space, goals
        rungs = (min(max(round(plan.games * part), _FEWEST), plan.games) for part in _RUNGS)
        self.rungs = sorted(set(rungs))
        # Only the matchups that a goal speaks of are played.
        self.played = [each for each in judges if any(each.players in g.players for g in goals)]
        self._seen: dict[tuple[int, int, bytes], list[GoalEstimate]] = {}
        self._digests: dict[Point, list[bytes] | str] = {}
        self._reached: list[set[Point]] = [set() for _ in self.rungs]
        self._units: dict[Goal, float] = {}
        self._tables = [each.scenario for each in self.played]
        self._corrections: dict[tuple[Goal, int], list[_Correction]] = defaultdict(list)
        self.games = 0

    def of_played(self, items: Sequence[T]) -> list[T]:
        """From one for each of the plan's matchups, those of `played`."""
        names = [(each.players, each.name) for each in self.plan.matchups]
        return [items[names.index((each.players, each.name))] for each in self.played]

    def seat(self, players: Sequence[Ready]) -> None:
        """One for each of `played`. Of a panel, the first judge does the searching."""
        self._tables = [each.by_judge[0][0] for each in players]

    def correct(
        self, executor: Executor, point: Point | None, measured: Sequence[Measurement]
    ) -> None:
        """Learn from how a point, or with None the base, was judged in each of `played`.

        The search's players are fewer and have not learnt each candidate. Left to itself it would
        stop at the very edge of a goal, where the final judgement would never agree.
        """
        rules = self.plan.rules if point is None else self.rules(point)
        position = [0.0] * len(self.space.axes) if point is None else self.space.position(point)
        for number, own in enumerate(measured):
            rough = self._play(executor, rules, number, min(1, len(self.rungs) - 1))
            for seen, (goal, estimate, _outcome) in zip(
                rough, judged(self.goals, own), strict=True
            ):
                if seen.estimate.mean is not None and estimate.mean is not None:
                    spread = reach(estimate) if isinstance(estimate, Pooled) else 0.0
                    shift = estimate.mean - seen.estimate.mean
                    self._corrections[goal, number].append(_Correction(position, shift, spread))

    def _corrected(self, seen: GoalEstimate, number: int, point: Point) -> GoalEstimate:
        """By the corrections so far, the nearer ones counting more (inverse distance weighting)."""
        known, here = self._corrections.get((seen.goal, number)), self.space.position(point)
        if not known or seen.estimate.mean is None:
            return seen
        weights = [1 / (math.dist(here, each.position) ** 2 + 1e-9) for each in known]
        shift = fmean([each.shift for each in known], weights)
        moved = Estimate(*((end or 0.0) + shift for end in seen.estimate))
        return seen._replace(estimate=moved, spread=fmean([e.spread for e in known], weights))

    def rules(self, point: Point) -> Rules:
        return rules_at(self.plan.rules, self.space.axes, point)

    def _scenarios(self, point: Point, matchups: Sequence[Matchup]) -> list[Scenario]:
        rules = self.rules(point)
        return [replace(each.scenario, rules=rules) for each in matchups]

    def fault(self, point: Point) -> str | None:
        """Why these rules cannot be played by every number of players, if they cannot."""
        if point not in self._digests:
            try:
                scenarios = zip(self.judges, self._scenarios(point, self.judges), strict=True)
                self._digests[point] = [
                    settings_digest(v) for m, v in scenarios if m in self.played
                ]
            except InputError as error:
                self._digests[point] = str(error)
        return found if isinstance(found := self._digests[point], str) else None

    @property
    def tried(self) -> list[Point]:
        return sorted(set().union(*self._reached))

    def cost(self, candidates: Sequence[float]) -> int:
        """The games of so many candidates on each rung."""
        games = sum(count * each for count, each in zip(candidates, self.rungs, strict=False))
        return round(len(self.played) * games)

    def estimates(self, executor: Executor, point: Point, rung: int) -> Iterator[GoalEstimate]:
        """Of a possible candidate. Each matchup is played only when it is reached."""
        self._reached[rung].add(point)
        digests = self._digests[point]
        assert isinstance(digests, list)
        for number, digest in enumerate(digests):
            if (rung, number, digest) not in self._seen:
                rules = self.rules(point)
                self._seen[rung, number, digest] = self._play(executor, rules, number, rung)
            for each in self._seen[rung, number, digest]:
                yield self._corrected(each, number, point)

    def _play(self, executor: Executor, rules: Rules, number: int, rung: int) -> list[GoalEstimate]:
        games, scenario = self.rungs[rung], replace(self._tables[number], rules=rules)
        self.games += games
        [measured] = measure(executor, [scenario], games, seed_for(self.plan, rung))
        found = []
        for goal, estimate, _outcome in judged(self.goals, measured):
            if goal not in self._units and goal.figure in measured.estimates:
                self._units[goal] = enough(goal.figure, measured)
            found.append(GoalEstimate(goal, scenario.players, estimate, self.unit(goal)))
        return found

    def unit(self, goal: Goal) -> float:
        return self._units.get(goal, 1.0)

    def _room(self, rung: int, safety: float) -> float:
        """In this rung's half-intervals: `safety` of those that a finalist will have."""
        return safety * math.sqrt(self.rungs[rung] / self.plan.games)

    def shortfall(self, executor: Executor, point: Point, rung: int, safety: float) -> float:
        """0 if every mean is safely in its range."""
        if self.fault(point):
            return math.inf
        rung = min(rung, len(self.rungs) - 1)
        return sum(
            each.miss(self._room(rung, safety)) for each in self.estimates(executor, point, rung)
        )

    def passes(self, executor: Executor, point: Point, safety: float) -> bool:
        """Whether it is likely to meet the goals on fresh games."""
        if self.fault(point):
            return False
        for rung in range(len(self.rungs)):
            room, seen = self._room(rung, safety), []
            for each in self.estimates(executor, point, rung):
                if each.miss(room, doubt=-1):
                    return False
                seen.append(each)
            if rung and not any(each.miss(room, doubt=1) for each in seen):
                return True
            if not self._may_climb(point, rung + 1):
                break
        return not any(each.miss(room) for each in seen)

    def _may_climb(self, point: Point, rung: int) -> bool:
        reached = self._reached[rung : rung + 1]
        return any(point in each or len(each) < _ROOM[rung] for each in reached)

    def ever_within(self, goal: Goal, players: int) -> bool:
        """Whether any candidate had this goal's figure in range, whatever became of the others."""
        every = (each for found in self._seen.values() for each in found)
        return any(each[:2] == (goal, players) and not each.miss() for each in every)

    def is_untouched(self, players: int) -> bool:
        """Whether every candidate is the same game for this number of players."""
        places = [n for n, each in enumerate(self.played) if each.players == players][:1]
        digests = {
            each[n] for each in self._digests.values() if isinstance(each, list) for n in places
        }
        return len(self.tried) > 1 and len(digests) == 1
