"""A round's event: the card, where the decks go, and what it does to each player."""

from collections.abc import Iterator

from giramazzo.presentation.narration import words
from giramazzo.presentation.narration.scene import Pile, Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import player_name, title_of
from giramazzo.settings.catalogue import Event
from giramazzo.settings.rule_sentences import rule_sentence
from giramazzo.translation import _

_FREE = {"free_one": 1, "free_two": 2, "free_three": 3}


def _giver(scene: Scene, seat: int) -> int:
    """Whose deck the seat holds once the decks have moved, or not."""
    went = scene.moment["decks_went"]
    return scene.neighbour(seat, "left" if went == "right" else "right") if went else seat


def _all_alike(scene: Scene) -> bool:
    """The decks, and what everybody remembers of passing one."""
    seats = scene.turn_order
    decks = {scene.had(seat, pile) for seat in seats for pile in ("draw", "passed_on")}
    gifts = [scene.had(seat, "given_left") + scene.had(seat, "given_right") for seat in seats]
    return len(decks) == 1 and not any(map(any, gifts))


def _decks(scene: Scene) -> Iterator[Line]:
    went = scene.moment["decks_went"]
    if _all_alike(scene):
        if scene.listener is None:
            yield Line(_("The decks are all alike, so it does not matter who holds which."))
        return
    if not went:
        yield Line(_("Everyone keeps their deck."))
        return
    if went == "right":
        yield Line(_("Each deck moves one seat to the right."))
    else:
        yield Line(_("Each deck moves one seat to the left."))
    for seat in filter(scene.shows, scene.turn_order):
        giver = _giver(scene, seat)
        yield words.detail(
            _("{seat} gets the deck of {giver}: {cards}.").format(
                seat=player_name(seat),
                giver=player_name(giver),
                cards=words.pile(scene.had(giver, "draw")),
            )
        )


def _only(counts: Pile, sign: int) -> Pile:
    ones, twos, threes = (max(sign * count, 0) for count in counts)
    return ones, twos, threes


def _cards(seat: int, due: Pile, moved: Pile) -> Iterator[Line]:
    """They come from the open supply or go there, so everybody sees them."""
    returning = (
        _("{seat} returns {moved} to the supply."),
        _("{seat} is to return {due}, but can spare only {moved}."),
        _("{seat} is to return {due}, but can spare no such card."),
    )
    taking = (
        _("{seat} takes {moved} from the supply."),
        _("{seat} is to take {due}, but the supply has only {moved}."),
        _("{seat} is to take {due}, but the supply has no such card."),
    )
    for sign, (whole, short, none) in ((-1, returning), (1, taking)):
        asked, done = _only(due, sign), _only(moved, sign)
        if any(asked):
            sentence = whole if done == asked else short if any(done) else none
            cards = {"due": words.some_cards(asked), "moved": words.some_cards(done)}
            yield words.detail(sentence.format(seat=player_name(seat), **cards))


def _amounts(scene: Scene, event: Event) -> Iterator[Line]:
    """Each player's part, in turn. The trace has only their sum, so the table is followed here."""
    supply, points_out = list(scene.before["supply"]), scene.points_held_before
    affected = scene.moment["affected"]
    if event.who == "everyone":
        yield Line(_("The event applies to everyone."))
    for seat in (seat for seat in scene.turn_order if seat in affected):
        if event.who != "everyone":
            yield Line(words.picked(seat, event.who, len(affected) > 1))
        decks = zip(scene.has(seat, "draw"), scene.had(_giver(scene, seat), "draw"), strict=True)
        ones, twos, threes = moved = [now - then for now, then in decks]
        yield from _cards(seat, event.takes, (ones, twos, threes))
        supply = [left + max(-count, 0) for left, count in zip(supply, moved, strict=True)]
        earned, had = 0, scene.had(seat, "points")
        for card in (card for card in (1, 2, 3) if moved[card - 1] > 0):
            supply[card - 1] -= moved[card - 1]
            if not supply[card - 1]:
                reward = scene.last_card_reward(card, supply, points_out + earned)
                earned += reward
                yield words.emptied(seat, card, reward, had + earned)
        yield from words.settlement(scene, seat, event, earned)
        points_out += scene.gained(seat, "points")


def event(scene: Scene) -> Iterator[Line]:
    kind, events = scene.moment["event"], scene.catalogue.events
    if scene.after["first"] != scene.before["first"]:
        yield Line(_("{seat} now plays first.").format(seat=player_name(scene.after["first"])))
    if kind is None:
        yield from _decks(scene)
        return
    turned = scene.catalogue.event(kind)
    if not any(scene.before["events_to_come"].values()):
        yield Line(_("The event cards have run out, and are shuffled anew."))
    yield Line(_("The event card is “{event}”.").format(event=title_of(events, turned.name)))
    if turned.is_new:
        yield words.detail(rule_sentence(turned))
    for seat in scene.turn_order if kind in ("gain_gold", "pay_gold") else ():
        gold = scene.gained(seat, "gold"), scene.has(seat, "gold")
        yield words.payment(seat, "gold", kind == "gain_gold", turned.gold, *gold)
    yield from _decks(scene)
    if turned.is_new and scene.moment["affected"]:
        yield from _amounts(scene, turned)
    if kind in _FREE and not scene.after["supply"][_FREE[kind] - 1]:
        yield Line(_("The supply has no {card} to offer.").format(card=_FREE[kind]))
