"""An action, an event or a scoring group, said in a plain sentence, without its title."""

from collections.abc import Iterator, Sequence

from giramazzo.settings.catalogue import ANY, FREE_CARDS, Action, Event, Group
from giramazzo.settings.error_wording import listed
from giramazzo.translation import _, ngettext, number, pgettext


def rule_sentence(entry: Action | Event | Group) -> str:
    """In the language in force, for the rulebook's own entries too."""
    if isinstance(entry, Action):
        return _action(entry)
    return _event(entry) if isinstance(entry, Event) else _group(entry)


def _joined(clauses: Sequence[str]) -> str:
    """With a comma before the last, where an "and" inside a clause would mislead."""
    conjunction = listed(["", ""])
    if len(clauses) > 1 and any(conjunction in clause for clause in clauses):
        return _("{first}, and {last}").format(first=", ".join(clauses[:-1]), last=clauses[-1])
    return listed(clauses)


def tokens_text(gold: int, points: int) -> str:
    """Those that are positive."""
    in_gold = _("{amount} gold").format(amount=number(gold))
    in_points = ngettext("{amount} point", "{amount} points", points).format(amount=number(points))
    return listed([in_gold] * (gold > 0) + [in_points] * (points > 0))


def _payments(gold: int, points: int, pays: str, earns: str) -> list[str]:
    """Gold first, as it is settled."""
    parts = [(pays, tokens_text(-gold, -points)), (earns, tokens_text(gold, points))]
    return [verb.format(tokens=x) for verb, x in (parts[::-1] if gold > 0 else parts) if x]


def cards_text(value: int, count: int = 1) -> str:
    if value == ANY:
        return _("any card")
    if count == 1:
        return pgettext("rule", "a {value}").format(value=value)
    words = pgettext("rule", "two three four five six").split()
    return pgettext("rule", "{count} {value}s").format(count=words[count - 2], value=value)


def _action(action: Action) -> str:
    if action.name == "pass":
        return _("A player who has no legal action does nothing.")
    if not action.is_on:
        return _("Nobody may take this action.")
    return _("As their action, a player may {steps}.").format(steps=_action_steps(action))


def _action_steps(action: Action) -> str:
    """As in "give any card to the neighbour on the right and take a 2 from the supply"."""
    steps = []
    right, left, supply = (cards_text(card) if card else "" for card in action.gifts)
    if right and left:
        steps.append(
            _("give {right} to the neighbour on the right and {left} to the one on the left")
        )
    elif right:
        steps.append(_("give {right} to the neighbour on the right"))
    elif left:
        steps.append(_("give {left} to the neighbour on the left"))
    if action.gives_hand:
        steps.append(_("return the whole hand to the supply"))
    elif supply:
        steps.append(_("return {supply} to the supply"))
    if action.takes:
        steps.append(_("take {takes} from the supply"))
    cards = {"right": right, "left": left, "supply": supply, "takes": cards_text(action.takes)}
    steps = [step.format(**cards) for step in steps]
    steps += _payments(action.gold, action.points, _("pay {tokens}"), _("earn {tokens}"))
    return _joined(steps)


def who_text(who: str) -> str:
    if who == "everyone":
        return _("each player")
    end, _mark, measure = who.partition("_")
    if who == "fewest_gold":
        return _("whoever has the least gold (ties included)")
    things = {
        "ones": pgettext("most", "1s"),
        "twos": pgettext("most", "2s"),
        "threes": pgettext("most", "3s"),
        "cards": pgettext("most", "cards"),
        "sets": pgettext("most", "1-2-3 sets"),
        "gold": pgettext("most", "gold"),
        "points": pgettext("most", "points"),
    }[measure]
    if end == "most":
        return _("whoever has the most {things} (ties included)").format(things=things)
    return _("whoever has the fewest {things} (ties included)").format(things=things)


def settles(gold: int, points: int) -> list[str]:
    return _payments(gold, points, _("pays {tokens}"), _("earns {tokens}"))


def _happenings(event: Event) -> Iterator[str]:
    if event.decks == "stay":
        yield _("the decks stay where they are")
    elif event.decks == "left":
        yield _("the decks go to the left instead of the right")
    steps = []
    for sign, words in (
        (-1, _("returns {cards} to the supply")),
        (1, _("takes {cards} from the supply")),
    ):
        counts = enumerate((sign * count for count in event.takes), start=1)
        if cards := [cards_text(value, count) for value, count in counts if count > 0]:
            steps.append(words.format(cards=listed(cards)))
    if steps := steps + settles(event.gold, event.points):
        yield f"{who_text(event.who)} {_joined(steps)}"
    if free := FREE_CARDS.get(event.name):
        yield _("each player may take {card} from the supply").format(card=cards_text(free))
    elif event.name == "auction":
        yield _("cards from the supply are auctioned")


def event_effect(event: Event) -> str:
    """As in "each player earns 3 gold"."""
    first, *others = [*_happenings(event)] or [_("nothing happens")]
    return _("{first}, and {last}").format(first=first, last=others[0]) if others else first


def _event(event: Event) -> str:
    what = event_effect(event)
    if not event.cards:
        return _("This event has no cards, so it never comes up: {what}.").format(what=what)
    return ngettext(
        "When this event comes up (the event deck holds {count} copy of it), {what}.",
        "When this event comes up (the event deck holds {count} copies of it), {what}.",
        event.cards,
    ).format(count=event.cards, what=what)


def _counting(measure: str) -> tuple[str, str]:
    """What a player does to find the number, and the words for each one of it."""
    return {
        "ones": (_("counts the 1s in their deck"), _("for each 1 in their deck")),
        "twos": (_("counts the 2s in their deck"), _("for each 2 in their deck")),
        "threes": (_("counts the 3s in their deck"), _("for each 3 in their deck")),
        "cards": (_("counts the cards in their deck"), _("for each card in their deck")),
        "sets": (
            _("counts the 1-2-3 sets in their deck"),
            _("for each 1-2-3 set in their deck"),
        ),
        "gold": (_("counts their gold"), _("for each gold that they hold")),
        "points": (_("counts their points"), _("for each point that they hold")),
    }[measure]


def _for_every(measure: str, count: int) -> str:
    """What is counted is named, since "every 3" would be read as the card."""
    values = {"ones": 1, "twos": 2, "threes": 3}
    words = {
        "cards": _("for every {count} cards in their deck"),
        "sets": _("for every {count} sets of 1-2-3 in their deck"),
        "gold": _("for every {count} gold that they hold"),
        "points": _("for every {count} points that they hold"),
    }.get(measure) or _("for every {count} cards of value {value} in their deck")
    return words.format(count=number(count), value=values.get(measure))


def _span(low: int, above: int | None) -> str:
    """From a tier up to the one above it."""
    if above is None:
        words = _("for {low} or more")
    elif above == low + 1:
        words = _("for exactly {low}") if low else _("for none")
    else:
        words = _("for {low} to {high}") if low else _("for up to {high}")
    return words.format(low=number(low), high=number((above or 1) - 1))


def _tiers(group: Group) -> list[str]:
    """A verb is not repeated: "earns 1 point for 2 to 3", "4 points for 4 or more"."""
    above = [None] * len(group.at) if group.pays == "cumulative" else [*group.at[1:], None]
    said, earned = [], None
    for low, top, gold, points in zip(group.at, above, group.gold, group.points, strict=True):
        if not gold and not points:
            continue
        earns = None if gold * points < 0 else gold + points > 0
        repeats = earns is not None and earns == earned
        amounts = tokens_text(abs(gold), abs(points)) if repeats else listed(settles(gold, points))
        said.append(f"{amounts} {_span(low, top)}")
        earned = earns
    return said


def _group(group: Group) -> str:
    if not any(group.gold) and not any(group.points):
        return _("This scoring group pays nothing.")
    counts, for_each = _counting(group.counts)
    first = listed(settles(group.gold[0], group.points[0]))
    if group.at == (0,):
        steps = first
    elif group.pays == "each":
        steps = f"{first} {for_each if group.at == (1,) else _for_every(group.counts, group.at[0])}"
    else:
        steps = _("{counts}, then {pays}").format(counts=counts, pays=_joined(_tiers(group)))
    if group.when == "game_end":
        sentence = _("At the end of the game, {who} {steps}.")
    else:
        sentence = _("At the end of every round, {who} {steps}.")
    said = sentence.format(who=who_text(group.who), steps=steps)
    return said + " " + _("The tiers add up.") if group.pays == "cumulative" else said
