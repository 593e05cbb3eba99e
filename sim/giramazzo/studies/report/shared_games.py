"""An experiment's games, shared among the judges. Each gets deals of its own, so that together
they leave as little to luck as one judge would with all of the games."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.lazy_estimates import Estimates
from giramazzo.stats.panel import Pooled, linear, on_separate_deals, pool, prior_with_same_players
from giramazzo.studies.panel.pooling import games_of, pooled

A = TypeVar("A")
T = TypeVar("T")
Measure = Callable[[Executor, Sequence[Scenario], int, int], list[Measurement]]


def shared(judges: Sequence[A], games: int, seed: int, play: Callable[[A, int, int], T]) -> list[T]:
    """`play` is given a judge, its part of the games and its seed. The first keeps `seed`."""
    part = -(-games // len(judges))
    return [play(each, part, seed ^ (place << 56)) for place, each in enumerate(judges)]


def _narrowed(found: Estimates) -> Estimates:
    def one(path: Path) -> Estimate:
        return on_separate_deals(found[path])

    return Estimates({path: partial(one, path) for path in found})


def measure_shared(
    executor: Executor,
    rows: Sequence[Sequence[Scenario]],
    games: int,
    seed: int,
    how: Measure = measure,
) -> list[Measurement]:
    """As `measure`, with a row of scenarios for each judge. A panel's `games` are all of theirs."""

    def play(row: Sequence[Scenario], part: int, own_seed: int) -> list[Measurement]:
        executor.progress.expect(part * len(row))
        return how(executor, row, part, own_seed)

    found = pooled(shared(rows, games, seed, play))
    if len(rows) == 1:
        return found
    return [
        replace(
            each,
            games=games_of(each),
            estimates=_narrowed(each.estimates),
            differences=_narrowed(each.differences),
        )
        for each in found
    ]


def knock_out(effect: Estimate, usual: float | None = None) -> Estimate:
    """The effect of taking something out of shared games, with the same players on both sides."""
    if not isinstance(effect, Pooled):
        return effect
    prior = prior_with_same_players(effect.prior if usual is None else usual, effect.mean or 0)
    found = on_separate_deals(pool(effect.judges, prior))
    # A pooled seat gap does not move by just the mean of the judges' own moves.
    return linear(found, plus=(effect.mean or 0) - (found.mean or 0))
