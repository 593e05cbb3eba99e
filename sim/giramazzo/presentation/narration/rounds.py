"""The set-up, and what comes before a round's laps: the event, the decks, free cards, the deal."""

from collections.abc import Iterator

from giramazzo.presentation.narration import words
from giramazzo.presentation.narration.scene import Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import event_name, player_name
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.translation import _

_FREE = {"free_one": 1, "free_two": 2, "free_three": 3}


def set_up(scene: Scene) -> Iterator[Line]:
    own = scene.listener or 0
    yield Line(_("Set-up"), "heading")
    for seat, policy in enumerate(scene.policies):
        yield Line(
            _("{seat} is played by {policy}, and starts with {gold} and {points}.").format(
                seat=player_name(seat),
                policy=policy,
                gold=words.gold(scene.has(seat, "gold")),
                points=words.points(scene.has(seat, "points")),
            )
        )
    yield Line(_("Each deck has {cards}.").format(cards=words.pile(scene.deck(own))))
    yield words.stock(scene)
    if len(scene.policies) == 2:
        yield Line(_("Each player is the other's neighbour on both sides."))
    else:
        left, right = (player_name(scene.neighbour(own, side)) for side in ("left", "right"))
        sentence = _("{seat} has {left} on the left and {right} on the right.")
        yield Line(sentence.format(seat=player_name(own), left=left, right=right))
    yield Line(_("After a turn, the card taken and the rest of the hand go to the discards."))
    if scene.settings.readings.gifts == "set_aside":
        yield Line(_("A card given to a neighbour is set aside, apart from their discards."))
    else:
        yield Line(_("A card given to a neighbour goes to their discards."))
    target = getattr(scene.settings.target, PLAYER_TABLES[len(scene.policies)])
    yield Line(_("The target is {points}.").format(points=words.points(target)))


def _gold_event(scene: Scene, kind: str) -> Iterator[Line]:
    due = getattr(scene.settings.effects, kind)
    if kind == "gain_gold":
        whole = _("{seat} takes {moved}, and has {total}.")
        short = _("{seat} is due {due}, but the bank is short: takes {moved}, and has {total}.")
    else:
        whole = _("{seat} pays {moved}, and has {total}.")
        short = _("{seat} owes {due} and cannot pay in full: pays {moved}, and has {total}.")
    for seat in scene.turn_order:
        moved = abs(scene.gained(seat, "gold"))
        yield words.detail(
            (whole if moved == due else short).format(
                seat=player_name(seat),
                due=words.gold(due),
                moved=words.gold(moved),
                total=words.gold(scene.has(seat, "gold")),
            )
        )


def _passed_deck(scene: Scene, seat: int) -> bool:
    """Decks may be alike, so what a player remembers of passing one is looked at too."""
    received = scene.has(scene.neighbour(seat, "right"), "draw")
    given_since = scene.has(seat, "given_left") + scene.has(seat, "given_right")
    as_it_was = scene.had(seat, "draw") == scene.has(seat, "passed_on") == received
    return as_it_was and not any(given_since)


def _decks(scene: Scene) -> Iterator[Line]:
    seats = scene.turn_order
    piles = ("draw", "passed_on", "given_left", "given_right")
    if not all(_passed_deck(scene, seat) for seat in seats):
        yield Line(_("Everyone keeps their deck."))
    elif all(scene.had(seat, pile) == scene.has(seat, pile) for seat in seats for pile in piles):
        if scene.listener is None:
            yield Line(_("The decks are all alike, so it does not matter who holds which."))
    else:
        yield Line(_("Each deck moves one seat to the right."))
        for seat in filter(scene.shows, seats):
            yield words.detail(
                _("{seat} gets the deck of {giver}: {cards}.").format(
                    seat=player_name(seat),
                    giver=player_name(scene.neighbour(seat, "left")),
                    cards=words.pile(scene.deck(seat)),
                )
            )


def event(scene: Scene) -> Iterator[Line]:
    kind = scene.moment["event"]
    if scene.after["first"] != scene.before["first"]:
        yield Line(_("{seat} now plays first.").format(seat=player_name(scene.after["first"])))
    if kind is not None:
        if not any(scene.before["events_to_come"].values()):
            yield Line(_("The event cards have run out, and are shuffled anew."))
        yield Line(_("The event card is “{event}”.").format(event=event_name(kind)))
    if kind in ("gain_gold", "pay_gold"):
        yield from _gold_event(scene, kind)
    yield from _decks(scene)
    if kind in _FREE and not scene.after["supply"][_FREE[kind] - 1]:
        yield Line(_("The supply has no {card} to offer.").format(card=_FREE[kind]))


def free_card(scene: Scene) -> Iterator[Line]:
    seat, card = scene.moment["seat"], scene.moment["card"]
    if not scene.moment["taken"]:
        sentence = _("{seat} turns down a free {card}.")
    elif scene.has(seat, "discards") != scene.had(seat, "discards"):
        sentence = _("{seat} takes a free {card}, into the discards.")
    else:
        sentence = _("{seat} takes a free {card}, into the deck.")
    yield Line(sentence.format(seat=player_name(seat), card=card))
    yield from words.last_card(scene, seat, card)


def deal(scene: Scene) -> Iterator[Line]:
    yield Line(_("Everyone shuffles their deck and draws a hand."))
    for seat in filter(scene.shows, scene.turn_order):
        cards = words.hand(scene.has(seat, "hand"))
        yield words.detail(_("{seat} draws {hand}.").format(seat=player_name(seat), hand=cards))
