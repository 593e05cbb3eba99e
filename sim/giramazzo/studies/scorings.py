"""A close look at a sample of games: their lengths, what is held, and when each tier falls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from giramazzo.kernel.rulebook import GROUPS
from giramazzo.kernel.table import Schedule
from giramazzo.policy.seated import SeatedTable
from giramazzo.runner.crew import Crew
from giramazzo.runner.version import Version
from giramazzo.stats.distributions import Distribution
from giramazzo.stats.figures import Path
from giramazzo.stats.logs import round_rows

Distributions = defaultdict[Path, Distribution]


@dataclass(frozen=True)
class Scorings:
    _found: Distributions

    @property
    def rounds(self) -> Distribution:
        return self._found["rounds",]

    def held(self, group: str) -> Distribution:
        """Over every player's every scoring."""
        return self._found["held", group]

    def first_round(self, group: str, tier: int) -> Distribution:
        """When anyone first reached this tier (from 0), over the games in which someone did."""
        return self._found["first", group, tier]


def _watch(seed: int, tables: Sequence[SeatedTable], schedule: Schedule) -> Distributions:
    found: Distributions = defaultdict(Distribution)
    for rows in round_rows(tables[0], seed, schedule):
        games, rounds = rows["game"], rows["round"]
        found["rounds",].add(Distribution.of(rounds[np.diff(games, append=0) != 0]))
        for group in GROUPS:
            found["held", group].add(Distribution.of(rows[f"{group}_held"], games))
            tiers = rows[f"{group}_tier"]
            for tier in range(tiers.max()):
                reached = tiers > tier
                first = np.diff(games[reached], prepend=0) != 0
                found["first", group, tier].add(Distribution.of(rounds[reached][first]))
    return found


def watch_scorings(crew: Crew, version: Version, games: int, seed: int) -> Scorings:
    found: Distributions = defaultdict(Distribution)
    for part in crew.play([version], range(games), partial(_watch, seed)):
        for key, distribution in part.items():
            found[key].add(distribution)
    return Scorings(found)
