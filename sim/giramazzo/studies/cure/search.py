"""Greedy search, a goal at a time: the move that does most for the goal that is furthest off.

Every move is measured once, with few games. After that only those are tried that moved a gauge
which is still off (lazy evaluation). Players who learn a change may undo its effect, so they
practise each move before it is taken.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from giramazzo.settings import Rules
from giramazzo.studies.cure.gauges import Figure, Gauges, together
from giramazzo.studies.cure.objective import FOR_A_CHANGE, Objective, drift
from giramazzo.studies.cure.screening import FINE, ROUGH, Screen
from giramazzo.studies.cure.versions import Levers, Move, Version, by_lever, general

MOST_CHANGES = 8
# In one step: the known moves that are tried again, those that then get a closer look, and those
# that the players practise.
_TRIED_AGAIN, _SHORTLIST, _PRACTISED = 16, 5, 2
_MOST_RETREATS = 2
# Less than this is within the luck of the games.
_LEAST_GAIN = 0.15


class Position(NamedTuple):
    """A version, and players who know it."""

    version: Version
    screen: Screen


def _one_for_each_lever(moves: Sequence[Move]) -> list[Move]:
    """The best two, and then the best of other levers."""
    found = list(moves[:2])
    for move in moves[2:]:
        if all(by_lever(move).keys() != by_lever(each).keys() for each in found):
            found.append(move)
    return found[:_SHORTLIST]


@dataclass
class Search:
    levers: Levers
    # How much each move changed each figure when it was last tried.
    effects: dict[Move, dict[Figure, float]] = field(default_factory=dict)
    tried: set[Version] = field(default_factory=set)
    # How often, when nothing helps, all moves may yet be measured again.
    fresh_starts: int = 1
    most_changes: int = MOST_CHANGES
    most_steps: int = 18
    # Levers that are not to be moved.
    banned: Collection[str] = ()

    def rules(self, version: Version) -> Rules:
        found = self.levers.rules(version)
        assert found is not None
        return found

    def read(self, at: Position) -> Gauges:
        return at.screen.gauges(self.rules(at.version), FINE)

    def cost(self, objective: Objective, at: Position) -> float:
        return objective.total(self.read(at)) + FOR_A_CHANGE * self.levers.size(at.version)

    def _is_allowed(self, at: Version, to: Version) -> bool:
        moved = by_lever(tuple(each for each in to if each not in at))
        is_free = not any(general(each) in self.banned for each in moved)
        is_few = len(self.levers.moved(to)) <= self.most_changes
        return is_free and is_few and self.levers.rules(to) is not None

    def _sifted(self, objective: Objective, at: Position, players: int) -> Iterator[Version]:
        """The most promising moves, in games of this number of players."""
        levers, screen, rules = self.levers, at.screen, self.rules(at.version)
        moves = levers.moves(at.version, players, screen.reach(rules))
        moves = {move: to for move, to in moves.items() if self._is_allowed(at.version, to)}
        everyone, here = self.read(at), screen.gauges(rules, ROUGH, [players])
        others = [each for each in everyone.values() if each.players != players]

        def expected(move: Move, at_best: bool = False) -> float:
            """As if it did the same with every number of players."""
            by, moved = self.effects[move], {}
            for key, each in everyone.items():
                both = [each.shifted(by.get(key[:2], 0)), *[each] * at_best]
                moved[key] = min(both, key=lambda gauge: gauge.miss)
            return objective.total(moved) + FOR_A_CHANGE * levers.size(moves[move])

        # What harm a move did in another version says little about this one.
        known = sorted((x for x in moves if x in self.effects), key=lambda x: expected(x, True))
        costs = {}
        for move in [*(each for each in moves if each not in self.effects), *known[:_TRIED_AGAIN]]:
            there = screen.gauges(self.rules(moves[move]), ROUGH, [players])
            self.tried.add(moves[move])
            self.effects[move] = {
                key[:2]: each.estimate.mean - before
                for key, each in there.items()
                if each.estimate.mean is not None and key in here
                if (before := here[key].estimate.mean) is not None
            }
            miss = objective.total(together([*others, *there.values()]))
            costs[move] = miss + drift(here, there) / 2 + FOR_A_CHANGE * levers.size(moves[move])
        best = _one_for_each_lever(sorted(costs, key=costs.__getitem__))
        yield from (moves[move] for move in [*best, *sorted(costs, key=expected)[:2]])
        for move in best[:1]:
            if (own := levers.only_for(at.version, move, players)) and self._is_allowed(
                at.version, own
            ):
                yield own

    def _taken(
        self, objective: Objective, at: Position, versions: Sequence[Version]
    ) -> Position | None:
        """The best of these, if it still gains once the players have practised it."""
        now, gauges = self.cost(objective, at), self.read(at)
        gains = {x: now - self.cost(objective, at._replace(version=x)) for x in versions}
        merits = {
            each: gain - drift(gauges, self.read(at._replace(version=each)))
            for each, gain in gains.items()
            if gain > _LEAST_GAIN
        }
        best, most = None, _LEAST_GAIN
        for version in sorted(merits, key=lambda each: -merits[each])[:_PRACTISED]:
            there = Position(version, at.screen.practised(self.rules(version)))
            if (gain := now - self.cost(objective, there)) > most:
                best, most = there, gain
            if gain > max(gains[version] / 2, _LEAST_GAIN):
                break
        return best

    def _step(self, objective: Objective, at: Position) -> Position | None:
        """For the goal in focus, with the number of players that it is furthest off for."""

        def miss(version: Version) -> float:
            gauges = self.read(at._replace(version=version)).values()
            return sum(objective.penalty(each) for each in gauges if objective.is_in_focus(each))

        own = [each for each in self.read(at).values() if objective.is_in_focus(each)]
        by_count = {
            n: sum(objective.penalty(each) for each in own if each.players in (0, n))
            for n in at.screen.plan.player_counts
        }
        for players in sorted(by_count, key=lambda n: (-by_count[n], -n)):
            if by_count[players] > max(FOR_A_CHANGE, *by_count.values()) / 2:
                sifted = dict.fromkeys(self._sifted(objective, at, players))
                helping = [x for x in sifted if miss(x) < miss(at.version) - _LEAST_GAIN]
                if found := self._taken(objective, at, helping):
                    return found
        return None

    def _pruned(self, objective: Objective, at: Position) -> Position:
        """A later change may have done an earlier one's work."""
        parts = self.levers.parts(at.version).values()
        smaller = self._taken(objective, at, [each for each in parts if self.levers.rules(each)])
        return self._pruned(objective, smaller) if smaller else at

    def _culprit(
        self, objective: Objective, path: Sequence[Position], figure: Figure
    ) -> int | None:
        """The place of the step since which this figure has been off, unless it always was."""
        for place in range(len(path) - 1, -1, -1):
            if all(each.key[:2] != figure for each in objective.off(self.read(path[place]))):
                return place + 1 if place + 1 < len(path) else None
        return None

    def improved(self, objective: Objective, at: Position, prunes: bool = True) -> Position:
        """The best that it came by. Where nothing mends what a step broke, it goes back, and does
        without that step's lever."""
        search, path, seen = replace(self), [at], {at.version: at}
        given_up: set[Figure] = set()
        for _step in range(self.most_steps):
            at, gauges = path[-1], self.read(path[-1])
            if not (goals := [x for x in objective.furthest_off(gauges) if x not in given_up]):
                break
            focused = objective.focused(goals[0], gauges)
            found = search._step(focused, at)
            is_stuck = not found and goals[0] in focused.waiting
            culprit = self._culprit(objective, path, goals[0]) if is_stuck else None
            if culprit and len(search.banned) < len(self.banned) + _MOST_RETREATS:
                own = (each for each in path[culprit].version if each not in path[culprit - 1][0])
                search.banned = [*search.banned, *map(general, by_lever(tuple(own)))]
                path, given_up = path[:culprit], set()
                continue
            if is_stuck and self.fresh_starts and len(seen) > 1:
                self.fresh_starts -= 1
                self.effects.clear()
                found = search._step(focused, at)
            if found and found.version not in seen:
                path.append(seen.setdefault(found.version, found))
            else:
                given_up.add(goals[0])
        best = min(seen.values(), key=lambda each: self.cost(objective, each))
        return self._pruned(objective, best) if prunes else best
