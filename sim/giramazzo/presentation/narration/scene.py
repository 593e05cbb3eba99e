"""A moment of the trace, with the table as it was before and after."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from giramazzo.kernel.trace import Moment
from giramazzo.settings import Settings
from giramazzo.settings.catalogue import Catalogue, catalogue_of

Pile = tuple[int, int, int]
State = dict[str, Any]


@dataclass(frozen=True)
class Scene:
    settings: Settings
    policies: Sequence[str]
    moments: Sequence[Moment]
    place: int
    # The seat to which the game is told. With None, every card is shown.
    listener: int | None = None

    def shows(self, *seats: int) -> bool:
        """Whether the listener may know a card that these seats know."""
        return self.listener is None or self.listener in seats

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.settings)

    def earlier(self, steps: int) -> Moment:
        return self.moments[max(self.place - steps, 0)]

    @property
    def moment(self) -> Moment:
        return self.moments[self.place]

    @property
    def before(self) -> State:
        return dict(self.earlier(1)["state"])

    @property
    def after(self) -> State:
        return dict(self.moment["state"])

    def seats_from(self, seat: int) -> list[int]:
        return [(seat + steps) % len(self.policies) for steps in range(len(self.policies))]

    @property
    def turn_order(self) -> list[int]:
        return self.seats_from(self.after["first"])

    def neighbour(self, seat: int, side: str) -> int:
        plays_next = side == self.settings.readings.turn_direction
        return self.seats_from(seat)[1 if plays_next else -1]

    def had(self, seat: int, what: str) -> Any:
        return self.before["seats"][seat][what]

    def has(self, seat: int, what: str) -> Any:
        return self.after["seats"][seat][what]

    def gained(self, seat: int, what: str) -> int:
        return int(self.has(seat, what) - self.had(seat, what))

    @property
    def points_held_before(self) -> int:
        return sum(seat["points"] for seat in self.before["seats"])

    def last_card_reward(self, card: int, supply: Sequence[int], points_held: int) -> int:
        """For the card that left this supply. The trace has it only summed with a new rule's."""
        settings = self.settings
        piles = supply[1:] if settings.readings.last_card == "both_piles" else [supply[card - 1]]
        reward = settings.play.last_card_points if card > 1 and not any(piles) else 0
        if settings.readings.point_bank == "limited":
            return min(reward, settings.tokens.points - points_held)
        return reward

    def deck(self, seat: int) -> Pile:
        piles = [self.has(seat, pile) for pile in ("draw", "hand", "discards", "set_aside")]
        ones, twos, threes = map(sum, zip(*piles, strict=True))
        return ones, twos, threes
