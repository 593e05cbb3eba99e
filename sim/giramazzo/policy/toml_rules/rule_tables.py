"""A parsed rule, and all of a file's rules as the bytecode that `interpreter.py` runs."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from giramazzo.kernel.rulebook import Rulebook
from giramazzo.policy.toml_rules.facts import HUGE

LISTS = ("turn", "give", "free_card", "opening", "raise")
TURNS, GIFTS, FREE_CARDS, OPENINGS, RAISES = range(len(LISTS))
MOST_RULES, LONGEST_RULE = 100, 300
# Every file's tables have one size, so that all share the compiled code. A rule has no more steps
# than characters, and the room left over is for the rules that end each list.
_ROWS = MOST_RULES + 20

# Opcodes, in postfix order. The first two add to a total, `COMPARE` pushes a test of the total's
# sign on a stack of booleans, and the rest work on that stack.
NUMBER, FACT, COMPARE, AND, OR, NOT = range(6)
# The signs of the total for which a `COMPARE` holds.
BELOW, EQUAL, ABOVE = 1, 2, 4


class Step(NamedTuple):
    """A `NUMBER` is `times` 1, or times its `setting`. A `FACT` is `times` an item of a part."""

    kind: int
    times: int = 1
    part: int = 0
    item: int = 0
    setting: tuple[str | int, ...] = ()


Steps = tuple[Step, ...]


class Rule(NamedTuple):
    """`choices` are sets of moves, a card to open on, or 1 for yes and 0 for no."""

    choices: tuple[int, ...]
    condition: Steps = ()
    gold: Steps = ()


def _setting(rules: Rulebook, path: tuple[str | int, ...]) -> int:
    found: Any = rules
    for name in path:
        found = found[name] if isinstance(name, int) else getattr(found, name)
    return min(int(found), HUGE)


def tables_of(lists: Sequence[Sequence[Rule]], rules: Rulebook, _: object) -> Mapping[str, Any]:
    """A policy's `prepare`. Each `first_` table says where each list or rule starts in the next."""
    every = [rule for each in lists for rule in each]
    steps = np.zeros((_ROWS * LONGEST_RULE, 4), np.int32)
    first_step, choices = np.zeros(_ROWS + 1, np.int32), np.zeros((_ROWS, 3), np.int32)
    for number, rule in enumerate(every):
        own = rule.condition + rule.gold
        first_step[number + 1] = first_step[number] + len(own)
        choices[number, : len(rule.choices)] = rule.choices
        for at, step in enumerate(own, start=first_step[number]):
            times = step.times * (_setting(rules, step.setting) if step.setting else 1)
            steps[at] = step.kind, times, step.part, step.item
    first_rule = np.cumsum([0, *map(len, lists)])
    return {"first_rule": first_rule, "first_step": first_step, "choices": choices, "steps": steps}
