"""Measuring one scenario, or several on the same luck (common random numbers)."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import Schedule
from giramazzo.kernel.machine.layout import LANES
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import key_of
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.differences import Paired, differences_of, products_across
from giramazzo.stats.estimates import estimates_of, nested, products_for
from giramazzo.stats.lazy_estimates import Estimates
from giramazzo.stats.sums_of_products import Products, Sums
from giramazzo.version import __version__

# A kill loses at most this much of a long measurement.
KEEP_EVERY_SECONDS = 2.0
Totals = list[NDArray[Any]]


def inputs_of(scenario: Scenario, games: int, seed: int) -> dict[str, Any]:
    return {
        "rules": scenario.rules.to_dict(),
        "players": scenario.players,
        "policies": scenario.line_up.names,
        "seating": scenario.line_up.seating,
        "games": games,
        "seed": seed,
        "seconds_per_turn": float(scenario.pace.turn),
        "seconds_per_scoring": float(scenario.pace.scoring),
        **scenario.pace.measurement(),
    }


@dataclass(frozen=True)
class Measurement:
    scenario: Scenario
    seed: int
    games: int
    estimates: Estimates
    # This scenario less the first one of its experiment; empty for that first one.
    differences: Estimates
    timing: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        """The object that `run --json` prints."""
        return {
            "version": __version__,
            **inputs_of(self.scenario, self.games, self.seed),
            **nested(self.estimates),
            "timing": self.timing,
        }


@dataclass(frozen=True)
class _SumTask:
    """Gives each scenario's own sums of products, then each variant's with the base."""

    seed: int
    own: list[Products]
    across: list[Products]

    def __call__(self, tables: Sequence[SeatedTable], schedule: Schedule) -> Totals:
        seatings, base = len(tables[0].seatings), tables[0].play(self.seed, schedule)
        own, across = [self.own[0].of(base, base, schedule, seatings)], []
        for table, squares, products in zip(tables[1:], self.own[1:], self.across, strict=True):
            rows = table.play(self.seed, schedule)
            own.append(squares.of(rows, rows, schedule, seatings))
            across.append(products.of(base, rows, schedule, seatings))
        return own + across


def _added(totals: Totals, more: Totals) -> Totals:
    return [a + b for a, b in zip(totals, more, strict=True)] if totals else more


def _totals(
    executor: Executor,
    scenarios: Sequence[Scenario],
    games: int,
    work: _SumTask,
    batch_size: int,
    totals: Totals,
) -> Totals:
    """Results come in order, so the totals so far are all that is needed to go on later."""
    checkpoints, key = executor.checkpoints, ""
    done = Sums(work.own[0], totals[0]).games if totals else 0
    if checkpoints:
        pairs = [each.digest for each in work.own + work.across]
        key = key_of(executor, scenarios, work.seed, games, pairs)
        if kept := [np.array(each, object) for each in checkpoints.recall(key) or ()]:
            totals, before, done = kept, done, Sums(work.own[0], kept[0]).games
            executor.recalled(key, (done - before) * len(scenarios))
    if done == games:
        return totals
    kept_at = time.monotonic()
    for part in executor.play(scenarios, range(done, games), work, batch_size, _added):
        totals = _added(totals, part)
        if checkpoints and time.monotonic() - kept_at >= KEEP_EVERY_SECONDS:
            checkpoints.keep(key, [each.tolist() for each in totals])
            kept_at = time.monotonic()
    if checkpoints:
        checkpoints.keep(key, [each.tolist() for each in totals])
    return totals


def measure(
    executor: Executor,
    scenarios: Sequence[Scenario],
    games: int,
    seed: int,
    batch_size: int = LANES,
) -> list[Measurement]:
    """Play the same games under each scenario. They need the same players and number of seatings.

    `batch_size` changes no result, and is there so that the tests can show it.
    """
    return next(measure_in_steps(executor, scenarios, [games], seed, batch_size))


def measure_in_steps(
    executor: Executor,
    scenarios: Sequence[Scenario],
    steps: Iterable[int],
    seed: int,
    batch_size: int = LANES,
) -> Iterator[list[Measurement]]:
    """What `measure` gives for each rising number of games. A step plays only those that it adds,
    and only when it is asked for."""
    base, *variants = scenarios
    work = _SumTask(
        seed,
        [products_for(scenario.figures) for scenario in scenarios],
        [products_across(base.figures, variant.figures) for variant in variants],
    )
    totals, seconds = Totals(), 0.0
    for games in steps:
        began = time.perf_counter()
        totals = _totals(executor, scenarios, games, work, batch_size, totals)
        seconds += time.perf_counter() - began
        timing = {"seconds": seconds, "threads": executor.threads}
        sums = [Sums(*each) for each in zip(work.own + work.across, totals, strict=True)]
        differences = [Estimates({})]
        for number, variant in enumerate(variants, start=1):
            paired = Paired(sums[0], sums[number], sums[len(variants) + number])
            differences.append(differences_of(base.figures, variant.figures, paired))
        found = [
            Measurement(scenario, seed, games, estimates_of(scenario.figures, own), moved, timing)
            for scenario, own, moved in zip(scenarios, sums, differences, strict=False)
        ]
        for each in found:
            executor.on_measured(each)
        yield found
