"""Greedy search: the move that gains most for its size, again and again.

Every move is measured once, with few games. After that only those are tried that moved a gauge
which is still off (lazy evaluation), until none helps and all are measured again.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from giramazzo.studies.cure.gauges import Gauges, together
from giramazzo.studies.cure.objective import FOR_A_CHANGE, Objective
from giramazzo.studies.cure.screening import FINE, ROUGH, Screen
from giramazzo.studies.cure.versions import Levers, Move, Version, by_lever, general

MOST_CHANGES = 8
# In one step: the known moves that are tried again, and those that then get a closer look.
_TRIED_AGAIN, _SHORTLIST = 14, 4
_MOST_STEPS, _MOST_PRACTICE = 14, 4
# Less than this is within the luck of the games.
_LEAST_GAIN = 0.08


@dataclass
class Search:
    levers: Levers
    # How much each move changed each gauge, by topic and subject, when it was last tried.
    effects: dict[Move, dict[tuple[str, str], float]] = field(default_factory=dict)
    tried: set[Version] = field(default_factory=set)
    # How often all moves may yet be measured again.
    fresh_starts: int = 2
    most_changes: int = MOST_CHANGES

    def read(self, screen: Screen, version: Version) -> Gauges:
        rules = self.levers.rules(version)
        assert rules is not None
        return screen.gauges(rules, FINE)

    def cost(self, screen: Screen, objective: Objective, version: Version) -> float:
        size = self.levers.size(version)
        return objective.total(self.read(screen, version)) + FOR_A_CHANGE * size

    def _is_allowed(self, version: Version, banned: Collection[str]) -> bool:
        levers = self.levers.moved(version)
        is_free = not any(general(each) in banned for each in levers)
        return is_free and len(levers) <= self.most_changes and bool(self.levers.rules(version))

    def _expected(self, objective: Objective, here: Gauges, move: Move) -> float:
        effects = self.effects[move]
        return objective.total({k: x.shifted(effects.get(k[:2], 0)) for k, x in here.items()})

    def _sifted(
        self, screen: Screen, objective: Objective, at: Version, players: int, banned: Collection[str]
    ) -> Iterator[Version]:
        """The most promising moves for this number of players."""
        levers, rules = self.levers, self.levers.rules(at)
        assert rules is not None
        moves = levers.moves(at, players, screen.reach(rules))
        moves = {move: to for move, to in moves.items() if self._is_allowed(to, banned)}
        everyone, here = self.read(screen, at), screen.gauges(rules, ROUGH, [players])
        others = [each for each in everyone.values() if each.players != players]

        def expected(move: Move) -> float:
            size = levers.size(moves[move])
            return self._expected(objective, everyone, move) + FOR_A_CHANGE * size

        known = sorted((move for move in moves if move in self.effects), key=expected)
        costs, own_gains = {}, {}
        for move in [*(each for each in moves if each not in self.effects), *known[:_TRIED_AGAIN]]:
            changed = levers.rules(moves[move])
            assert changed is not None
            there = screen.gauges(changed, ROUGH, [players])
            self.tried.add(moves[move])
            self.effects[move] = {
                key[:2]: each.estimate.mean - before
                for key, each in there.items()
                if each.estimate.mean is not None and key in here
                if (before := here[key].estimate.mean) is not None
            }
            own_gains[move] = objective.total(together([*others, *there.values()]))
            costs[move] = own_gains[move] + FOR_A_CHANGE * levers.size(moves[move])
        best = _one_for_each_lever(sorted(costs, key=costs.__getitem__))
        # A move for everyone may gain more with the others than it does here.
        best += _one_for_each_lever(sorted(costs, key=expected))[:2]
        yield from (moves[move] for move in best)
        for move in best[:2]:
            if (own := levers.only_for(at, move, players)) and self._is_allowed(own, banned):
                yield own

    def _step(
        self, screen: Screen, objective: Objective, at: Version, banned: Collection[str]
    ) -> Version | None:
        def best_of(versions: Sequence[Version]) -> Version | None:
            costs = {each: self.cost(screen, objective, each) for each in versions}
            best = min(costs, key=costs.__getitem__, default=at)
            return best if costs.get(best, now) < now - _LEAST_GAIN else None

        now, gauges = self.cost(screen, objective, at), self.read(screen, at)
        by_count = {
            n: objective.total({key: x for key, x in gauges.items() if x.players in (0, n)})
            for n in screen.plan.player_counts
        }
        for players in sorted(by_count, key=lambda n: -by_count[n]):
            is_worth_it = by_count[players] > FOR_A_CHANGE / 2
            sifted = self._sifted(screen, objective, at, players, banned) if is_worth_it else ()
            if (found := best_of(list(sifted))) is not None:
                return found
        smaller = self.levers.parts(at).values()
        return best_of([each for each in smaller if self.levers.rules(each) is not None])

    def improved(
        self, screen: Screen, objective: Objective, at: Version, banned: Collection[str] = ()
    ) -> Version:
        """With these players. No lever in `banned` is moved."""
        for _step in range(_MOST_STEPS):
            if (better := self._step(screen, objective, at, banned)) is None:
                break
            at = better
        return at

    def settled(
        self, screen: Screen, objective: Objective, at: Version, banned: Collection[str] = ()
    ) -> tuple[Version, Screen]:
        """Players who learn a change may undo its effect, so searching and learning take turns."""
        for turn in range(_MOST_PRACTICE + 1):
            better = self.improved(screen, objective, at, banned)
            is_stuck = better == at and turn and objective.off(self.read(screen, at))
            if is_stuck and self.fresh_starts and not banned:
                self.fresh_starts, self.effects = self.fresh_starts - 1, {}
                better = self.improved(screen, objective, at, banned)
            if better == at and turn:
                break
            at, rules = better, self.levers.rules(better)
            assert rules is not None
            screen = screen.practised(rules)
        return at, screen


def _one_for_each_lever(moves: Sequence[Move]) -> list[Move]:
    """The best two, and then the best of other levers."""
    found = list(moves[:2])
    for move in moves[2:]:
        if len(found) < _SHORTLIST and all(by_lever(move).keys() != by_lever(x).keys() for x in found):
            found.append(move)
    return found
