"""A guide's neighbours: the guides that one edit makes of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

import numpy as np

from giramazzo.policy.seated_table import SeatedTable
from giramazzo.studies.explain.guide.arena import seat
from giramazzo.studies.explain.guide.decision_list import (
    TRUE,
    Guide,
    GuideRule,
    Test,
    is_readable,
    put_in,
    without,
)
from giramazzo.studies.explain.guide.imitation import Teacher
from giramazzo.studies.explain.guide.positions import Array
from giramazzo.studies.explain.guide.repertoire import actions_of, choices_of

T = TypeVar("T")
# In one rule. A person loses the thread of more.
MOST_TESTS = 3
# How often a new rule is tried in each list.
_TRIES = {"turn": 10, "give": 4, "free_card": 1, "opening": 1, "raise": 2}
# What a list does where none of its rules decides.
_DEFAULTS = {"free_card": "refuse it", "opening": "pass", "raise": "drop out"}


def simpler(guide: Guide) -> Iterator[Guide]:
    """With a rule or a test fewer. A list's only rule may just be keeping `greedy` out of it."""
    for place, rule in enumerate(guide):
        plainer = [rule.with_tests(set(rule.tests) - {each}) for each in rule.tests]
        if rule.tests and rule.kind in _DEFAULTS:
            plainer.append(GuideRule(rule.kind, _DEFAULTS[rule.kind]))
        rest = without(guide, place)
        yield from filter(is_readable, [rest, *(put_in(rest, place, each) for each in plainer)])


class Editor:
    """`table` is any at which contestant 0 is a guide."""

    def __init__(
        self,
        guide: Guide,
        teachers: Mapping[str, Teacher],
        table: SeatedTable,
        rng: np.random.Generator,
    ) -> None:
        self._guide, self._teachers, self._table, self._rng = guide, teachers, table, rng
        self._actions = actions_of(table.catalogue)
        self._agreement = cache(self._agreement_of)

    def _any(self, items: Sequence[T]) -> T:
        return items[int(self._rng.integers(len(items)))]

    def _agreement_of(self, kind: str, guide: Guide) -> Array:
        seat(self._table, guide)
        positions = self._teachers[kind].positions
        return positions.agreement(positions.replies(self._table))

    def _taught(self, rest: Guide, place: int, rule: GuideRule, most: int) -> GuideRule:
        """With up to `most` more tests, which keep it to where the judges would follow it."""
        kind, most = rule.kind, min(most, MOST_TESTS - len(rule.tests))
        gain = self._agreement(kind, put_in(rest, place, rule)) - self._agreement(kind, rest)
        return rule.with_tests(
            [*rule.tests, *self._teachers[kind].tests_for(gain, most, self._rng)]
        )

    def _any_place(self, guide: Guide, kind: str) -> int:
        own = [place for place, rule in enumerate(guide) if rule.kind == kind] or [0]
        return self._any([*own, own[-1] + 1])

    def _added(self) -> Guide:
        kind = self._any([each for each in self._teachers for _try in range(_TRIES[each])])
        rule = GuideRule(kind, self._any(self._actions[kind]))
        if kind == "give" and self._rng.random() < 0.4:
            rule = rule.with_tests([Test(self._any(choices_of(self._table.catalogue)), TRUE)])
        place, most = self._any_place(self._guide, kind), self._any([0, 1, 1, 2, 2, 2, 3, 3])
        return put_in(self._guide, place, self._taught(self._guide, place, rule, most))

    def _widened(self, rule: GuideRule, chance: float = 1) -> GuideRule:
        """By a test, and always if there is no room for another."""
        if rule.tests and (len(rule.tests) == MOST_TESTS or self._rng.random() < chance):
            return rule.with_tests(set(rule.tests) - {self._any(rule.tests)})
        return rule

    def _with_any_test(self, rule: GuideRule) -> GuideRule:
        """What the judges do need not suit a player who cannot follow it up as they can."""
        tests = self._teachers[rule.kind].tests
        phrase = self._any(sorted({each.phrase for each in tests}))
        added = self._any([each for each in tests if each.phrase == phrase])
        return rule.with_tests([*self._widened(rule, 0.3).tests, added])

    def _nudged(self, rule: GuideRule) -> GuideRule:
        """To one of the thresholds next to its own."""
        if not rule.tests:
            return rule
        old = self._any(rule.tests)
        alike = [x for x in self._teachers[rule.kind].tests if x[:2] == old[:2] and x != old]
        near = sorted(alike, key=lambda each: abs(each.number - old.number))[:2] or [old]
        return rule.with_tests([*rule.tests, self._any(near)])

    def _changed(self) -> Guide:
        place = int(self._rng.integers(len(self._guide)))
        rest, rule = without(self._guide, place), self._guide[place]
        if rule.kind not in self._teachers:
            return rest
        if self._rng.random() < 0.12:
            return put_in(rest, self._any_place(rest, rule.kind), rule)
        ways: list[Callable[[GuideRule], GuideRule]] = [
            *[lambda old: self._taught(rest, place, self._widened(old, 0.4), 1)] * 3,
            *[self._nudged, self._with_any_test] * 2,
            self._widened,
            lambda old: old._replace(action=self._any(self._actions[old.kind])),
        ]
        return put_in(rest, place, self._any(ways)(rule))

    def neighbours(self, count: int) -> list[Guide]:
        """At most so many."""
        found: dict[Guide, None] = {}
        for _try in range(2 * count * bool(self._teachers)):
            guide = self._changed() if self._guide and self._rng.random() < 0.6 else self._added()
            if guide != self._guide and is_readable(guide):
                found[guide] = None
            if len(found) == count:
                break
        return list(found)
