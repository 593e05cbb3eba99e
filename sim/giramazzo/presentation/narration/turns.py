"""A turn: the move, and the new hand."""

from collections.abc import Iterator

from giramazzo.presentation.narration import words
from giramazzo.presentation.narration.scene import Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import player_name
from giramazzo.translation import _

_TAKEN = {"take_one": 1, "take_two": 2, "take_three": 3}


def _sentence(action: str) -> str:
    return {
        "take_one": _("{seat} holds {hand}, and takes a 1."),
        "take_two": _("{seat} holds {hand}, gives a {right} to {on_right}, and takes a 2."),
        "take_three": _(
            "{seat} holds {hand}, gives a {right} to {on_right} and a {left} to {on_left}, "
            "pays {gold}, and takes a 3."
        ),
        "sell_pair": _(
            "{seat} holds {hand}, gives a {left} to {on_left} and a {supply} to the supply, "
            "and earns {gold}."
        ),
        "sell_hand": _("{seat} holds {hand}, returns it all to the supply, and earns {gold}."),
        "pass": _("{seat} holds {hand}, can take no action, and passes."),
    }[action]


def _as_others_see_it(scene: Scene, seat: int) -> str:
    """The supply lies open, so what goes there is seen. A gift is seen only by whoever gets it."""
    move = scene.moment["move"]
    sentence = {
        "take_one": _("{seat} takes a 1."),
        "take_two": _("{seat} gives {right} to {on_right}, and takes a 2."),
        "take_three": _(
            "{seat} gives {right} to {on_right} and {left} to {on_left}, pays {gold}, "
            "and takes a 3."
        ),
        "sell_pair": _(
            "{seat} gives {left} to {on_left} and a {supply} to the supply, and earns {gold}."
        ),
        "sell_hand": _("{seat} returns {hand} to the supply, and earns {gold}."),
        "pass": _("{seat} can take no action, and passes."),
    }[move.action]
    gifts = {
        side: _("a {card}").format(card=getattr(move, side))
        if scene.shows(scene.neighbour(seat, side))
        else _("a card")
        for side in ("right", "left")
    }
    return sentence.format(**_particulars(scene, seat) | gifts)


def _particulars(scene: Scene, seat: int) -> dict[str, object]:
    return {
        "seat": player_name(seat),
        "hand": words.hand(scene.had(seat, "hand")),
        "on_right": player_name(scene.neighbour(seat, "right")),
        "on_left": player_name(scene.neighbour(seat, "left")),
        "gold": words.gold(abs(scene.gained(seat, "gold"))),
        **scene.moment["move"]._asdict(),
    }


def _new_hand(scene: Scene, seat: int) -> Iterator[str]:
    left, hand = scene.had(seat, "draw"), scene.has(seat, "hand")
    if not any(left):
        yield _("The draw pile is empty, so the discards are shuffled into a new one.")
    elif sum(left) < sum(hand):
        yield _("The draw pile has only {cards} left; then the discards are shuffled.").format(
            cards=words.hand(left)
        )
    if any(scene.had(seat, "set_aside")) and not any(scene.has(seat, "set_aside")):
        yield _("They are too few, so the cards set aside are shuffled next.")
    yield _("The new hand is {hand}.").format(hand=words.hand(hand))


def turn(scene: Scene) -> Iterator[Line]:
    seat, move = scene.moment["seat"], scene.moment["move"]
    gold = scene.gained(seat, "gold")
    if scene.shows(seat):
        yield Line(_sentence(move.action).format(**_particulars(scene, seat)))
    else:
        yield Line(_as_others_see_it(scene, seat))
    prices = scene.settings.actions
    price = {"sell_pair": prices.sell_pair_gold, "sell_hand": prices.sell_hand_gold}
    if move.action in price and gold < price[move.action]:
        sentence = _("The price is {gold}, but the bank has no more.")
        yield words.detail(sentence.format(gold=words.gold(price[move.action])))
    if move.action in _TAKEN:
        yield from words.last_card(scene, seat, _TAKEN[move.action])
    if not scene.shows(seat):
        return
    after = []
    if gold:
        total = words.gold(scene.has(seat, "gold"))
        after.append(_("{seat} now has {gold}.").format(seat=player_name(seat), gold=total))
    yield words.detail(" ".join([*after, *_new_hand(scene, seat)]))
