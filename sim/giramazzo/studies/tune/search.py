"""The search for finalists: TPE over the ranges, pattern search, then bisection to the base."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from giramazzo.errors import InputError
from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.common.vary import Point
from giramazzo.studies.tune.search_space import SearchSpace, moved
from giramazzo.studies.tune.trials import Trials
from giramazzo.translation import _

MOST_SUGGESTIONS = 3
# Optuna's trials, for each setting and at most. A space no larger than that is tried in full.
_TRIALS_EACH, _TRIALS_BESIDES, _MOST_TRIALS = 40, 60, 400
_MOST_WALKS, _MOST_STEPS = 6, 40
# A setting goes back to the base unless it brings the nearest miss this much nearer.
_WORTH_A_CHANGE = 0.03


def budget(space: SearchSpace) -> int:
    """The candidates of the first rung."""
    return min(space.size, _TRIALS_BESIDES + _TRIALS_EACH * len(space.axes), _MOST_TRIALS)


def starting_points(trials: Trials) -> list[Point]:
    """Those that can be played. Raises InputError if none can be found."""
    space, rng = trials.space, random.Random(trials.plan.seed)
    first = list(space.every()) if space.size <= budget(space) else space.landmarks()
    if found := [point for point in first if not trials.fault(point)]:
        return found
    drawn = (
        tuple(map(rng.randrange, space.lengths)) for _draw in range(min(5 * space.size, 2_000))
    )
    if point := next((each for each in drawn if not trials.fault(each)), None):
        return [point]
    raise InputError(
        _("--vary: No playable rules were found in these ranges. {reason}").format(
            reason=trials.fault(space.home)
        )
    )


@contextmanager
def _quiet() -> Iterator[None]:
    from optuna import logging

    before = logging.get_verbosity()
    logging.set_verbosity(logging.ERROR)
    try:
        yield
    finally:
        logging.set_verbosity(before)


class Search:
    """`safety` is the room that a finalist keeps from a goal's ends, in half-intervals."""

    def __init__(self, executor: Executor, trials: Trials, safety: float) -> None:
        self._executor, self._trials, self._safety = executor, trials, safety
        self._space = trials.space

    def _shortfall(self, point: Point, rung: int) -> float:
        return self._trials.shortfall(self._executor, point, rung, self._safety)

    def _passes(self, point: Point) -> bool:
        return self._trials.passes(self._executor, point, self._safety)

    def explore(self, starts: Sequence[Point]) -> None:
        space = self._space
        if not self._trials.fault(space.home) and self._passes(space.home):
            return  # No change can be smaller.
        for point in starts:
            self._shortfall(point, 0)
        if space.size > budget(space):
            with _quiet():
                self._sample(starts)

    def _sample(self, starts: Sequence[Point]) -> None:
        import optuna

        space, names = self._space, [axis.name for axis in self._space.axes]
        ranges: dict[str, optuna.distributions.BaseDistribution] = {
            name: optuna.distributions.IntDistribution(0, length - 1)
            for name, length in zip(names, space.lengths, strict=True)
        }
        # The landmarks lie on a few lines, so a spread of chance points follows them.
        startup = len(starts) + budget(space) // 5
        seed = self._trials.plan.seed % 2**32
        study = optuna.create_study(
            sampler=optuna.samplers.TPESampler(seed=seed, n_startup_trials=startup)
        )
        for point in starts:
            study.enqueue_trial(dict(zip(names, point, strict=True)))
        for _trial in range(max(budget(space), startup + budget(space) // 2)):
            trial = study.ask(ranges)
            point = tuple(trial.params[name] for name in names)
            # Nearness to the goals comes first, and among those that reach them a small change.
            miss = min(self._shortfall(point, 0), 1e9)
            study.tell(trial, miss + space.distance(point) / len(names))

    def _pattern_search(self, point: Point) -> Point:
        """Downhill, in ever smaller steps and at last on more games."""
        for reach, rung in ((0.15, 0), (0.05, 0), (0, 0), (0, 1)):
            for _step in range(_MOST_STEPS):
                if not (here := self._shortfall(point, rung)):
                    break
                around = self._space.neighbours(point, reach)
                # Only those that look no worse on few games get more.
                hopeful = sorted(around, key=lambda each: self._shortfall(each, 0))[:3]
                best = min(hopeful, key=lambda each: self._shortfall(each, rung), default=point)
                if self._shortfall(best, rung) >= here:
                    break
                point = best
        return point

    def _bisect_to_base(self, point: Point, will_do: Callable[[Point], bool], first: int) -> Point:
        """Each setting in turn goes as near to the base as will do, until none can."""
        home, before = self._space.home, None
        while point != before:
            before = point
            for axis in ((first + n) % len(home) for n in range(len(home))):
                if point[axis] == home[axis] or will_do(moved(point, axis, home[axis])):
                    point = moved(point, axis, home[axis])
                    continue
                bad = home[axis]
                while abs(point[axis] - bad) > 1:
                    middle = moved(point, axis, (point[axis] + bad) // 2)
                    point, bad = (middle, bad) if will_do(middle) else (point, middle[axis])
        return point

    def _is_new(self, point: Point, others: Sequence[Point]) -> bool:
        space = self._space
        return all(space.differ(point, each) and not space.overdoes(point, each) for each in others)

    def _distinct(self, ranked: Sequence[Point], most: int) -> list[Point]:
        found: list[Point] = []
        for point in ranked:
            if len(found) < most and self._is_new(point, found):
                found.append(point)
        return found

    def finalists(self) -> tuple[list[Point], bool]:
        """The best few, and whether they are expected to meet the goals."""
        space, passing = self._space, list[Point]()

        def follow(points: Sequence[Point]) -> None:
            walks = 0
            for point in points:
                if walks < _MOST_WALKS and self._is_new(point, passing) and self._passes(point):
                    passing.append(self._bisect_to_base(point, self._passes, walks))
                    walks += 1

        follow(sorted(self._trials.tried, key=space.distance))
        near = []
        if space.home not in passing and len(set(passing)) < MOST_SUGGESTIONS:
            # The better few of the first rung go on to the second.
            fresh = [point for point in self._trials.tried if self._is_new(point, passing)]
            best = sorted(fresh, key=lambda each: (self._shortfall(each, 0), space.distance(each)))
            best = sorted(best[:12], key=lambda each: self._shortfall(each, 1)) + best[12:]
            near = [self._pattern_search(point) for point in self._distinct(best, MOST_SUGGESTIONS)]
            follow(near)
        if passing:
            return self._distinct(sorted(passing, key=space.distance), MOST_SUGGESTIONS), True
        return self._nearest(near), False

    def _nearest(self, points: Sequence[Point]) -> list[Point]:
        def plainest(point: Point) -> Point:
            most = self._shortfall(point, 1) * (1 + _WORTH_A_CHANGE)
            return self._bisect_to_base(point, lambda each: self._shortfall(each, 1) <= most, 0)

        ranked = sorted(map(plainest, points), key=lambda each: self._shortfall(each, 1))
        # One that misses by far more than the nearest is no alternative to it.
        limit = 2 * self._shortfall(ranked[0], 1) + 1
        ranked = [each for each in ranked if self._shortfall(each, 1) <= limit < math.inf]
        return self._distinct([self._settled(ranked[0]), *ranked[1:]], MOST_SUGGESTIONS)

    def _settled(self, point: Point) -> Point:
        """Luck on few games can hide a nearer neighbour, so the likeliest play the full number."""
        around = sorted(self._space.neighbours(point, 0), key=lambda each: self._shortfall(each, 1))
        best = min(around[:2], key=lambda each: self._shortfall(each, 2), default=point)
        gains = self._shortfall(best, 2) * (1 + _WORTH_A_CHANGE) < self._shortfall(point, 2)
        return best if gains else point
