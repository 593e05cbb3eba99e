"""Amounts, and the sentences that several kinds of moment share."""

from collections.abc import Iterable, Iterator

from giramazzo.presentation.narration.scene import Pile, Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import extreme_name, listed, player_name
from giramazzo.settings.catalogue import Action, Event
from giramazzo.translation import _, ngettext, number


def detail(text: str) -> Line:
    return Line(text, "detail")


def gold(amount: int) -> str:
    return _("{amount} gold").format(amount=number(amount))


def points(amount: int) -> str:
    return ngettext("{amount} point", "{amount} points", amount).format(amount=number(amount))


AMOUNTS = {"gold": gold, "points": points}


def seats(numbers: Iterable[int]) -> str:
    return listed([player_name(seat) for seat in numbers])


def hand(cards: Pile) -> str:
    return "-".join("1" * cards[0] + "2" * cards[1] + "3" * cards[2])


def cards_of(value: int, count: int) -> str:
    words = ngettext("{count} card of value {value}", "{count} cards of value {value}", count)
    return words.format(count=count, value=value)


def some_cards(cards: Pile) -> str:
    return listed(
        [
            _("a {card}").format(card=value) if count == 1 else cards_of(value, count)
            for value, count in enumerate(cards, start=1)
            if count
        ]
    )


def two_cards(first: int, second: int) -> str:
    sentence = _("two {first}s") if first == second else _("a {first} and a {second}")
    return sentence.format(first=first, second=second)


def picked(seat: int, who: str, is_tied: bool) -> str:
    """Why a rule that is not for everyone means this player."""
    sentence = _("{seat} ties for {extreme}.") if is_tied else _("{seat} has {extreme}.")
    return sentence.format(seat=player_name(seat), extreme=extreme_name(who))


def cards(count: int) -> str:
    return ngettext("{size} card", "{size} cards", count).format(size=count)


def pile(cards: Pile) -> str:
    return ngettext(
        "{size} card (1s: {ones}, 2s: {twos}, 3s: {threes})",
        "{size} cards (1s: {ones}, 2s: {twos}, 3s: {threes})",
        sum(cards),
    ).format(size=sum(cards), ones=cards[0], twos=cards[1], threes=cards[2])


def stock(scene: Scene, not_yet_paid: int = 0) -> Line:
    bank = scene.after["bank"]
    return supply_and_bank(scene.after["supply"], None if bank is None else bank + not_yet_paid)


def supply_and_bank(piles: Pile, bank: int | None) -> Line:
    supply = pile(piles)
    if bank is None:
        return Line(_("The supply has {cards}.").format(cards=supply))
    sentence = _("The supply has {cards}, and the bank {gold}.")
    return Line(sentence.format(cards=supply, gold=gold(bank)))


def payment(seat: int, what: str, earns: bool, due: int, moved: int, total: int) -> Line:
    """Of gold or of points, whatever the signs."""
    if earns:
        whole = _("{seat} takes {moved}, and has {total}.")
        short = _("{seat} is due {due}, but the bank is short: takes {moved}, and has {total}.")
    else:
        whole = _("{seat} pays {moved}, and has {total}.")
        short = _("{seat} owes {due} and cannot pay in full: pays {moved}, and has {total}.")
    amount = AMOUNTS[what]
    return detail(
        (whole if moved == due else short).format(
            seat=player_name(seat),
            due=amount(abs(due)),
            moved=amount(abs(moved)),
            total=amount(total),
        )
    )


def settlement(scene: Scene, seat: int, rule: Action | Event, reward: int) -> Iterator[Line]:
    """A new rule's gold and points. `reward` is what the seat has just had for last cards."""
    for what, due, aside in (("gold", rule.gold, 0), ("points", rule.points, reward)):
        if due:
            moved = scene.gained(seat, what) - aside
            yield payment(seat, what, due > 0, due, moved, scene.has(seat, what))


def emptied(seat: int, card: int, earned: int, total: int) -> Line:
    sentence = _("That was the supply's last {card}.")
    if earned:
        sentence = _("That was the supply's last {card}: {seat} earns {earned}, and has {total}.")
    amounts = {"earned": points(earned), "total": points(total)}
    return detail(sentence.format(card=card, seat=player_name(seat), **amounts))


def last_card(scene: Scene, seat: int, card: int) -> Iterator[Line]:
    """After `seat` took a card from the supply, and nothing else changed their points."""
    if not scene.after["supply"][card - 1]:
        yield emptied(seat, card, scene.gained(seat, "points"), scene.has(seat, "points"))
