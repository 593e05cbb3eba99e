"""The game of one number of players, with only what is switched on."""

from dataclasses import dataclass, replace
from functools import cached_property

from giramazzo.presentation.text.names import title_of
from giramazzo.settings import Rules, Settings, in_force
from giramazzo.settings.catalogue import Action, Catalogue, Event, Group, catalogue_of
from giramazzo.settings.keys import PLAYER_TABLES


@dataclass(frozen=True)
class Game:
    rules: Rules
    players: int

    @cached_property
    def settings(self) -> Settings:
        return in_force(self.rules, self.players)

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.settings)

    @property
    def target(self) -> int:
        return int(getattr(self.settings.target, PLAYER_TABLES[self.players]))

    @property
    def last_round(self) -> int:
        """0 if there is none that the game can reach."""
        play = self.settings.play
        return play.last_round if play.last_round <= play.max_rounds else 0

    @property
    def pass_every(self) -> int:
        """0 if the decks never move, as when the game is over before they are due."""
        every = self.settings.play.pass_every
        return 0 if 0 < self.last_round <= every else every

    @property
    def actions(self) -> list[Action]:
        return [each for each in self.catalogue.actions if each.is_on and each.name != "pass"]

    @property
    def events(self) -> list[Event]:
        """Where the decks never move, no event has anything to say about them."""
        events = [each for each in self.catalogue.events if each.cards]
        if self.pass_every:
            return events
        return [replace(each, decks="as_usual") for each in events]

    def groups(self, when: str = "every_round") -> list[Group]:
        """In the order in which they are scored."""
        return [x for x in self.catalogue.scored if x.when == when and any(x.gold + x.points)]

    @property
    def has_auctions(self) -> bool:
        return self.settings.events.auction > 0

    @property
    def rotates(self) -> bool:
        return self.settings.readings.first_player == "rotating"

    @property
    def skips_payments(self) -> bool:
        return self.settings.readings.short_payment == "nothing"

    @property
    def has_gifts(self) -> bool:
        return any(each.right or each.left for each in self.actions)

    @property
    def sets_gifts_aside(self) -> bool:
        return self.has_gifts and self.settings.readings.gifts == "set_aside"

    def title(self, entry: Action | Event | Group) -> str:
        of = self.catalogue
        every = of.events if isinstance(entry, Event) else of.groups
        return title_of(of.actions if isinstance(entry, Action) else every, entry.name)
