"""The seconds that people take at the table, from which a game's minutes follow."""

import math
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Pace:
    """Assumed, unless it was measured in some real `games`."""

    turn: float = 10
    scoring: float = 45
    # The repr goes into the keys of what is kept, which an assumed pace must leave as they are.
    games: int = field(default=0, repr=False)

    def seconds(self, turns: float) -> float:
        """Of a round with so many turns."""
        return turns * self.turn + self.scoring

    def reach(self, turns: float, scorings: float) -> float:
        """The half-width of the 95% interval of the seconds that so many of each take."""
        return 0.0

    def doubt(self, turns: float) -> float:
        """A round's seconds may be greater or smaller by the factor exp(doubt)."""
        return self.reach(turns, 1) / (self.seconds(turns) or 1)

    def doubt_between(self, turns: float, other: float) -> float:
        """The same of the ratio of two rounds' seconds, in which a common error cancels."""
        a, b = (self.seconds(each) or 1 for each in (turns, other))
        return self.reach(turns / a - other / b, 1 / a - 1 / b)

    def typed(self) -> list[tuple[str, object]]:
        """As a command's options."""
        return [("seconds-per-turn", self.turn), ("seconds-per-scoring", self.scoring)]

    def measurement(self) -> dict[str, Any]:
        """What a run's JSON says of a pace that was measured."""
        return {}


@dataclass(frozen=True, kw_only=True)
class MeasuredPace(Pace):
    # The covariances turn-turn, turn-scoring and scoring-scoring, scaled to 95% half-widths.
    errors: tuple[float, float, float]
    # The log could not tell the two apart, so the scoring was held near its assumed value.
    is_held: bool = False
    # As a command would name it.
    log: str = field(default="", repr=False, compare=False)

    def reach(self, turns: float, scorings: float) -> float:
        a, both, b = self.errors
        return math.sqrt(max(a * turns**2 + 2 * both * turns * scorings + b * scorings**2, 0.0))

    def intervals(self) -> dict[str, dict[str, float]]:
        parts = {"turn": (self.turn, (1, 0)), "scoring": (self.scoring, (0, 1))}
        return {
            f"seconds_per_{name}": {
                "mean": mean,
                "low": max(mean - self.reach(*counts), 0.0),
                "high": mean + self.reach(*counts),
            }
            for name, (mean, counts) in parts.items()
        }

    def typed(self) -> list[tuple[str, object]]:
        return [("playtests", self.log)]

    def measurement(self) -> dict[str, Any]:
        return {"playtests": {"games": self.games, "held": self.is_held, **self.intervals()}}
