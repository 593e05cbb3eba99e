"""Greedy search, a goal at a time: the move that does most for the goal that is furthest off.

Every move is measured once, with few games. After that only those are tried that moved a gauge
which is still off (lazy evaluation). Players who learn a change may undo its effect, so they
practise each move before it is taken.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from giramazzo.settings import Rules
from giramazzo.settings.levers import by_lever
from giramazzo.studies.cure.gauges import Figure, Gauges, together
from giramazzo.studies.cure.objective import FAR_OFF, FOR_A_CHANGE, Objective, drift
from giramazzo.studies.cure.screening import FINE, ROUGH, Screen
from giramazzo.studies.cure.versions import Levers, Move, Version, general

MOST_CHANGES = 8
# In one step: the known moves that are tried again, those that then get a closer look, and those
# that the players practise.
_TRIED_AGAIN, _SHORTLIST, _PRACTISED = 16, 5, 2
_MOST_COUNTS = 2
# Less than this is within the luck of the games.
_LEAST_GAIN = 0.15
# He made his changes for reasons of his own, so one is put back only if it does this much harm.
_WORTH_UNDOING = 2.0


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


def _is_about(move: Move, figure: Figure) -> bool:
    topic, group = figure
    return topic == "tier" and all(each.endswith(f"scoring.{group}") for each in by_lever(move))


@dataclass
class Search:
    levers: Levers
    # How much each move changed each figure when it was last tried.
    effects: dict[Move, dict[Figure, float]] = field(default_factory=dict)
    tried: set[Version] = field(default_factory=set)
    # How often, when nothing helps, all moves may yet be measured again.
    fresh_starts: int = 1
    most_changes: int = MOST_CHANGES
    most_steps: int = 16
    most_retreats: int = 2
    # Levers that are not to be moved.
    banned: Collection[str] = ()

    def rules(self, version: Version) -> Rules:
        found = self.levers.rules(version)
        assert found is not None
        return found

    def read(self, at: Position) -> Gauges:
        return at.screen.gauges(self.rules(at.version), FINE)

    def _price(self, at: Version, to: Version) -> float:
        return FOR_A_CHANGE * (self.levers.size(to) - self.levers.size(at))

    def _is_allowed(self, at: Version, to: Version) -> bool:
        moved = by_lever(tuple(each for each in to if each not in at))
        is_free = not any(general(each) in self.banned for each in moved)
        is_few = len(self.levers.moved(to)) <= self.most_changes
        return is_free and is_few and self.levers.rules(to) is not None

    def _sifted(
        self, objective: Objective, at: Position, focus: Figure, players: int
    ) -> list[Version]:
        """The most promising moves, in games of this number of players."""
        levers, screen, rules = self.levers, at.screen, self.rules(at.version)
        moves = levers.moves(at.version, players, screen.reach(rules))
        moves = {move: to for move, to in moves.items() if self._is_allowed(at.version, to)}
        everyone = self.read(at)
        others = [each for each in everyone.values() if each.players != players]

        def roughly(under: Rules) -> Gauges:
            return together([*others, *screen.gauges(under, ROUGH, [players]).values()])

        def promise(move: Move) -> float:
            """What it did to other figures in another version says little about this one."""
            by = self.effects[move].get(focus, 0)
            moved = {key: x.shifted(by) for key, x in everyone.items() if key[:2] == focus}
            return -objective.total(moved) / spread - self._price(at.version, moves[move])

        # How many times the gain with these players a move for everyone might bring.
        own = {key: x for key, x in everyone.items() if x.players in (0, players)}
        spread = objective.total(everyone, focus) / objective.total(own, focus)
        here, merits = roughly(rules), {}
        known = sorted((each for each in moves if each in self.effects), key=promise, reverse=True)
        due = (each for each in moves if each not in self.effects or _is_about(each, focus))
        for move in dict.fromkeys([*due, *known[:_TRIED_AGAIN]]):
            there = roughly(self.rules(moves[move]))
            self.tried.add(moves[move])
            self.effects[move] = {
                key[:2]: each.estimate.mean - before
                for key, each in there.items()
                if each.estimate.mean is not None and key in here and each.players in (0, players)
                if (before := here[key].estimate.mean) is not None
            }
            if objective.total(there, focus) < objective.total(here, focus):
                gain = objective.gain(here, there, focus) - drift(here, there) / 2
                merits[move] = gain - self._price(at.version, moves[move]) / spread
        ranked = sorted(merits, key=lambda each: -merits[each])
        # Few games say little of a rare tier, so the moves of its own ladder get a closer look.
        best = _one_for_each_lever(ranked) + [x for x in ranked if _is_about(x, focus)][:3]
        alone = (levers.only_for(at.version, move, players) for move in best[:1])
        theirs = [each for each in alone if each and self._is_allowed(at.version, each)]
        return list(dict.fromkeys([*(moves[move] for move in best), *theirs]))

    def _gain(self, objective: Objective, at: Position, to: Version, focus: Figure | None) -> float:
        """With the same players on both sides, since their learning has luck of its own."""
        gain = objective.gain(self.read(at), self.read(at._replace(version=to)), focus)
        return gain - self._price(at.version, to)

    def _taken(
        self, objective: Objective, at: Position, versions: Sequence[Version], focus: Figure | None
    ) -> Position | None:
        """The best of these that still gains once the players have practised it."""
        gauges = self.read(at)
        gains = {each: self._gain(objective, at, each, focus) for each in versions}
        merits = {
            each: gain - drift(gauges, self.read(at._replace(version=each)))
            for each, gain in gains.items()
            if gain > _LEAST_GAIN
        }
        for version in sorted(merits, key=lambda each: -merits[each])[:_PRACTISED]:
            there = Position(version, at.screen.practised(self.rules(version)))
            gain = self._gain(objective, at._replace(screen=there.screen), version, focus)
            before, after = (objective.total(x, focus) for x in (gauges, self.read(there)))
            if gain + gains[version] > 2 * _LEAST_GAIN and not (focus and after >= before):
                return there
        return None

    def _step(self, objective: Objective, at: Position, focus: Figure) -> Position | None:
        """It begins with the number of players that the figure is furthest off for."""
        gauges = self.read(at)
        by_count = {
            n: objective.total({k: x for k, x in gauges.items() if x.players in (0, n)}, focus)
            for n in at.screen.plan.player_counts
        }
        for players in sorted(by_count, key=lambda n: (-by_count[n], -n))[:_MOST_COUNTS]:
            if by_count[players] > max(by_count.values()) / 2:
                sifted = self._sifted(objective, at, focus, players)
                if found := self._taken(objective, at, sifted, focus):
                    return found
        # As a last resort, a rule of his own that nothing mends is taken out.
        off = (each for each in objective.off(gauges) if each.key[:2] == focus)
        for gauge in off if focus in objective.pressing else ():
            if (to := self.levers.without_rule(at.version, gauge)) and self._is_allowed(
                at.version, to
            ):
                return Position(to, at.screen.practised(self.rules(to)))
        return None

    def _pruned(self, objective: Objective, at: Position) -> Position:
        """A later change may have done an earlier one's work."""
        parts = [x for x in self.levers.parts(at.version).values() if self.levers.rules(x)]
        off = objective.uncured(self.read(at))
        spare = [x for x in parts if objective.uncured(self.read(at._replace(version=x))) <= off]
        smaller = self._taken(objective, at, spare, None)
        return self._pruned(objective, smaller) if smaller else at

    def undone(self, objective: Objective, at: Position) -> Position:
        """One slip of the designer's may cause many faults, which would each get a change."""
        now = objective.total(self.read(at))
        allowed = (x for x in self.levers.undoings(at.version) if self._is_allowed(at.version, x))
        misses = {x: objective.total(self.read(at._replace(version=x))) for x in allowed}
        self.tried.update(misses)

        def worth(version: Version) -> float:
            more = len(self.levers.moved(version)) - len(self.levers.moved(at.version))
            return now - misses[version] - _WORTH_UNDOING * max(more, 1)

        for version in sorted(misses, key=worth)[-1:]:
            if worth(version) > 0:
                there = Position(version, at.screen.practised(self.rules(version)))
                if objective.total(self.read(there)) < now:
                    return self.undone(objective, there)
        return at

    def _culprit(self, objective: Objective, path: Sequence[Position], figure: Figure) -> int:
        """The place of the step that put this figure off. 0 if none did."""
        off = ({gauge.key[:2] for gauge in objective.off(self.read(each))} for each in path)
        place = max((n + 1 for n, own in enumerate(off) if figure not in own), default=0)
        return place if place < len(path) else 0

    def improved(self, objective: Objective, at: Position, prunes: bool = True) -> Position:
        """Where nothing mends what a step broke, it goes back and does without that lever."""
        search, path, seen = replace(self), [at], {at.version}
        dead_ends: list[Position] = []
        given_up, looked_again = set[Figure](), set[Figure]()
        steps = 0
        while steps < self.most_steps:
            at, gauges = path[-1], self.read(path[-1])
            if not (goals := [x for x in objective.furthest_off(gauges) if x not in given_up]):
                break
            off = [each for each in objective.off(gauges) if each.key[:2] == goals[0]]
            if off and goals[0] not in looked_again and self._culprit(objective, path, goals[0]):
                # It went off on the way, which may be only the luck of one short practice.
                looked_again.add(goals[0])
                again = at.screen.practised(self.rules(at.version), {x.players for x in off} - {0})
                path[-1] = at._replace(screen=again)
                continue
            found, steps = search._step(objective, at, goals[0]), steps + 1
            is_stuck = not found and any(each.miss > FAR_OFF for each in off)
            culprit = self._culprit(objective, path, goals[0]) if is_stuck else 0
            if culprit and len(dead_ends) < self.most_retreats:
                own = (each for each in path[culprit].version if each not in path[culprit - 1][0])
                search.banned = [*search.banned, *map(general, by_lever(tuple(own)))]
                path, dead_ends, given_up = path[:culprit], [*dead_ends, at], set()
                continue
            if is_stuck and self.fresh_starts and len(seen) > 1:
                self.fresh_starts -= 1
                self.effects.clear()
                found = search._step(objective, at, goals[0])
            if found and found.version not in seen:
                path.append(found)
                seen.add(found.version)
            else:
                given_up.add(goals[0])

        def cost(each: Position) -> float:
            return objective.total(self.read(each)) + FOR_A_CHANGE * self.levers.size(each.version)

        best = min([path[-1], *dead_ends], key=cost)
        return self._pruned(objective, best) if prunes else best
