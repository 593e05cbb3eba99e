"""The seconds that people take at the table, from which a game's minutes follow."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Pace:
    """Assumed, unless it was measured in some real `games`."""

    turn: float = 10
    scoring: float = 45
    # The repr goes into the keys of what is kept, which an assumed pace must leave as they are.
    games: int = field(default=0, repr=False)
