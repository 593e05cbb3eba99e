"""Amounts, and the sentences that several kinds of moment share."""

from collections.abc import Iterable, Iterator

from giramazzo.presentation.narration.scene import Pile, Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import listed, player_name
from giramazzo.translation import _, ngettext, number


def detail(text: str) -> Line:
    return Line(text, "detail")


def gold(amount: int) -> str:
    return _("{amount} gold").format(amount=number(amount))


def points(amount: int) -> str:
    return ngettext("{amount} point", "{amount} points", amount).format(amount=number(amount))


def seats(numbers: Iterable[int]) -> str:
    return listed([player_name(seat) for seat in numbers])


def hand(cards: Pile) -> str:
    return "-".join("1" * cards[0] + "2" * cards[1] + "3" * cards[2])


def cards(count: int) -> str:
    return ngettext("{size} card", "{size} cards", count).format(size=count)


def pile(cards: Pile) -> str:
    return ngettext(
        "{size} card (1s: {ones}, 2s: {twos}, 3s: {threes})",
        "{size} cards (1s: {ones}, 2s: {twos}, 3s: {threes})",
        sum(cards),
    ).format(size=sum(cards), ones=cards[0], twos=cards[1], threes=cards[2])


def stock(scene: Scene) -> Line:
    return supply_and_bank(scene.after["supply"], scene.after["bank"])


def supply_and_bank(piles: Pile, bank: int | None) -> Line:
    supply = pile(piles)
    if bank is None:
        return Line(_("The supply has {cards}.").format(cards=supply))
    sentence = _("The supply has {cards}, and the bank {gold}.")
    return Line(sentence.format(cards=supply, gold=gold(bank)))


def last_card(scene: Scene, seat: int, card: int) -> Iterator[Line]:
    """After `seat` took a card from the supply."""
    if scene.after["supply"][card - 1]:
        return
    sentence = _("That was the supply's last {card}.")
    if earned := scene.gained(seat, "points"):
        sentence = _("That was the supply's last {card}: {seat} earns {earned}, and has {total}.")
    total = points(scene.has(seat, "points"))
    yield detail(
        sentence.format(card=card, seat=player_name(seat), earned=points(earned), total=total)
    )
