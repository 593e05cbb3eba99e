"""A guide's rules as data to edit, and the text and the policy that they stand for."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from giramazzo.policy.definition import Policy
from giramazzo.policy.toml_rules.action_grammar import hides, last_resorts, parse_rule
from giramazzo.policy.toml_rules.reader import policy_of
from giramazzo.policy.toml_rules.rule_tables import LISTS, Rule

NAME = "guide"
AT_LEAST, AT_MOST, EXACTLY, TRUE, FALSE = "at least", "at most", "exactly", "true", "false"
# How `greedy` makes the decisions for which a file has no list. The language's own last resorts
# are its turns.
_GREEDY = {
    "free_card": ("take it if the card is at least 2",),
    "opening": ("open on a 3", "open on a 2"),
    "raise": ("raise by 1 if the bid is less than the card",),
}


class Test(NamedTuple):
    """An amount against a number, or a statement that is to be true or false."""

    phrase: str
    sign: str
    number: int = 0

    def __str__(self) -> str:
        if self.sign in (TRUE, FALSE):
            return self.phrase if self.sign == TRUE else f"not {self.phrase}"
        return f"{self.phrase} is {self.sign} {self.number}"


class GuideRule(NamedTuple):
    """An action of one of the file's lists, to be taken if all the tests hold."""

    kind: str
    action: str
    tests: tuple[Test, ...] = ()

    def __str__(self) -> str:
        tests = " and ".join(map(str, self.tests))
        return f"{self.action} if {tests}" if tests else self.action

    def with_tests(self, tests: Iterable[Test]) -> "GuideRule":
        """A later test replaces an earlier one of its kind."""
        return self._replace(tests=tuple(sorted({each[:2]: each for each in tests}.values())))


# In the order of `LISTS`, and within a list in the order in which they are read.
Guide = tuple[GuideRule, ...]


@lru_cache(maxsize=4096)
def parsed(rule: GuideRule) -> Rule:
    return parse_rule(rule.kind, str(rule))


def without(guide: Guide, place: int) -> Guide:
    return guide[:place] + guide[place + 1 :]


def put_in(guide: Guide, place: int, rule: GuideRule) -> Guide:
    rules = (*guide[:place], rule, *guide[place:])
    return tuple(sorted(rules, key=lambda each: LISTS.index(each.kind)))


def is_readable(guide: Guide) -> bool:
    """Whether a file with these rules would be accepted."""
    kinds = {rule.kind for rule in guide}
    return ("turn" in kinds or "give" not in kinds) and not any(
        earlier.kind == later.kind and hides(later.kind, parsed(earlier), parsed(later))
        for place, later in enumerate(guide)
        for earlier in guide[:place]
    )


@lru_cache
def _otherwise(kind: str, has_own: bool) -> list[Rule]:
    greedy = [] if has_own else [parse_rule(kind, text) for text in _GREEDY.get(kind, ())]
    return greedy + last_resorts(kind)


def lists_of(guide: Guide) -> list[list[Rule]]:
    """All five lists, which play as the guide's file does."""
    own = [[parsed(rule) for rule in guide if rule.kind == kind] for kind in LISTS]
    return [rules + _otherwise(kind, bool(rules)) for kind, rules in zip(LISTS, own, strict=True)]


def as_policy(guide: Guide) -> Policy:
    return policy_of(dict(zip(LISTS, lists_of(guide), strict=True)), NAME)


def from_json(stored: Iterable[tuple[str, str, Iterable[tuple[str, str, int]]]]) -> Guide:
    return tuple(
        GuideRule(kind, action, tuple(Test(*each) for each in tests))
        for kind, action, tests in stored
    )
