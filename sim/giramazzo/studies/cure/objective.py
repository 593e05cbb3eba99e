"""How far a version is from the aims, as one number."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from giramazzo.studies.cure.aims import Faults
from giramazzo.studies.cure.gauges import Figure, Gauge, Gauges

# What one change has to gain. A gauge that is just off its limit counts about 1.
FOR_A_CHANGE = 0.5
# What a move does to the figures that it is not made for: harm to one that is off already and waits
# for a change of its own, harm to any other, and help. Help counts little, since among many figures
# some is always luck, and harm counts only beyond `_LUCK`.
_WAITING, _HARM, _HELP, _LUCK = 0.3, 0.7, 0.15, 0.2
# For each share of the turns in which players act otherwise, and at most for one number of them.
_FOR_DRIFT, _MOST_DRIFT = 10, 1.5
# In margins. Nearer than this, a figure may be off only by the luck of learning.
FAR_OFF = 2
# For worsening a fault that the rules had already, and that is no goal.
_NOT_ASKED = 0.2
# Games that do not finish hide every other gauge, and are worse than all of those.
_STALLING = 10
# These only hint at a finding, which the panel may well not make.
_HINTS = {"seldom": 0.4, "often": 0.7}


def _penalty(gauge: Gauge) -> float:
    """It grows slowly, so that one large miss does not hide the rest, but steps up at the limit."""
    at_the_limit = min(max(2 * gauge.miss - 1.5, 0), 1)
    weight = _STALLING if gauge.key[0] == "stalling" else _HINTS.get(gauge.key[0], 1)
    return (math.log1p(gauge.miss) + 0.7 * at_the_limit) * weight


def drift(before: Gauges, after: Gauges) -> float:
    """How much the choice of actions differs. Of two moves that help, the designer would want the
    one that leaves his game as it is, and its figures are the likelier to outlast learning."""
    moved: dict[int, float] = defaultdict(float)
    for key in (each for each in before if each in after and each[0] == "often"):
        moved[key[2]] += abs((before[key].estimate.mean or 0) - (after[key].estimate.mean or 0)) / 2
    return sum(min(_FOR_DRIFT * each, _MOST_DRIFT) for each in moved.values())


@dataclass(frozen=True)
class Objective:
    # The findings and typed goals to be met. Any other gauge only must not get worse.
    aimed: Faults
    # As the designer's rules have them.
    before: Gauges
    # What those count for, and the other gauges.
    of_the_aimed: float = 1.0
    of_the_rest: float = 1.0
    # The figures that have been seen to be at fault.
    pressing: frozenset[Figure] = frozenset()

    def is_aimed(self, gauge: Gauge) -> bool:
        counts: Collection[int] = {n for each in gauge.findings for n in self.aimed.get(each, ())}
        return gauge.players in counts if gauge.players else bool(counts)

    def binds(self, gauge: Gauge) -> bool:
        was = self.before.get(gauge.key)
        return gauge.binds or bool(was and was.binds and was.is_off and self.is_aimed(gauge))

    def penalty(self, gauge: Gauge) -> float:
        if not self.binds(gauge):
            return 0.0
        if self.is_aimed(gauge):
            return self.of_the_aimed * _penalty(gauge)
        if not ((was := self.before.get(gauge.key)) and was.binds):
            return self.of_the_rest * _penalty(gauge)
        worse = max(_penalty(gauge) - _penalty(was), 0)
        return self.of_the_rest * worse * (_NOT_ASKED if was.is_off else 1)

    def total(self, gauges: Gauges, figure: Figure | None = None) -> float:
        return sum(self.penalty(x) for key, x in gauges.items() if figure in (None, key[:2]))

    def gain(self, before: Gauges, after: Gauges, focus: Figure | None) -> float:
        """Of a move that is made for one figure, or with None to make the cure smaller."""
        waiting, found = {each.key[:2] for each in self.off(before)}, 0.0
        for key in before | after:
            old, new = (self.penalty(x[key]) if key in x else 0 for x in (before, after))
            if key[:2] == focus:
                found += old - new
            elif new > old:
                weight = 1 if focus is None else _WAITING if key[:2] in waiting else _HARM
                found -= weight * max(new - old - _LUCK, 0)
            else:
                found += _HELP * (old - new)
        return found

    def pressed(self, gauges: Gauges) -> "Objective":
        """What is aimed at and off in these, and any typed figure, has to be brought right."""
        off = (each for each in self.off(gauges) if self.is_aimed(each))
        more = {each.key[:2] for each in off} | {key[:2] for key in gauges if key[0] == "goal"}
        return replace(self, pressing=self.pressing | more)

    def furthest_off(self, gauges: Gauges) -> list[Figure]:
        """Those that a change might be worth making for. A figure that was sound has to be far off,
        since the players' learning moves it about by itself."""
        due = self.pressing | {each.key[:2] for each in self.off(gauges) if each.miss > FAR_OFF}
        misses = {figure: self.total(gauges, figure) for figure in sorted(due)}
        return sorted((x for x in misses if misses[x] > FOR_A_CHANGE), key=lambda x: -misses[x])

    def uncured(self, gauges: Gauges) -> set[Figure]:
        return {each.key[:2] for each in self.off(gauges)} & self.pressing

    def _counts(self, gauge: Gauge) -> bool:
        was = self.before.get(gauge.key)
        return self.binds(gauge) and (
            self.is_aimed(gauge) or not (was and was.binds and was.is_off)
        )

    def off(self, gauges: Gauges) -> list[Gauge]:
        """Those past a limit that they were to keep, worst first."""
        found = (
            x for x in gauges.values() if x.is_off and (x.key[0] not in _HINTS or self.is_aimed(x))
        )
        return sorted((x for x in found if self._counts(x)), key=lambda x: -self.penalty(x))
