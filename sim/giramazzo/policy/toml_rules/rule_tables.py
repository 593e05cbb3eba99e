"""A parsed rule, and all of a file's rules as the bytecode that `interpreter.py` runs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from giramazzo.kernel.machine.layout import Layout
from giramazzo.kernel.move_masks import (
    ANY_ACTION,
    GIVES_A_CARD,
    GIVES_A_PAIR,
    TO_LEFT,
    TO_RIGHT,
    TO_SUPPLY,
)
from giramazzo.kernel.rulebook import MoveMasks, Rulebook
from giramazzo.policy.toml_rules.facts import HUGE
from giramazzo.policy.toml_rules.new_names import Mentions, Named
from giramazzo.settings.model import MAX_NEW_ACTIONS

LISTS = ("turn", "give", "free_card", "opening", "raise")
TURNS, GIFTS, FREE_CARDS, OPENINGS, RAISES = range(len(LISTS))
MOST_RULES, LONGEST_RULE = 100, 300
# Every file's tables have one size, so that all share the compiled code. A rule has no more steps
# than characters, and the room left over is for the rules that end each list.
_ROWS = MOST_RULES + 20
_SHAPES = {
    "first_rule": (len(LISTS) + 1,),
    "first_step": (_ROWS + 1,),
    "steps": (_ROWS * LONGEST_RULE, 4),
    "choices": (_ROWS, 3),
    "new_choices": (_ROWS, MAX_NEW_ACTIONS, 3),
}

# Opcodes, in postfix order. The first two add to a total, `COMPARE` pushes a test of the total's
# sign on a stack of booleans, and the rest work on that stack.
NUMBER, FACT, COMPARE, AND, OR, NOT = range(6)
# The signs of the total for which a `COMPARE` holds.
BELOW, EQUAL, ABOVE = 1, 2, 4


# Stored runs hold digests of `Step` and `Rule`, so they can gain no field.
class Step(NamedTuple):
    """A `NUMBER` is `times` 1, or times its `setting`. A `FACT` is `times` an item of a part."""

    kind: int
    times: int = 1
    part: int = 0
    item: int | Named = 0
    setting: tuple[str | int | Named, ...] = ()


Steps = tuple[Step, ...]


class Rule(NamedTuple):
    """`choices` are sets of moves, a new action, a card to open on, or 1 for yes and 0 for no."""

    choices: tuple[int | Named, ...]
    condition: Steps = ()
    gold: Steps = ()


def names_in(rule: Rule) -> Iterator[Named]:
    parts = (part for step in rule.condition + rule.gold for part in (step.item, *step.setting))
    return (each for each in (*rule.choices, *parts) if isinstance(each, Named))


def _setting(rules: Rulebook, path: tuple[str | int | Named, ...]) -> int:
    found: Any = rules
    for name in path:
        if not isinstance(name, Named):
            found = found[name] if isinstance(name, int) else getattr(found, name)
        elif (found := name.rule_in(rules)) is None:
            return 0
    return min(int(found), HUGE)


def _as_number(rules: Rulebook, item: int | Named) -> int:
    """A new action is one of the low bits, which no move of the rulebook has; 0 if it is absent."""
    if not isinstance(item, Named):
        return item
    number = item.number_in(rules)
    return 0 if number is None else 1 << number if item.table == "new_actions" else number


def _encoded(rules: Rulebook, step: Step) -> tuple[int, int, int, int]:
    times = step.times * (_setting(rules, step.setting) if step.setting else 1)
    is_absent = isinstance(step.item, Named) and step.item.number_in(rules) is None
    return step.kind, 0 if is_absent else times, step.part, _as_number(rules, step.item)


def _counterparts(action: MoveMasks) -> dict[int | Named, int]:
    """Each set of the rulebook's moves that `give` can prefer, as a set of this action's."""
    found: dict[int | Named, int] = {}
    for value in range(3):
        found[TO_RIGHT[value]] = action.to_right[value]
        found[TO_LEFT[value]] = action.to_left[value]
        found[TO_SUPPLY[value]] = action.to_supply[value]
        found[ANY_ACTION - GIVES_A_CARD[value]] = action.moves - action.gives_a_card[value]
        found[ANY_ACTION - GIVES_A_PAIR[value]] = action.moves - action.gives_a_pair[value]
    return found


def _tables(lists: Sequence[Sequence[Rule]], rules: Rulebook) -> dict[str, Any]:
    """Unpadded. Each `first_` table says where each list or rule starts in the next."""
    every = [rule for each in lists for rule in each]
    steps = [_encoded(rules, step) for rule in every for step in rule.condition + rule.gold]
    first_step = np.cumsum([0, *(len(rule.condition + rule.gold) for rule in every)])
    choices = [[*(_as_number(rules, x) for x in rule.choices), 0, 0, 0][:3] for rule in every]
    first_rule = np.cumsum([0, *map(len, lists)])
    new_choices = np.zeros((len(every), MAX_NEW_ACTIONS, 3), np.int32)
    for action in range(rules.new_action_count):
        own_sets = _counterparts(rules.new_actions[action]._masks)
        for number, rule in enumerate(lists[GIFTS], start=first_rule[GIFTS]):
            new_choices[number, action, : len(rule.choices)] = [own_sets[x] for x in rule.choices]
    tables = {"first_rule": first_rule, "first_step": first_step, "steps": steps}
    return tables | {"choices": choices, "new_choices": new_choices}


def tables_of(
    lists: Sequence[Sequence[Rule]], rules: Rulebook, _: object, mentions: Mentions | None = None
) -> Mapping[str, Any]:
    """A policy's `prepare`."""
    if mentions:
        mentions.warn_of_those_missing(rules)
    found = {name: np.zeros(shape, np.int32) for name, shape in _SHAPES.items()}
    for name, numbers in _tables(lists, rules).items():
        found[name].ravel()[: np.size(numbers)] = np.ravel(numbers)
    return found


def write_tables(parameters: Layout, lists: Sequence[Sequence[Rule]], rules: Rulebook) -> None:
    """Over a seated policy's. A search tries thousands, and most of a table is never read."""
    for name, numbers in _tables(lists, rules).items():
        flat, start = np.ravel(numbers), parameters._fields[name][1]
        parameters._memory[start : start + len(flat)] = flat
