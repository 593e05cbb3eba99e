"""Other ways to the same goals: each does without a lever that the ones before it need."""

from collections.abc import Sequence
from dataclasses import replace

from giramazzo.settings.levers import by_lever
from giramazzo.studies.cure.gauges import Figure
from giramazzo.studies.cure.objective import FOR_A_CHANGE, Objective
from giramazzo.studies.cure.search import Position, Search
from giramazzo.studies.cure.versions import general
from giramazzo.studies.tune.search import MOST_SUGGESTIONS

# The levers that are done without, and the steps that each search then has.
_MOST_TRIES, _FEW_STEPS = 3, 3
# Doing without a lever that does less than this would only give the same cure again.
_LEAST_WORK = 1.0
# How much further from the goals another way may be, and still be worth a check.
_NEARLY_AS_GOOD = 2.0


def with_alternatives(search: Search, objective: Objective, first: Position) -> Sequence[Position]:
    """The one with the fewest figures off comes first, and among those the smallest."""
    levers, found = search.levers, [first]

    def miss(at: Position) -> float:
        return objective.total(search.read(at))

    def uncured(at: Position) -> set[Figure]:
        return objective.uncured(search.read(at))

    parts = (each for each in levers.parts(first.version).values() if levers.rules(each))
    starts = [first._replace(version=each) for each in parts]
    # The lever that does most, such as a rotating first player, seldom has a stand-in.
    needed = sorted((each for each in starts if miss(each) > miss(first) + _LEAST_WORK), key=miss)
    for start in needed[:_MOST_TRIES]:
        left_out = tuple(each for each in first.version if each not in start.version)
        banned = list(map(general, by_lever(left_out)))
        without = replace(
            search, banned=banned, fresh_starts=0, most_retreats=0, most_steps=_FEW_STEPS
        )
        other = without.improved(objective, start)
        is_new = all(levers.differ(other.version, each.version) for each in found)
        cures_as_much = len(uncured(other)) <= len(uncured(first))
        if is_new and cures_as_much and miss(other) < miss(first) + _NEARLY_AS_GOOD:
            found.append(other)
        if len(found) == MOST_SUGGESTIONS:
            break

    def rank(at: Position) -> tuple[int, int, float]:
        cost = miss(at) + FOR_A_CHANGE * levers.size(at.version)
        return len(uncured(at)), len(levers.moved(at.version)), cost

    return sorted(found, key=rank)
