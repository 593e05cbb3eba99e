"""Tests that bring a guide nearer to the judges: they pick out where the judges take an action."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from giramazzo.kernel.state import OPENING, RAISE_BY, TURN
from giramazzo.policy.line_up import contestant, seated
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.policy.toml_rules import interpreter
from giramazzo.policy.toml_rules.condition_grammar import Conditions
from giramazzo.policy.toml_rules.rule_tables import Rule, write_tables
from giramazzo.policy.toml_rules.scanner import Scanner
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.explain.guide.decision_list import (
    AT_LEAST,
    AT_MOST,
    EXACTLY,
    FALSE,
    TRUE,
    Test,
    as_policy,
)
from giramazzo.studies.explain.guide.positions import UNANIMOUS, Array, Positions
from giramazzo.studies.explain.guide.repertoire import amounts_of, statements_of

_MOST_THRESHOLDS = 18
# Nobody counts a larger pile at a glance.
_FEW_CARDS = 4
# A test must put right more positions than this.
_LEAST_GAIN = 3


def counting(scenario: Scenario) -> Scenario:
    """With a player who answers any question with the amount in its first rule."""
    counter = replace(as_policy(()), turn=interpreter.amount, raise_by=interpreter.amount)
    alone = seated([contestant(counter, scenario.players)], (0,) * scenario.players)
    return replace(scenario, line_up=alone)


def _bits(truths: Array) -> Array:
    """The last axis in words of 64."""
    padded = np.zeros((*truths.shape[:-1], -(-truths.shape[-1] // 64) * 64), bool)
    padded[..., : truths.shape[-1]] = truths
    return np.packbits(padded, axis=-1).view(np.uint64)


def _count(bits: Array) -> Array:
    found: Array = np.bitwise_count(bits).sum(axis=-1, dtype=np.int64)
    return found


def _tests_on(phrase: str, values: Array) -> Iterator[tuple[Test, Array]]:
    """Each splits the positions in a way of its own."""
    seen = np.unique(values)
    if phrase.endswith("supply"):
        seen = np.arange(_FEW_CARDS + 1) if seen[0] <= _FEW_CARDS else seen[:1]
    elif len(seen) > _MOST_THRESHOLDS:
        places = np.arange(_MOST_THRESHOLDS) * (len(values) - 1) // (_MOST_THRESHOLDS - 1)
        seen = np.unique(np.sort(values)[places])
    for at in seen[1:].tolist():
        yield Test(phrase, AT_LEAST, at), values >= at
        yield Test(phrase, AT_MOST, at - 1), values < at
        if phrase.startswith("my missing") and at < seen[-1]:
            yield Test(phrase, EXACTLY, at), values == at


class Teacher:
    """For one of a guide's lists: every test that it may use, and in which positions each holds."""

    def __init__(self, kind: str, positions: Positions, counter: SeatedTable) -> None:
        """`counter` is a table of `counting`. So the language itself says what a phrase means."""
        decision = RAISE_BY if positions.decision in (OPENING, RAISE_BY) else TURN

        def answers(rule: Rule) -> Array:
            write_tables(
                counter.parameters_of(0, TURN), [[rule], [], [], [], []], counter.batch.rules
            )
            return positions.replies(counter, decision)

        found = list[tuple[Test, Array]]()
        for phrase in amounts_of(counter.catalogue, kind):
            values = answers(Rule((), gold=Conditions(Scanner(phrase), kind).amount()))
            found += _tests_on(phrase, values - interpreter.OFFSET)
        for phrase in statements_of(kind):
            holds = answers(Rule((), Conditions(Scanner(phrase), kind).condition())) != 0
            found += [(Test(phrase, TRUE), holds), (Test(phrase, FALSE), ~holds)]
        self.positions, self.tests = positions, [test for test, _truths in found]
        self._truths = _bits(np.array([truths for _test, truths in found]))

    def tests_for(self, gain: Array, most: int, rng: np.random.Generator) -> list[Test]:
        """Greedily, those that keep the positions with a gain in agreement, and not with a loss.

        Luck sets how large a gain counts, how dear a loss is and which tests are looked at, so each
        call may find others."""
        least, dear = rng.integers(1, UNANIMOUS - 1), 2.0 ** rng.integers(-1, 3)
        good, bad, found = _bits(gain >= least), _bits(gain <= -least), list[Test]()
        merit, allowed = _count(good) - dear * _count(bad), rng.random(len(self.tests)) < 0.6
        while len(found) < most:
            gained, lost = _count(self._truths & good), _count(self._truths & bad)
            # A later test may yet leave a loss out, but cannot bring a gain back.
            best = np.where(allowed, gained - dear * lost / (most - len(found)), -np.inf).argmax()
            if gained[best] - dear * lost[best] <= merit + _LEAST_GAIN:
                break
            found.append(self.tests[best])
            merit = gained[best] - dear * lost[best]
            good, bad = good & self._truths[best], bad & self._truths[best]
        return found
