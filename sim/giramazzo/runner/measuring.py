"""Measuring one version, or several on the same luck."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from giramazzo.kernel.machine.layout import LANES
from giramazzo.kernel.table import Schedule
from giramazzo.policy.seated import SeatedTable
from giramazzo.runner.crew import Crew
from giramazzo.runner.version import Version
from giramazzo.stats.differences import Paired, differences_of, products_across
from giramazzo.stats.estimates import estimates_of, nested, products_for
from giramazzo.stats.figures import Path
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.sums import Products, Sums
from giramazzo.version import __version__


@dataclass(frozen=True)
class Measurement:
    version: Version
    seed: int
    games: int
    estimates: dict[Path, Estimate]
    # This version less the first one of its experiment; empty for that first one.
    differences: dict[Path, Estimate]
    timing: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        """The object that `run --json` prints."""
        version = self.version
        return {
            "version": __version__,
            "rules": version.rules.to_dict(),
            "players": version.players,
            "policies": version.line_up.names,
            "seating": version.line_up.seating,
            "games": self.games,
            "seed": self.seed,
            "seconds_per_turn": float(version.pace.turn),
            "seconds_per_scoring": float(version.pace.scoring),
            **nested(self.estimates),
            "timing": self.timing,
        }


@dataclass(frozen=True)
class _Summing:
    """A task's work: each version's own sums, then each variant's across the first version."""

    seed: int
    own: list[Products]
    across: list[Products]

    def __call__(self, tables: Sequence[SeatedTable], schedule: Schedule) -> list[NDArray[Any]]:
        seatings, base = len(tables[0].seatings), tables[0].play(self.seed, schedule)
        own, across = [self.own[0].of(base, base, schedule, seatings)], []
        for table, squares, products in zip(tables[1:], self.own[1:], self.across, strict=True):
            rows = table.play(self.seed, schedule)
            own.append(squares.of(rows, rows, schedule, seatings))
            across.append(products.of(base, rows, schedule, seatings))
        return own + across


def measure(
    crew: Crew, versions: Sequence[Version], games: int, seed: int, batch_size: int = LANES
) -> list[Measurement]:
    """Play the same games under each version. They need the same players and number of seatings."""
    base, *variants = versions
    work = _Summing(
        seed,
        [products_for(version.figures) for version in versions],
        [products_across(base.figures, variant.figures) for variant in variants],
    )
    began, totals = time.perf_counter(), None
    for part in crew.play(versions, range(games), work, batch_size):
        totals = part if totals is None else [a + b for a, b in zip(totals, part, strict=True)]
    timing = {"seconds": time.perf_counter() - began, "threads": crew.threads}
    sums = [Sums(*each) for each in zip(work.own + work.across, totals or [], strict=True)]
    differences: list[dict[Path, Estimate]] = [{}]
    for number, variant in enumerate(variants, start=1):
        paired = Paired(sums[0], sums[number], sums[len(variants) + number])
        differences.append(differences_of(base.figures, variant.figures, paired))
    return [
        Measurement(version, seed, games, estimates_of(version.figures, own), difference, timing)
        for version, own, difference in zip(versions, sums, differences, strict=False)
    ]
