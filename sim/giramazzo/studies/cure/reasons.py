"""Why each change is there, and why a goal was not met. Both are found by experiment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from giramazzo.studies.cure.gauges import Gauge, Gauges
from giramazzo.studies.cure.objective import Objective
from giramazzo.studies.cure.screening import FRESH, Screen
from giramazzo.studies.cure.search import Position, Search
from giramazzo.studies.cure.versions import Levers, Version

# A gauge that worsens by less than this, as the objective counts, is not worth naming.
_WORTH_NAMING = 0.3


class Harm(NamedTuple):
    """One gauge, with a change and without it."""

    kept: Gauge
    left_out: Gauge

    @property
    def crosses(self) -> bool:
        return self.left_out.miss > 0.75 > self.kept.miss and self.kept.key[0] != "aim"


class Purpose(NamedTuple):
    changes: Version
    # The worst first. None if the other changes cannot be played without it.
    harms: Sequence[Harm] | None


def _harms(objective: Objective, kept: Gauges, left_out: Gauges) -> list[Harm]:
    def worsening(pair: Harm) -> float:
        return objective.penalty(pair.left_out) - objective.penalty(pair.kept)

    pairs = [Harm(kept[key], each) for key, each in left_out.items() if key in kept]
    # A figure that is off either way, or fine either way, is seldom what the change is there for.
    clear = [x for x in pairs if worsening(x) > (_WORTH_NAMING if x.crosses else 3 * _WORTH_NAMING)]
    aimed = [
        x for x in pairs if x.kept.key[:2] in objective.pressing and worsening(x) > _WORTH_NAMING
    ]
    return sorted([x for x in aimed if x in clear] or aimed or clear, key=worsening, reverse=True)


def purposes(
    screen: Screen, objective: Objective, levers: Levers, at: Version
) -> Iterator[Purpose]:
    """The players have learnt the whole cure, and not the cure without that change."""
    rules, parts = levers.rules(at), levers.parts(at)
    assert rules is not None
    kept = screen.gauges(rules, FRESH)
    for without in parts.values():
        harms, changes = None, tuple(each for each in at if each not in without)
        if (other := levers.rules(without)) is not None:
            harms = _harms(objective, kept, screen.gauges(other, FRESH))
        yield Purpose(changes, harms)


Kind = Literal["conflict", "kept", "lead", "out_of_reach", "not_judged"]


class Obstacle(NamedTuple):
    """A finding's id, or a typed figure, that the recommended version does not clearly meet."""

    goal: str
    # "conflict": it can be met, but not with `against`. "kept": only by a setting that is kept.
    # "lead": more changes may meet it, which the judges have not checked.
    kind: Kind
    # Its gauges that are off.
    off: Sequence[Gauge]
    # What it would take, and what would then be off instead.
    changes: Version = ()
    against: Sequence[Gauge] = ()
    # The changes of the cure that it would do without.
    dropped: Version = ()


def obstacle(
    objective: Objective, searches: Sequence[Search], start: Position, goal: str
) -> Obstacle:
    """Seeks this goal at any price. A second search is one that may change what is kept."""
    (at, screen), before = start, searches[0].read(start)
    counts = objective.aimed.get(goal) or screen.plan.player_counts
    alone = replace(objective, aimed={goal: counts}, of_the_aimed=3, of_the_rest=0.1)
    alone = replace(alone, pressing=frozenset()).pressed(before)

    def off(gauges: Gauges) -> list[Gauge]:
        return [each for each in alone.off(gauges) if alone.is_aimed(each)]

    was_off = {each.key for each in objective.off(before)}
    found = []
    for search in searches if off(before) else ():
        freer = replace(search, most_changes=search.most_changes + 3, fresh_starts=0, most_steps=4)
        there = freer.improved(alone, start, prunes=False)
        if not off(after := search.read(there)):
            changes = tuple(each for each in there.version if each not in at)
            dropped = tuple(each for each in at if each[0] not in dict(there.version))
            against = [each for each in objective.off(after) if each.key not in was_off]
            kind: Kind = "conflict" if against else "lead"
            kind = kind if search is searches[0] else "kept"
            found.append(Obstacle(goal, kind, off(before), changes, against, dropped))
            if not against:
                break
    nothing = Obstacle(goal, "out_of_reach", off(before))
    return min(found, key=lambda each: bool(each.against), default=nothing)
