"""The weights that training moves, and the tables that they make under the rules in force.

Weights hold no number of the rulebook: they multiply what the rules pay and charge, in units that
are read from the rules too.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Tables have a row for 0, 1, 2, and 3 or more turns left in the round, and stop at this many cards.
LAPS_LEFT, CARDS = 4, 302
SITUATION, HIDDEN, TERMS, OFFER = 27, 8, 12, 14
# A table weighs a ladder at these distances from the count that a deck has.
AHEAD = (-1, 0, 1, 2, 3)


def _terms() -> Array:
    terms = np.zeros((TERMS, SITUATION + HIDDEN))
    # The last feature is always 1. Take good cards, give poor ones, and trust the tables.
    terms[:, SITUATION - 1] = [0.5, 1, 0, 0, 1, 1, -0.5, -1, -0.3, -0.5, -0.5, -1]
    return terms


def _offers(one: float, two: float, three: float) -> Array:
    offers = np.zeros((3, OFFER))
    offers[:, 0], offers[:, 2], offers[:, -1] = 1, 1, (one, two, three)
    return offers


_NEAR = [[0, 1, 0, 0, 0], [0, 0.5, 0.4, 0.1, 0], [0, 0.3, 0.3, 0.3, 0.1], [0, 0.2, 0.3, 0.3, 0.2]]
HAND_SET: dict[str, Any] = {
    "twos": _NEAR,
    "threes": _NEAR,
    # The deck's tax at each distance, then a deck with no card to spare, and with one.
    "size": [[0, -0.7, -0.3, 0, 0, -0.3, 0]] * LAPS_LEFT,
    # Gold for one 3, for two, in the purse, its tax; then the same after the scoring, and all.
    "gold": [[0, 0, 0, -1, 0.3, 0.3, 0]] + [[0.5, 0.3, 0.3, -0.5, 0, 0, 0]] * (LAPS_LEFT - 2),
    # To the right and to the left: what a card adds to a neighbour's rewards and tax.
    "gift_twos": [[[0, -0.1, -0.1, 0, 0]] * (LAPS_LEFT - 1)] * 2,
    "gift_threes": [[[0, -0.1, -0.1, 0, 0]] * (LAPS_LEFT - 1)] * 2,
    "gift_size": [[[0, 0.1, 0.1, 0, 0]] * (LAPS_LEFT - 1)] * 2,
    "hands_win": [-4, -4],
    # The last card's point; ending the game ahead; ending it behind.
    "emptying": [1, 3, -6],
    "each": [-0.5, -1],
    # Unlike each other from the start, or they would all learn the same.
    "hidden": (np.arange(HIDDEN * SITUATION).reshape(HIDDEN, -1) ** 2 * 37 % 101 - 50) / 125,
    "terms": _terms(),
    "free": _offers(-0.5, 0.5, 1),
    "opening": _offers(-1, 0.5, 1),
    "bidding": _offers(-1, 0.5, 1),
    "haste": [-1, -1],
}


class Units(NamedTuple):
    """What counts as a lot under these rules."""

    point: float
    coin: float
    swing: int
    purse: int
    twos: int
    threes: int
    cards: int


def _steps(ladder: Any, column: str, cumulative: int) -> Array:
    """What each tier adds to the one below."""
    amounts = np.array(list(getattr(ladder, column)))
    if not cumulative:
        amounts[1 : ladder.tiers] = np.diff(amounts[: ladder.tiers])
    return amounts


def _by_count(ladder: Any, steps: Array) -> Array:
    """What the ladder pays for each count of cards (columns), moved by each of `AHEAD` (rows)."""
    counts = np.arange(CARDS + 1) + np.array(AHEAD)[:, None]
    paid: Array = ((counts[..., None] >= np.array(list(ladder.at))) * steps).sum(axis=-1)
    return paid


def _table(weights: Array, rows: Array) -> Array:
    # Term by term: a matrix product would round differently on different processors.
    return np.asarray(sum(weights[..., k, None] * row for k, row in enumerate(rows)))


def _top(ladder: Any, otherwise: int) -> int:
    return max(2, min(ladder.at[ladder.tiers - 1] if ladder.tiers else otherwise, otherwise))


def _units(rules: Any, rewards: tuple[Array, Array]) -> Units:
    scoring, actions, cards = rules.scoring, rules.actions, rules.cards
    twos, threes = _top(scoring.twos, cards.twos), _top(scoring.threes, cards.threes)
    best_hand = sum(paid[1, min(n, CARDS)] for paid, n in zip(rewards, (twos, threes), strict=True))
    point = max(best_hand, 1) / 16
    coin = max(actions.three_cost + actions.sell_pair_gold, 2) / 5
    size = _top(scoring.deck, cards.ones + cards.twos + cards.threes)
    return Units(point, coin, max(round(8 * point), 1), round(8 * coin), twos, threes, size)


def situation_scales(rules: Any, unit: Units) -> list[tuple[float, float]]:
    """The middle and the half-range of each of `turns.situation`'s features."""
    flag, lead = (0.3, 1.0), (0.0, unit.swing)
    six, gold, points = (4.0, 3.0), (unit.purse / 4, unit.purse / 2), max(rules.target, 1) / 2
    twos, threes, size = ((n / 2, n / 3) for n in (unit.twos, unit.threes, unit.cards))
    return [
        *(flag, flag, flag, flag, (0, 1), six),
        *((2 * unit.swing, unit.swing), (0, 1), (points, points), lead, lead),
        *((6, 3), (6, 3), gold, twos, threes, size, twos, threes, size, threes),
        *(lead, lead, gold, flag, (7.5, 8), (0, 1)),
    ]


def offer_scales(rules: Any, unit: Units) -> list[tuple[float, float]]:
    """The same for `bidding._worth`."""
    plain, gold, points = (0.0, 1.0), (unit.purse / 4, unit.purse / 2), max(rules.target, 1) / 2
    return [
        *(plain, plain, plain, plain, plain, gold, (0, unit.purse / 2), plain, (points, points)),
        *((3 * unit.swing, 2 * unit.swing), (0, unit.swing), (4, 3)),
        *((unit.cards / 2, unit.cards / 3), plain),
    ]


def _unscaled(weights: Array, scales: list[tuple[float, float]]) -> Array:
    """Weights for the features as they come. The last of those, always 1, takes up the middles."""
    middles, ranges = np.array(scales).T
    found = weights.copy()
    found[:, : len(scales)] /= ranges
    found[:, len(scales) - 1] -= np.cumsum(found[:, : len(scales)] * middles, axis=1)[:, -1]
    return found


class Reading(NamedTuple):
    """All that the tables need of the rules."""

    fixed: dict[str, Any]
    unit: Units
    twos: Array
    threes: Array
    size: Array
    situation: list[tuple[float, float]]
    offer: list[tuple[float, float]]


# Training prepares thousands of candidates under the same rules.
@lru_cache(maxsize=8)
def read(rules: Any) -> Reading:
    scoring = rules.scoring
    rewards, taxes = rules.readings.reward_tiers_cumulative, rules.readings.penalty_tiers_cumulative
    fixed: dict[str, Any] = {
        "twos_steps": _steps(scoring.twos, "points", rewards),
        "threes_steps": _steps(scoring.threes, "points", rewards),
        "gold_steps": _steps(scoring.gold, "pay_points", taxes),
        "deck_steps": _steps(scoring.deck, "pay_points", taxes),
        "deck_gold_steps": _steps(scoring.deck, "pay_gold", taxes),
        "points_gold_steps": _steps(scoring.points, "pay_gold", taxes),
    }
    twos = _by_count(scoring.twos, fixed["twos_steps"])
    threes = _by_count(scoring.threes, fixed["threes_steps"])
    unit = _units(rules, (twos, threes))
    spare = np.arange(CARDS + 1) - rules.play.min_deck
    tax = _by_count(scoring.deck, fixed["deck_steps"]) / unit.point
    fixed |= {"swing": unit.swing, "purse": unit.purse, "coin": max(round(unit.coin), 1)}
    fixed |= {"many_twos": unit.twos, "many_threes": unit.threes, "many_cards": unit.cards}
    fixed |= {"nothing": 0.0, "worst": -1e9, "blunder": 0.0}
    size = np.vstack([tax, spare < 1, spare < 2])
    scales = situation_scales(rules, unit), offer_scales(rules, unit)
    return Reading(fixed, unit, twos / unit.point, threes / unit.point, size, *scales)


def prepare(rules: Any, weights: Mapping[str, Array]) -> dict[str, Any]:
    of = read(rules)
    coin, point = of.unit.coin, of.unit.point
    gold_units = [1, 1, 0.5 / coin, 1 / point, 1, 0.5 / coin, 0.1 / coin]
    return of.fixed | {
        "twos": _table(weights["twos"], of.twos),
        "threes": _table(weights["threes"], of.threes),
        "size": _table(weights["size"], of.size),
        "gold": weights["gold"] * gold_units,
        "gift_twos": _table(weights["gift_twos"], np.diff(of.twos)),
        "gift_threes": _table(weights["gift_threes"], np.diff(of.threes)),
        "gift_size": _table(weights["gift_size"], np.diff(of.size[: len(AHEAD)])),
        "hands_win": weights["hands_win"],
        "emptying": weights["emptying"] * [rules.play.last_card_points / point, 1, 1],
        "each": weights["each"],
        "hidden": _unscaled(weights["hidden"], of.situation),
        "terms": _unscaled(weights["terms"] * _GENTLY, of.situation),
        "free": _unscaled(weights["free"], of.offer),
        "opening": _unscaled(weights["opening"], of.offer) * 2 * coin,
        "bidding": _unscaled(weights["bidding"], of.offer) * 2 * coin,
        "haste": weights["haste"] * 2 * coin,
    }


def prepare_with_care(rules: Any, weights: Mapping[str, Array]) -> dict[str, Any]:
    """Handing a neighbour the win, and ending the game while behind, come up too seldom for
    training to hold their weights down. So they get a penalty that it cannot move."""
    return prepare(rules, weights) | {"blunder": -20.0}


# Training shakes all weights alike. A term sums many of them, so each counts for less.
_GENTLY = np.full((TERMS, SITUATION + HIDDEN), 0.5)
_GENTLY[4:6] /= 3
_GENTLY[:, SITUATION - 1] = 1
