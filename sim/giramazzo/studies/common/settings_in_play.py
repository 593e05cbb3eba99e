"""Which of the settings a number of players meets, and so which rules are one game to them."""

import hashlib

from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules, Settings
from giramazzo.settings.keys import PLAYER_TABLES, Value
from giramazzo.settings.rules import values_in_force


def values_in_play(rules: Rules, players: int) -> dict[str, Value]:
    """Those in force, without the targets of the other numbers of players."""
    others = {f"target.{table}" for count, table in PLAYER_TABLES.items() if count != players}
    return {key: each for key, each in values_in_force(rules, players).items() if key not in others}


def in_play(scenario: Scenario) -> tuple[Settings, int]:
    """The settings without the name and the other targets, to tell which scenarios are one game."""
    target = getattr(scenario.settings.target, PLAYER_TABLES[scenario.players])
    return scenario.settings.model_copy(update={"name": "", "target": None}), target


def settings_digest(scenario: Scenario) -> bytes:
    """The same for rules that differ only in what this number of players never meets."""
    settings, players = scenario.settings.model_dump(exclude={"name"}), scenario.players
    settings["target"] = settings["target"][PLAYER_TABLES[players]]
    for head_start in ("extra_gold", "extra_points"):
        settings["setup"][head_start] = settings["setup"][head_start][:players]
    return hashlib.sha256(repr(settings).encode()).digest()[:16]
