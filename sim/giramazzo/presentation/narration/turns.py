"""A turn: the move, and the new hand."""

from collections.abc import Iterator

from giramazzo.presentation.narration import words
from giramazzo.presentation.narration.scene import Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import listed, player_name, title_of
from giramazzo.settings.catalogue import ANY, Action
from giramazzo.translation import _


def _sentence(action: Action) -> str:
    at_a_cost = {
        "take_one": _("{seat} holds {hand}, pays {gold}, and takes a 1."),
        "take_two": _(
            "{seat} holds {hand}, gives a {right} to {on_right}, pays {gold}, and takes a 2."
        ),
    }
    sentences = {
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
    }
    return (sentences | at_a_cost if action.gold else sentences)[action.name]


def _as_others_see_it(action: Action) -> str:
    at_a_cost = {
        "take_one": _("{seat} pays {gold}, and takes a 1."),
        "take_two": _("{seat} gives {right} to {on_right}, pays {gold}, and takes a 2."),
    }
    sentences = {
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
    }
    return (sentences | at_a_cost if action.gold else sentences)[action.name]


def _gifts(scene: Scene, seat: int, action: Action) -> dict[str, str]:
    """The supply lies open, so what goes there is seen. A gift is seen only by whoever gets it."""
    return {
        side: _("a {card}").format(card=getattr(scene.moment["move"], side))
        if scene.shows(seat, scene.neighbour(seat, side)) or getattr(action, side) != ANY
        else _("a card")
        for side in ("right", "left")
    }


def _particulars(scene: Scene, seat: int) -> dict[str, object]:
    return {
        "seat": player_name(seat),
        "hand": words.hand(scene.had(seat, "hand")),
        "on_right": player_name(scene.neighbour(seat, "right")),
        "on_left": player_name(scene.neighbour(seat, "left")),
        "gold": words.gold(abs(scene.gained(seat, "gold"))),
        **scene.moment["move"]._asdict(),
    }


def _rulebook_move(scene: Scene, seat: int, action: Action) -> Iterator[Line]:
    particulars = _particulars(scene, seat)
    if action.name == "take_three" and len(scene.policies) == 2:
        # Both cards go to the one opponent, who so sees them too.
        sentence = _("{seat} gives {cards} to {on_left}, pays {gold}, and takes a 3.")
        if scene.shows(seat):
            sentence = _(
                "{seat} holds {hand}, gives {cards} to {on_left}, pays {gold}, and takes a 3."
            )
        cards = words.two_cards(scene.moment["move"].right, scene.moment["move"].left)
        yield Line(sentence.format(cards=cards, **particulars))
    elif scene.shows(seat):
        yield Line(_sentence(action).format(**particulars))
    else:
        yield Line(_as_others_see_it(action).format(**particulars | _gifts(scene, seat, action)))
    if scene.gained(seat, "gold") < action.gold:
        sentence = _("The price is {gold}, but the bank has no more.")
        yield words.detail(sentence.format(gold=words.gold(action.gold)))
    if action.takes:
        yield from words.last_card(scene, seat, action.takes)


def _new_move(scene: Scene, seat: int, action: Action) -> Iterator[Line]:
    particulars = _particulars(scene, seat) | _gifts(scene, seat, action)
    clauses = (
        (action.right, _("gives {right} to {on_right}")),
        (action.left, _("gives {left} to {on_left}")),
        (action.supply, _("gives a {supply} to the supply")),
        (action.takes, _("takes a {takes}")),
    )
    steps = [text.format(takes=action.takes, **particulars) for card, text in clauses if card]
    sentence = _("{seat} uses “{title}”")
    if scene.shows(seat):
        sentence = _("{seat} holds {hand}, and uses “{title}”")
    opening = sentence.format(title=title_of(scene.catalogue.actions, action.name), **particulars)
    yield Line(f"{opening}: {listed(steps)}." if steps else f"{opening}.")
    supply, reward = scene.after["supply"], 0
    if action.takes and not supply[action.takes - 1]:
        reward = scene.last_card_reward(action.takes, supply, scene.points_held_before)
        yield words.emptied(seat, action.takes, reward, scene.had(seat, "points") + reward)
    yield from words.settlement(scene, seat, action, reward)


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
    seat, action = scene.moment["seat"], scene.catalogue.action(scene.moment["move"].action)
    yield from (_new_move if action.is_new else _rulebook_move)(scene, seat, action)
    if not scene.shows(seat):
        return
    after = []
    if scene.gained(seat, "gold") and not action.is_new:
        total = words.gold(scene.has(seat, "gold"))
        after.append(_("{seat} now has {gold}.").format(seat=player_name(seat), gold=total))
    yield words.detail(" ".join([*after, *_new_hand(scene, seat)]))
