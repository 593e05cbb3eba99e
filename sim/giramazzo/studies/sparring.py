"""Whom a policy learns against, and under which rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from giramazzo.policy.line_up import Contestant, contestant
from giramazzo.settings import Rules
from giramazzo.studies.variety import varied

# Besides its own selves, a policy learns against these, so that it does not forget simple play.
SPARRING = ("greedy", "twos", "threes", "miser", "spoiler", "rusher")
_SPARRING_SHARE, _EARLIER_SHARE = 0.15, 0.15
# A training keeps this many of the learner's earlier selves.
SELVES_KEPT = 40


class Bout(NamedTuple):
    """Some games of a training. `style` is the opponent's place in `SPARRING`, or -1."""

    rules: Rules
    opponent: Contestant
    style: int = -1


@dataclass(frozen=True)
class Sparring:
    """`against` takes the pool's place. `variety` is the share of games under changed rules."""

    rules: Rules
    players: int
    against: Contestant | None = None
    variety: float = 0.0

    @cached_property
    def _styles(self) -> list[Contestant]:
        return [contestant(name, self.players) for name in SPARRING]

    def bout(self, luck: np.random.Generator, selves: Sequence[Contestant]) -> Bout:
        """`selves` are the learner's so far, the present one last."""
        changed = luck.random() < self.variety
        rules = varied(self.rules, self.players, luck) if changed else self.rules
        if self.against:
            return Bout(rules, self.against)
        kind = luck.random()
        if kind < _SPARRING_SHARE:
            style = int(luck.integers(len(SPARRING)))
            return Bout(rules, self._styles[style], style)
        if kind < _SPARRING_SHARE + _EARLIER_SHARE:
            # The later, the likelier.
            return Bout(rules, selves[int(len(selves) * luck.random() ** 0.5)])
        return Bout(rules, selves[-1])
