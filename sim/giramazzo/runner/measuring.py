"""Measuring one version, or several on the same luck."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.machine.layout import LANES
from giramazzo.kernel.table import Schedule
from giramazzo.policy.seated import SeatedTable
from giramazzo.runner.crew import Crew
from giramazzo.runner.fingerprints import key_of
from giramazzo.runner.version import Version
from giramazzo.stats.differences import Paired, differences_of, products_across
from giramazzo.stats.estimates import estimates_of, nested, products_for
from giramazzo.stats.on_demand import Estimates
from giramazzo.stats.sums import Products, Sums
from giramazzo.version import __version__

# A kill loses at most this much of a long measurement.
KEEP_EVERY_SECONDS = 2.0
Totals = list[NDArray[Any]]


def inputs_of(version: Version, games: int, seed: int) -> dict[str, Any]:
    return {
        "rules": version.rules.to_dict(),
        "players": version.players,
        "policies": version.line_up.names,
        "seating": version.line_up.seating,
        "games": games,
        "seed": seed,
        "seconds_per_turn": float(version.pace.turn),
        "seconds_per_scoring": float(version.pace.scoring),
    }


@dataclass(frozen=True)
class Measurement:
    version: Version
    seed: int
    games: int
    estimates: Estimates
    # This version less the first one of its experiment; empty for that first one.
    differences: Estimates
    timing: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        """The object that `run --json` prints."""
        return {
            "version": __version__,
            **inputs_of(self.version, self.games, self.seed),
            **nested(self.estimates),
            "timing": self.timing,
        }


@dataclass(frozen=True)
class _Summing:
    """A task's work: each version's own sums, then each variant's across the first version."""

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
    crew: Crew, versions: Sequence[Version], games: int, work: _Summing, batch_size: int
) -> Totals:
    """Results come in order, so the totals so far are all that is needed to go on later."""
    memory, key, totals, done = crew.memory, "", Totals(), 0
    if memory:
        pairs = [list(each.index) for each in work.own + work.across]
        key = key_of(crew, versions, work.seed, games, pairs)
        if totals := [np.array(each, object) for each in memory.recall(key) or ()]:
            done = Sums(work.own[0], totals[0]).games
            crew.recalled(key, done * len(versions))
    if done == games:
        return totals
    kept_at = time.monotonic()
    for part in crew.play(versions, range(done, games), work, batch_size, _added):
        totals = _added(totals, part)
        if memory and time.monotonic() - kept_at >= KEEP_EVERY_SECONDS:
            memory.keep(key, [each.tolist() for each in totals])
            kept_at = time.monotonic()
    if memory:
        memory.keep(key, [each.tolist() for each in totals])
    return totals


def measure(
    crew: Crew, versions: Sequence[Version], games: int, seed: int, batch_size: int = LANES
) -> list[Measurement]:
    """Play the same games under each version. They need the same players and number of seatings.

    `batch_size` changes no result, and is there so that the tests can show it.
    """
    base, *variants = versions
    work = _Summing(
        seed,
        [products_for(version.figures) for version in versions],
        [products_across(base.figures, variant.figures) for variant in variants],
    )
    began = time.perf_counter()
    totals = _totals(crew, versions, games, work, batch_size)
    timing = {"seconds": time.perf_counter() - began, "threads": crew.threads}
    sums = [Sums(*each) for each in zip(work.own + work.across, totals, strict=True)]
    differences = [Estimates({})]
    for number, variant in enumerate(variants, start=1):
        paired = Paired(sums[0], sums[number], sums[len(variants) + number])
        differences.append(differences_of(base.figures, variant.figures, paired))
    found = [
        Measurement(version, seed, games, estimates_of(version.figures, own), difference, timing)
        for version, own, difference in zip(versions, sums, differences, strict=False)
    ]
    for each in found:
        crew.on_measured(each)
    return found
