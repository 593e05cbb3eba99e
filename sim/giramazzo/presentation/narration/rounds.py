"""The set-up, and what comes between a round's event and its laps: free cards, and the deal."""

from collections.abc import Iterator

from giramazzo.presentation.narration import words
from giramazzo.presentation.narration.scene import Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import player_name
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.translation import _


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
    if last_round := scene.settings.play.last_round:
        yield Line(_("The game ends after round {round} at the latest.").format(round=last_round))
    if scene.settings.play.scoring_order == "rewards_first":
        yield Line(_("At a scoring, the rewards come before the taxes."))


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
