"""Determinisation: from a view to a full state that agrees with it. Only the view is read."""

from typing import Any

from giramazzo.kernel.piles import pile_of
from giramazzo.kernel.rulebook import NEVER
from giramazzo.kernel.state import Start
from giramazzo.policy.new_rules import to_come
from giramazzo.policy.view import Cards, Opponent, View, position_of

# This share of each guess at a deck is taken as certain. The other cards are dealt by luck.
_TRUSTED = 0.7
_ROUNDS_OF_FITTING = 6


def _pile(cards: Cards) -> int:
    return pile_of(*cards[:3])


def _about(ladder: Any, declared: int, average: float) -> float:
    """A count that fits the tier declared, as near to the average as that allows."""
    next_tier = min((at for at in ladder.at if at > declared), default=NEVER)
    return min(max(average, declared + 0.5), next_tier - 0.5)


def _turns_to_receiver(view: View) -> int:
    """How many turns after a player the one plays who last got their deck: 1 or -1."""
    return 1 if bool(view.rules.readings.turn_direction_right) != view.passed_left else -1


def _first_guess(
    view: View, everybody: list[Opponent], number: int, unseen: list[int]
) -> list[float]:
    """What the view says of the deck of the opponent who plays `number + 1` turns later."""
    rules, onwards = view.rules, _turns_to_receiver(view)
    if number + 1 == onwards % rules.players:
        sent, given = view.passed_on, view.given_left if view.passed_left else view.given_right
        return [sent[value] + given[value] + 0.5 for value in range(3)]
    scorer = everybody[(number + 1 - onwards * view.decks_moved) % len(everybody)]
    size = everybody[number + 1].deck_size
    share = size / sum(unseen)
    twos = _about(rules.scoring.twos, scorer.declared_twos, unseen[1] * share)
    threes = _about(rules.scoring.threes, scorer.declared_threes, unseen[2] * share)
    return [max(size - twos - threes, 0.5), twos, threes]


def _likely_decks(view: View, everybody: list[Opponent], unseen: list[int]) -> list[list[int]]:
    """Cards that each opponent very likely holds, by iterative proportional fitting: the guesses
    are scaled in turn to each deck's size and to the unseen cards of each value."""
    others = everybody[1:]
    if len(others) == 1:
        return [list(unseen)]
    decks = [_first_guess(view, everybody, number, unseen) for number in range(len(others))]
    for _ in range(_ROUNDS_OF_FITTING):
        decks = [
            [count * other.deck_size / (sum(deck) or 1) for count in deck]
            for deck, other in zip(decks, others, strict=True)
        ]
        totals = [sum(counts) or 1 for counts in zip(*decks, strict=True)]
        decks = [[deck[v] * unseen[v] / totals[v] for v in range(3)] for deck in decks]
    return [
        [int(count * _TRUSTED * min(1, other.deck_size / (sum(deck) or 1))) for count in deck]
        for deck, other in zip(decks, others, strict=True)
    ]


def determinise(view: View, start: Start) -> None:
    rules, deck, supply, place = view.rules, view.deck, view.supply, view.place - 1
    everybody = [view.after(turns) for turns in range(rules.players)]
    box = rules.cards.ones, rules.cards.twos, rules.cards.threes
    unseen = [box[value] - supply[value] - deck[value] for value in range(3)]
    decks = [list(deck[:3]), *_likely_decks(view, everybody, unseen)]

    start.round, start.lap, start.place = view.round, view.lap, place
    start.supply, start.bank = _pile(supply), view.bank
    start.point_bank = rules.tokens.points - sum(player.points for player in everybody)
    start.event = position_of(view).game.event  # which lies face up
    start.decks_moved, start.passed_left = view.decks_moved, view.passed_left
    for kind in range(rules.event_kind_count):
        start.to_come[kind] = to_come(view, kind)
    start.unseen = pile_of(*unseen) - sum(pile_of(*known) for known in decks[1:])

    onwards = _turns_to_receiver(view)
    for turns, (player, known) in enumerate(zip(everybody, decks, strict=True)):
        seat = start.seats[(place + turns) % rules.players]
        seat.gold, seat.points = player.gold, player.points
        seat.declared_twos, seat.declared_threes = player.declared_twos, player.declared_threes
        seat.draw, seat.unseen_cards = pile_of(*known), player.deck_size - sum(known)
        seat.hand = seat.discards = seat.set_aside = seat.given_left = seat.given_right = 0
        # What an opponent remembers is hidden too: it is taken to be about what it would now see.
        seat.passed_on = pile_of(*decks[(turns + onwards) % rules.players])
    own = start.seats[place]
    own.draw, own.hand, own.discards = map(_pile, (view.draw_pile, view.hand, view.discards))
    own.set_aside = _pile(deck) - own.draw - own.hand - own.discards
    own.passed_on = _pile(view.passed_on)
    own.given_left, own.given_right = _pile(view.given_left), _pile(view.given_right)
