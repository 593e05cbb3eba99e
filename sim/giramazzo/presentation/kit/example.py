"""One player's scoring, worked out from the rules in force. A test holds it to the twin."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Item, sentences
from giramazzo.presentation.kit.scoring import signed_tokens
from giramazzo.presentation.kit.setting_up import cards_by_value
from giramazzo.settings.catalogue import Group
from giramazzo.settings.rule_sentences import tokens_text
from giramazzo.translation import _, number


class Holding(NamedTuple):
    ones: int
    twos: int
    threes: int
    gold: int
    points: int

    def measure(self, measure: str) -> int:
        cards = self[:3]
        return int((self._asdict() | {"cards": sum(cards), "sets": min(cards)})[measure])


class Step(NamedTuple):
    group: Group
    counted: int
    # The gold and points of each tier that applies.
    due: list[tuple[int, int]]
    is_short: bool
    after: Holding


def holding_of(game: Game) -> Holding:
    """One that reaches a tier or two of most ladders, and that the box can hold."""

    def above(name: str, tier: int, most: int) -> int:
        at = game.catalogue.group(name).at[: tier + 1]
        return min(at[-1] + 1 if at else 3, most)

    cards, tokens, play = game.settings.cards, game.settings.tokens, game.settings.play
    ones, twos = min(4, cards.ones), above("twos", 1, cards.twos)
    deck = [ones, twos, above("threes", 0, cards.threes)]
    for value, most in enumerate((cards.ones, cards.twos, cards.threes)):
        deck[value] = min(most, deck[value] + max(play.min_deck - sum(deck), 0))
    points = above("points", 0, min(tokens.points, max(game.target - 1, 0)))
    return Holding(deck[0], deck[1], deck[2], above("gold", 1, tokens.gold), points)


def _due(group: Group, counted: int) -> list[tuple[int, int]]:
    tiers = zip(group.at, group.gold, group.points, strict=True)
    reached = [(gold, points) for at, gold, points in tiers if counted >= at]
    if group.pays == "each":
        return [(g * (counted // group.at[0]), p * (counted // group.at[0])) for g, p in reached]
    return reached if group.pays == "cumulative" else reached[-1:]


def _settled(game: Game, held: int, amount: int, token: str) -> int:
    readings = game.settings.readings
    if held + amount < 0:
        return held if readings.short_payment == "nothing" else 0
    bank = readings.gold_bank if token == "gold" else readings.point_bank
    most: int = getattr(game.settings.tokens, token)
    return min(held + amount, most) if bank == "limited" else held + amount


def steps_of(game: Game, held: Holding) -> Iterator[Step]:
    """Up to the first group that depends on the other players, who are taken to hold no tokens."""
    for group in takewhile(lambda each: each.who == "everyone", game.groups()):
        counted, is_short = held.measure(group.counts), False
        for gold, points in (due := _due(group, counted)):
            in_full = held.gold + gold, held.points + points
            held = held._replace(
                gold=_settled(game, held.gold, gold, "gold"),
                points=_settled(game, held.points, points, "points"),
            )
            is_short |= (held.gold, held.points) != in_full
        yield Step(group, counted, due, is_short, held)


def _row(game: Game, step: Step) -> tuple[str, ...]:
    due = "; ".join(signed_tokens(*each) for each in step.due) or _("none")
    if step.is_short:
        due = _("{amounts} (cannot be paid in full)").format(amounts=due)
    totals = map(number, (step.after.gold, step.after.points))
    return game.title(step.group), number(step.counted), due, *totals


def example(game: Game) -> list[Item]:
    held = holding_of(game)
    if not (steps := list(steps_of(game, held))):
        return []
    tokens = tokens_text(held.gold, held.points) or _("neither gold nor points")
    position = _("You have {tokens}, and your deck has {cards}.")
    said = position.format(tokens=tokens, cards=cards_by_value(*held[:3]))
    if left := game.groups()[len(steps) :]:
        stops = _("The example stops before “{group}”, which depends on the other players.")
        said = sentences(said, stops.format(group=game.title(left[0])))
    head = "", _("You have"), _("Effect"), _("Gold"), _("Points")
    return [Item(said, _("Example"), head, tuple(_row(game, each) for each in steps))]
