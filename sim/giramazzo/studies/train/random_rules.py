"""Domain randomisation: rules near those in force, as a designer might try them, to train on."""

from typing import Any

import numpy as np

from giramazzo.errors import InputError
from giramazzo.settings import Rules, in_force
from giramazzo.settings.keys import PLAYER_TABLES

# Each of these amounts may become from half to twice what it is.
_AMOUNTS = (
    *("actions.three_cost", "actions.sell_pair_gold", "actions.sell_hand_gold", "setup.gold"),
    *("effects.gain_gold", "effects.pay_gold", "play.last_card_points"),
    *("events.free_two", "events.free_three", "events.no_pass", "events.auction"),
)
# And these from two thirds to one and a half times.
_SIZES = ("cards.ones", "cards.twos", "cards.threes", "play.laps")
# Those that change what a move is worth in a way that a player can see coming.
_READINGS = {
    "turn_direction": ("left", "right"),
    "reward_tiers": ("highest", "cumulative"),
    "penalty_tiers": ("highest", "cumulative"),
    "opening_bid": ("any_amount", "all_gold"),
}
# For each setting, that it is changed.
_CHANCE = 0.3


def _scaled(amount: int, most: float, rng: np.random.Generator) -> int:
    return int(amount * most ** rng.uniform(-1, 1) + rng.random())


def _for_players(key: str, players: int) -> str:
    return key if key.startswith("target.") else f"{PLAYER_TABLES[players]}.{key}"


def _changes(rules: Rules, players: int, rng: np.random.Generator) -> dict[str, Any]:
    def now(key: str) -> Any:
        return rules[_for_players(key, players)]

    def happens(chance: float = _CHANCE) -> bool:
        return bool(rng.random() < chance)

    changes: dict[str, Any] = {key: _scaled(now(key), 2, rng) for key in _AMOUNTS if happens()}
    for key in (*_SIZES, f"target.{PLAYER_TABLES[players]}"):
        if happens():
            changes[key] = _scaled(now(key), 1.5, rng)
    for group in ("twos", "threes", "deck", "gold", "points"):
        if happens():
            stretch, at = 1.5 ** rng.uniform(-1, 1), now(f"scoring.{group}.at")
            moved = sorted(round(each * stretch + rng.uniform(-1, 1)) for each in at)
            rising = np.maximum.accumulate(np.maximum(moved, 1) - np.arange(len(at)))
            changes[f"scoring.{group}.at"] = (rising + np.arange(len(at))).astype(int).tolist()
    for group in ("twos", "threes"):
        if happens(2 * _CHANCE):
            factor, points = 2 ** rng.uniform(-1, 1), now(f"scoring.{group}.points")
            changes[f"scoring.{group}.points"] = [round(each * factor) for each in points]
    if happens(_CHANCE / 4):
        changes["play.pass_every"] = int(rng.choice([0, 1, 2]))
    for name, ways in _READINGS.items():
        if happens():
            changes[f"readings.{name}"] = str(rng.choice(ways))
    return changes


def varied(rules: Rules, players: int, rng: np.random.Generator) -> Rules:
    """Some amounts, tiers and readings are changed by luck. If that breaks a limit, none is."""
    drawn = _changes(rules, players, rng)
    changes = {_for_players(key, players): value for key, value in drawn.items()}
    try:
        changed = rules.replace(changes)
        in_force(changed, players)
    except InputError:
        return rules
    return changed
