"""The opponent pool of self-play: whom a policy learns against, and under which rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from giramazzo.policy.line_up import Contestant, contestant
from giramazzo.runner.scenario import Intervention
from giramazzo.settings import Rules
from giramazzo.studies.train.random_rules import varied

# Besides its own selves, a policy learns against these, so that it does not forget simple play.
SCRIPTED = ("greedy", "twos", "threes", "miser", "spoiler", "rusher")
_SCRIPTED_SHARE, _EARLIER_SHARE = 0.15, 0.15
# A training keeps this many of the learner's earlier selves.
SELVES_KEPT = 40


class Pairing(NamedTuple):
    """Some games of a training. `style` is the opponent's place in `SCRIPTED`, or -1."""

    rules: Rules
    opponent: Contestant
    style: int = -1


@dataclass(frozen=True)
class OpponentPool:
    """`against` takes the pool's place. `variety` is the share of games under changed rules."""

    rules: Rules
    players: int
    against: Contestant | None = None
    variety: float = 0.0
    intervention: Intervention | None = None

    @cached_property
    def _styles(self) -> list[Contestant]:
        return [contestant(name, self.players) for name in SCRIPTED]

    def opponents(self, selves: Sequence[Contestant]) -> list[Contestant]:
        return [self.against] if self.against else [*selves, *self._styles]

    def pairing(self, rng: np.random.Generator, selves: Sequence[Contestant]) -> Pairing:
        """`selves` are the learner's so far, the present one last."""
        changed = rng.random() < self.variety
        rules = varied(self.rules, self.players, rng) if changed else self.rules
        if self.against:
            return Pairing(rules, self.against)
        kind = rng.random()
        if kind < _SCRIPTED_SHARE:
            style = int(rng.integers(len(SCRIPTED)))
            return Pairing(rules, self._styles[style], style)
        if kind < _SCRIPTED_SHARE + _EARLIER_SHARE:
            # The later, the likelier.
            return Pairing(rules, selves[int(len(selves) * rng.random() ** 0.5)])
        return Pairing(rules, selves[-1])
