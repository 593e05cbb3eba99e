"""The seconds that people take at the table, from which a game's minutes follow."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pace:
    """An assumption, not a measurement."""

    turn: float = 10
    scoring: float = 45
