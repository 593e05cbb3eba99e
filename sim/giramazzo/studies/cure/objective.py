"""How far a version is from the aims, as one number."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from giramazzo.studies.cure.aims import Faults
from giramazzo.studies.cure.gauges import Figure, Gauge, Gauges

# What one change has to gain. A gauge that is just off its limit counts about 1.
FOR_A_CHANGE = 0.5
# While one goal is in focus, what is waiting for a change of its own counts for less. What the
# move would break counts for more, since it would take one more change, which may not exist.
_WAITING, _BROKEN = 0.4, 1.7
# These only hint at a finding, which the panel may well not make.
_HINTS = {"seldom": 0.4, "often": 0.7}


def _penalty(gauge: Gauge) -> float:
    """It grows slowly, so that one large miss does not hide the rest, but steps up at the limit."""
    at_the_limit = min(max(2 * gauge.miss - 1.5, 0), 1)
    return (math.log1p(gauge.miss) + 0.7 * at_the_limit) * _HINTS.get(gauge.key[0], 1)


@dataclass(frozen=True)
class Objective:
    # The findings and typed goals to be met. Any other gauge only must not get worse.
    aimed: Faults
    # As the designer's rules have them.
    before: Gauges
    # What the other gauges count for.
    of_the_rest: float = 1.0
    focus: Figure | None = None
    # Those that were off when the focus was set.
    waiting: Collection[Figure] = ()

    def is_in_focus(self, gauge: Gauge) -> bool:
        return self.focus in (None, gauge.key[:2])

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
            return _penalty(gauge)
        was = self.before.get(gauge.key)
        return self.of_the_rest * max(
            _penalty(gauge) - (_penalty(was) if was and was.binds else 0), 0
        )

    def _weight(self, gauge: Gauge) -> float:
        if self.is_in_focus(gauge):
            return 1
        return _WAITING if gauge.key[:2] in self.waiting else _BROKEN if gauge.is_off else 1

    def focused(self, figure: Figure, gauges: Gauges) -> "Objective":
        return replace(self, focus=figure, waiting={each.key[:2] for each in self.off(gauges)})

    def total(self, gauges: Gauges) -> float:
        return sum(self.penalty(each) * self._weight(each) for each in gauges.values())

    def furthest_off(self, gauges: Gauges) -> list[Figure]:
        """Those that a change might be worth making for."""
        found: dict[Figure, float] = defaultdict(float)
        for each in gauges.values():
            found[each.key[:2]] += self.penalty(each)
        return sorted((x for x in found if found[x] > FOR_A_CHANGE), key=lambda x: -found[x])

    def off(self, gauges: Gauges) -> list[Gauge]:
        """Those past a limit that they were to keep, worst first."""
        found = (x for x in gauges.values() if x.is_off and x.key[0] not in _HINTS)
        return sorted((x for x in found if self.penalty(x) > 0.5), key=lambda x: -self.penalty(x))
