"""The payoff matrix: each policy's wins alone among copies of each other, and who beats whom."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.verdicts import Verdict, judge


class Wins(NamedTuple):
    """The win share of one seat, and the finished games behind it."""

    share: Estimate
    games: int


class Dominance(Enum):
    ONE_BEATS_ALL = "one_beats_all"
    CIRCLE = "circle"
    NO_SINGLE_BEST = "no_single_best"
    TOO_CLOSE = "too_close"


def over_par(share: Estimate, players: int) -> Estimate:
    return linear(share, plus=-1 / players)


@dataclass(frozen=True)
class PayoffMatrix:
    players: int
    # By the policy that is alone, and then the policy in all other seats.
    wins: Mapping[tuple[str, str], Wins]
    # So many of all its games did not finish that the rest decide nothing.
    cut_short: bool = False

    @cached_property
    def names(self) -> list[str]:
        """The most successful first."""
        totals: dict[str, float] = {}
        for (one, _field), wins in self.wins.items():
            totals[one] = totals.get(one, 0) + (wins.share.mean or 0)
        return sorted(totals, key=lambda name: -totals[name])

    def _side(self, one: str, field: str) -> int | None:
        """1 above a fair share, -1 below, 0 level with it, and None if the games cannot say."""
        if self.cut_short:
            return None
        share, games = self.wins[one, field]
        lead = over_par(share, self.players)
        # With two players, a cell and its mirror are one comparison.
        comparisons = len(self.wins) // (2 if self.players == 2 else 1)
        verdict = judge(lead, WINS_THAT_MATTER, games, comparisons)
        if verdict is Verdict.MATTERS:
            return 1 if (lead.mean or 0) > 0 else -1
        return 0 if verdict is Verdict.TOO_SMALL else None

    def beats(self, one: str, other: str) -> bool:
        """Both ways round, since at a table of three or four the odd one out may always gain."""
        return one != other and self._side(one, other) == 1 and self._side(other, one) == -1

    def victims(self, one: str) -> list[str]:
        return [other for other in self.names if self.beats(one, other)]

    @property
    def champion(self) -> str | None:
        return next((n for n in self.names if len(self.victims(n)) == len(self.names) - 1), None)

    @property
    def unbeaten(self) -> list[str]:
        return [n for n in self.names if not any(self.beats(other, n) for other in self.names)]

    @property
    def odd_ones_out(self) -> list[tuple[str, str]]:
        """Pairs in which whichever is alone wins more than its share."""
        pairs = itertools.combinations(self.names, 2)
        return [(a, b) for a, b in pairs if self._side(a, b) == self._side(b, a) == 1]

    def _chains(self, start: str) -> dict[str, Sequence[str]]:
        """The shortest chain of wins to each policy that one leads to, `start` itself included."""
        found: dict[str, Sequence[str]] = {}
        chains = [[start]]
        for chain in chains:
            for victim in self.victims(chain[-1]):
                if victim not in found:
                    found[victim] = chain
                    chains.append([*chain, victim])
        return found

    @cached_property
    def _circles(self) -> list[tuple[Sequence[str], bool]]:
        """Each with whether it is at the top: nothing beats it that it does not beat in turn."""
        chains = {name: self._chains(name) for name in self.names}
        return [
            (own[name], all(other in own for other in self.names if name in chains[other]))
            for name, own in chains.items()
            if name in own
        ]

    @property
    def circle(self) -> Sequence[str]:
        """Each beats the next, and the last the first. One at the top if any; empty if none."""
        return min(self._circles, key=lambda each: (not each[1], len(each[0])), default=[()])[0]

    def _might_beat_all(self, one: str) -> bool:
        return all(
            self._side(one, other) in (1, None) and self._side(other, one) in (-1, None)
            for other in self.names
            if other != one
        )

    @property
    def outcome(self) -> Dominance:
        if self.champion is not None:
            return Dominance.ONE_BEATS_ALL
        if any(map(self._might_beat_all, self.names)):
            return Dominance.TOO_CLOSE
        at_the_top = any(top for _circle, top in self._circles)
        return Dominance.CIRCLE if at_the_top else Dominance.NO_SINGLE_BEST
