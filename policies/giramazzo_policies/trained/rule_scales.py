"""The rules in force as `trained` reads them: ladders as look-up tables, and feature scales.

Features are measured in these units, so that no weight holds a number of the rulebook.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any

from giramazzo.policy import due_from, measure_of

# The `at` of the tier above the highest.
NEVER = 2**30
# The rows of a ladder, which has a column for each number of tiers reached: what is due there, the
# next tier and what it adds, and the tier that is held and what it added.
DUE, CEILING, GAIN, FLOOR, LOSS = range(5)


def _ladder(ladder: Any, column: str, cumulative: int) -> list[list[int]]:
    amounts, unused = list(getattr(ladder, column))[: ladder.tiers], len(ladder.at) - ladder.tiers
    below = [0] * len(amounts) if cumulative else [0, *amounts]
    steps = [now - before for now, before in zip(amounts, below, strict=False)] + [0] * unused
    at = list(ladder.at)[: ladder.tiers] + [NEVER] * unused
    return [[0, *accumulate(steps)], [*at, NEVER], [*steps, 0], [0, *at], [0, *steps]]


def _many(ladder: Any, in_the_box: int) -> int:
    return max(2, min(ladder.at[ladder.tiers - 1] if ladder.tiers else in_the_box, in_the_box))


def _paid(ladder: list[list[int]], held: int) -> int:
    return ladder[DUE][sum(at <= held for at in ladder[CEILING])]


def _from_new_groups(rules: Any, twos: int, threes: int) -> int:
    """The points that they pay a good deck in a round."""
    held = rules.play.min_deck, twos // 2, threes // 2, rules.setup.gold, rules.target // 2
    groups = [x for x in list(rules.new_groups)[: rules.new_group_count] if not x.at_game_end]
    dues = (due_from(group, measure_of(group.counts, *held))[1] for group in groups)
    return sum(min(max(due, 0), rules.target) for due in dues)


@lru_cache(maxsize=8)
def _scales(rules: Any) -> dict[str, Any]:
    scoring, actions, cards, readings = rules.scoring, rules.actions, rules.cards, rules.readings
    rewards, taxes = readings.reward_tiers_cumulative, readings.penalty_tiers_cumulative
    twos, threes = (_ladder(each, "points", rewards) for each in (scoring.twos, scoring.threes))
    many_twos, many_threes = _many(scoring.twos, cards.twos), _many(scoring.threes, cards.threes)
    by_twos, by_threes = _paid(twos, many_twos), _paid(threes, many_threes)
    best_hand = max(by_twos + by_threes + _from_new_groups(rules, many_twos, many_threes), 1)
    coin = max(actions.three_cost + actions.sell_pair_gold, 2) / 5
    share = max((cards.ones + cards.twos + cards.threes) // rules.players, 1)
    return {
        "twos": twos,
        "threes": threes,
        "gold_tax": _ladder(scoring.gold, "pay_points", taxes),
        "deck_tax": _ladder(scoring.deck, "pay_points", taxes),
        "deck_gold_tax": _ladder(scoring.deck, "pay_gold", taxes),
        "points_gold_tax": _ladder(scoring.points, "pay_gold", taxes),
        # The limits at which features are clipped.
        "swing": max(best_hand // 2, 1),
        "purse": round(14 * coin),
        "coin": max(round(coin), 1),
        "many_twos": many_twos + 2,
        "many_threes": many_threes + 2,
        "many_cards": share,
        # Factors that normalise a usual amount to about 1.
        "per_point": 6 / best_hand,
        "per_swing": 2 / best_hand,
        "per_target": 2 / max(rules.target, 1),
        "per_coin": 0.25 / coin,
        "per_two": 3 / many_twos,
        "per_three": 3 / many_threes,
        "per_card": 1 / max(rules.play.min_deck, 6),
        "per_boxed_two": 2 / max(cards.twos, 1),
        "per_boxed_three": 2 / max(cards.threes, 1),
        # Features that describe the rules themselves.
        "twos_worth": 4 * by_twos / best_hand - 2,
        "three_cost": actions.three_cost / coin - 2,
        "hand_price": min(actions.sell_hand_gold / coin / 5, 3.0) - 1,
        "length": min(rules.target / best_hand, 6.0) - 3,
        "no_pass": rules.events.no_pass / max(rules.event_cards, 1),
    }


def prepare(rules: Any, _: Mapping[str, Any]) -> dict[str, Any]:
    return _scales(rules)
