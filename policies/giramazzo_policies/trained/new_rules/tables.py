"""The new actions and events in force, as look-up tables."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from giramazzo_policies.trained import rule_scales

ACTIONS, MOST_MOVES = 4, 9
# Gold and points are added up in these parts of a point.
PARTS = 8
# The options of the network that chooses a new action's cards: nine for each pair of places.
RIGHT_AND_LEFT, LEFT_AND_SUPPLY, RIGHT_AND_SUPPLY, GIFT_OPTIONS = range(0, 28, 9)
# Of a point, for a coin: a sale's three buy about one.
_A_COIN = 0.3


def _option(right: int, left: int, supply: int) -> int:
    """A place that gets no card counts as getting a 1."""
    if right and supply:
        start, first, second = RIGHT_AND_SUPPLY, right, supply
    elif right:
        start, first, second = RIGHT_AND_LEFT, right, left
    else:
        start, first, second = LEFT_AND_SUPPLY, left, supply
    return 1 << start + 3 * max(first - 1, 0) + max(second - 1, 0)


@lru_cache(maxsize=8)
def _tables(rules: Any) -> dict[str, Any]:
    scales = rule_scales.prepare(rules, {})
    moves, counts = np.zeros((ACTIONS, MOST_MOVES, 4), int), np.zeros(ACTIONS, int)
    for number, action in enumerate(list(rules.new_actions)[: rules.new_action_count]):
        gifts = action.right, action.left, action.supply
        found = list(product(*((1, 2, 3) if gift < 0 else (gift,) for gift in gifts)))
        counts[number] = len(found)
        moves[number, : len(found)] = [(*cards, _option(*cards)) for cards in found]
    return scales | {
        # By action and move: the cards for the right, the left and the supply, and its option.
        "moves": moves,
        "move_counts": counts,
        "chooses_gifts": int(counts.max() > 1),
        "parts_a_gold": max(round(PARTS * _A_COIN / scales["coin"]), 1),
        "per_part": scales["per_point"] / PARTS,
    }


def prepare(rules: Any, _: Mapping[str, Any]) -> dict[str, Any]:
    return _tables(rules)
