"""An auction, bid by bid."""

from collections.abc import Collection, Iterator

from giramazzo.kernel.trace import Moment
from giramazzo.presentation.narration import words
from giramazzo.presentation.narration.scene import Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import player_name
from giramazzo.translation import _


def _bidder(scene: Scene, sentence: str, seat: int, bid: int = 0, card: int = 0) -> Line:
    gold = words.gold(scene.had(seat, "gold"))
    return words.detail(sentence.format(seat=player_name(seat), gold=gold, bid=bid, card=card))


def opening(scene: Scene) -> Iterator[Line]:
    moment = scene.moment
    if scene.earlier(1)["kind"] != "opening":
        yield Line(_("An auction is held. The player with the least gold is asked first."))
    if moment["card"]:
        sentence = _("{seat}, with {gold}, opens for a {card} with a bid of {bid}.")
        yield _bidder(scene, sentence, moment["seat"], moment["bid"], moment["card"])
        return
    yield _bidder(scene, _("{seat}, with {gold}, does not open."), moment["seat"])
    if scene.moments[scene.place + 1]["kind"] != "opening":
        yield words.detail(_("Nobody opens, so nothing is sold."))


def _priced_out(scene: Scene, still_in: Collection[int]) -> Iterator[Line]:
    """Whoever cannot raise is not asked, and so shows in the trace only by being gone."""
    last: Moment = scene.earlier(1)
    for seat in scene.seats_from(last["seat"]):
        dropped_out = seat == last["seat"] and last.get("by") == 0
        if seat in last.get("still_in", [seat]) and seat not in still_in and not dropped_out:
            yield _bidder(scene, _("{seat}, with {gold}, cannot raise and is out."), seat)


def raising(scene: Scene) -> Iterator[Line]:
    moment = scene.moment
    yield from _priced_out(scene, moment["still_in"])
    if moment["by"]:
        sentence = _("{seat}, with {gold}, raises to {bid}.")
    else:
        sentence = _("{seat}, with {gold}, drops out.")
    yield _bidder(scene, sentence, moment["seat"], moment["bid"])


def _was_raised(scene: Scene) -> bool:
    steps = 1
    while scene.earlier(steps)["kind"] != "opening":
        steps += 1
    return bool(scene.earlier(steps)["bid"] != scene.moment["bid"])


def _points(scene: Scene, seat: int, card: int) -> Iterator[Line]:
    """The trace has only the sum of the last card's reward and an unraised bid's cost."""
    change, due = scene.gained(seat, "points"), scene.settings.effects.unraised_bid_points
    was_last = card > 1 and not scene.after["supply"][card - 1]
    reward = scene.settings.play.last_card_points if was_last else 0
    if _was_raised(scene) or not due or (change == reward and scene.moment["bid"]):
        yield from words.last_card(scene, seat, card)
        return
    if was_last:
        sentence = _(
            "Nobody raised, and that was the supply's last {card}. With any cost of the one and "
            "any reward for the other, {seat} goes from {before} to {total}."
        )
    elif change == -due:
        sentence = _("Nobody raised, so {seat} pays {paid}, and has {total}.")
    else:
        sentence = _("Nobody raised, so {seat} owes {due}, but has {before}, and pays {paid}.")
    yield words.detail(
        sentence.format(
            seat=player_name(seat),
            card=card,
            due=words.points(due),
            paid=words.points(-change),
            before=words.points(scene.had(seat, "points")),
            total=words.points(scene.has(seat, "points")),
        )
    )
    if not was_last and card == 1 and not scene.after["supply"][0]:
        yield words.detail(_("That was the supply's last {card}.").format(card=card))


def sale(scene: Scene) -> Iterator[Line]:
    seat, card = scene.moment["seat"], scene.moment["card"]
    yield from _priced_out(scene, [seat])
    yield words.detail(
        _("{seat} buys the {card} for {price}, into the discards, and has {total}.").format(
            seat=player_name(seat),
            card=card,
            price=words.gold(-scene.gained(seat, "gold")),
            total=words.gold(scene.has(seat, "gold")),
        )
    )
    yield from _points(scene, seat, card)
