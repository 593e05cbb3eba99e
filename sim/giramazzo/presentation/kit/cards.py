"""The event cards to cut out."""

from collections.abc import Sequence
from typing import NamedTuple

from giramazzo.presentation.kit.events import effect_of
from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Form, Item, either_count, merged
from giramazzo.settings.catalogue import FREE_CARDS, Event
from giramazzo.translation import _, number

# Three rows of three fit on both A4 and Letter.
_ON_A_SHEET = 9
# The most letters that a card holds at each size of type, from the largest.
_ROOM = (150, 300, 560, 1300)


class Card(NamedTuple):
    # A large sign, by which it is known across the table.
    sign: str
    # What the sign counts, which sets its shape: "card", "gold" or nothing.
    unit: str
    forms: list[Form]
    # For which numbers of players it is shuffled in; empty if for all.
    only: str

    @property
    def crowding(self) -> int:
        """From 0 to 4. A title's letters are larger, and may be the widest that there are."""
        titles = sum(map(len, {form.item.term for form in self.forms}))
        letters = 3 * titles + sum(len(label) + len(item.text) for label, item in self.forms)
        return sum(letters > room for room in _ROOM)


def _sign(forms: Sequence[Event]) -> tuple[str, str]:
    """With its unit. `forms` has the event for each number of players."""
    name = forms[0].name
    if forms[0].is_new:
        return "★", ""
    if name in FREE_CARDS:
        return str(FREE_CARDS[name]), "card"
    if amounts := {each.gold for each in forms if each.gold}:
        is_one_amount = len({each.gold for each in forms}) == 1
        amount = number(abs(max(amounts))) if is_one_amount else ""
        return ("+" if max(amounts) > 0 else "−") + amount, "gold"
    if any(each.decks == "stay" for each in forms):
        return "=", ""
    return "!" if name == "auction" else "·", ""


def _faces(game: Game) -> dict[str, Item]:
    return {each.name: Item(effect_of(game, each), game.title(each)) for each in game.events}


def card_sheets(games: Sequence[Game]) -> list[list[Card]]:
    """Of each event, as many as any number of players needs."""
    cards = []
    for name in merged(games, _faces):
        own = {game: each for game in games for each in game.events if each.name == name}
        forms, (sign, unit) = merged(list(own), _faces)[name], _sign(list(own.values()))
        for copy in range(max(each.cards for each in own.values())):
            counts = [game.players for game, each in own.items() if each.cards > copy]
            only = _("Use only with {players}").format(players=either_count(counts))
            cards.append(Card(sign, unit, forms, only * (len(counts) < len(games))))
    return [cards[at : at + _ON_A_SHEET] for at in range(0, len(cards), _ON_A_SHEET)]
