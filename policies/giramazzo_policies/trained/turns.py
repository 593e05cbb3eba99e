"""A turn: each legal move is worth a sum of terms, and the best is made.

Tables say what a deck and an amount of gold are worth at this scoring. A small network reads the
situation and adds what the tables cannot see: the decks to come, the opponents and the end.
"""

from typing import Any, NamedTuple

from giramazzo.policy import View, above_zero, branch_free, giving, lowest, roll, weigh, where
from giramazzo_policies.trained.outlook import Guess, Outlook, due, gold_due, outlook, within

# The best move so far: its worth, and the move.
Best = tuple[Any, int]


class Terms(NamedTuple):
    """By card value, from 1: what giving one to each place is worth. By change, from +1 down to
    -2: what the player's own 2s and 3s are then worth."""

    right: Any
    left: Any
    supply: Any
    twos: Any
    threes: Any


def situation(view: View, seen: Outlook) -> tuple[Any, ...]:
    """In the order of `weights.situation_scales`."""
    swing, purse = view.parameters.swing, view.parameters.purse
    lead = within(seen.lead, swing)
    return (
        view.lap == view.rules.play.laps,
        view.lap == 1,
        view.place == 1,
        view.place == view.rules.players,
        view.round == 1,
        min(view.round, 6),
        min(max(seen.to_go, 0), 2 * swing),
        seen.to_go <= 0,
        view.points,
        lead,
        where(seen.to_go <= swing, lead, 0),
        min(view.supply.threes, 6),
        min(view.supply.twos, 6),
        min(view.gold, purse),
        min(seen.own.twos, view.parameters.many_twos),
        min(seen.own.threes, view.parameters.many_threes),
        min(seen.own.size, view.parameters.many_cards),
        min(seen.left.twos, view.parameters.many_twos),
        min(seen.left.threes, view.parameters.many_threes),
        min(seen.left.size, view.parameters.many_cards),
        min(seen.right.threes, view.parameters.many_threes),
        within(seen.left.points - seen.own.points, swing),
        within(seen.right.points - seen.own.points, swing),
        min(view.left.gold, purse),
        view.event.auction,
        roll(view.luck, 16),
        1,
    )


def _gold_worth(view: View, laps_left: int, gold: int) -> Any:
    cost, purse = view.rules.actions.three_cost, view.parameters.purse
    kept = max(gold - gold_due(view), 0)
    tax = due(view.rules.scoring.gold, view.parameters.gold_steps, gold)
    amounts = gold >= cost, gold >= 2 * cost, min(gold, purse), tax
    return weigh(view.parameters.gold[laps_left], (*amounts, kept >= cost, min(kept, purse), kept))


def _gains(view: View, deck: Guess) -> tuple[int, int]:
    """The points that one more 2, and one more 3, would add to a deck's reward."""
    p, twos, threes = view.parameters, view.rules.scoring.twos, view.rules.scoring.threes
    return (
        due(twos, p.twos_steps, deck.twos + 1) - due(twos, p.twos_steps, deck.twos),
        due(threes, p.threes_steps, deck.threes + 1) - due(threes, p.threes_steps, deck.threes),
    )


def _gift(view: View, laps_left: int, side: int, to: Guess, own: Guess) -> tuple[Any, Any, Any]:
    """What it is worth that a neighbour gets a 1, a 2 or a 3: it may lift a tier, a tax, or win."""
    p = view.parameters
    to_win = max(view.rules.target, own.points) - to.points
    by_two, by_three = _gains(view, to)
    tax = p.gift_size[side][laps_left][to.size]
    two, three = tax + p.gift_twos[side][laps_left][to.twos], tax
    three += p.gift_threes[side][laps_left][to.threes]
    hands_win = p.hands_win[side] + p.blunder
    return (
        tax,
        two + where((to_win > 0) & (to_win <= by_two), hands_win, 0),
        three + where((to_win > 0) & (to_win <= by_three), hands_win, 0),
    )


def _emptying(view: View, seen: Outlook, pile: int, other_pile: int, gain: int) -> Any:
    """What taking from a pile adds, if that is its last card, and if that ends the game."""
    p, rules = view.parameters, view.rules
    ends = (pile == 1) & ((other_pile == 0) | (rules.readings.supply_end_either_pile != 0))
    loses = ends & (seen.lead + gain + rules.play.last_card_points < 0) & (seen.to_go > 0)
    learnt = weigh(p.emptying, (pile == 1, ends & (seen.lead >= 0), ends & (seen.lead < 0)))
    return learnt + where(loses, p.blunder, 0)


def _own(table: Any, cards: int, eagerness: Any) -> tuple[Any, Any, Any, Any]:
    return (
        table[cards + 1] * eagerness,
        table[cards] * eagerness,
        table[cards - 1] * eagerness,
        table[cards - 2] * eagerness,
    )


def _better(best: Best, worth: Any, move: int) -> Best:
    better = (move != 0) & (worth > best[0])
    return where(better, worth, best[0]), where(better, move, best[1])


def _take_two(best: Best, legal: int, terms: Terms, base: Any, right: int) -> Best:
    cards = terms.twos[0 + (right == 2)] + terms.threes[1 + (right == 3)]
    return _better(best, base + cards + terms.right[right - 1], giving(legal, right))


def _give_two(best: Best, view: View, terms: Terms, bases: Any, left: int, other: int) -> Best:
    """Both moves that give a card to the left and another card away."""
    twos, threes = (left == 2) + (other == 2), (left == 3) + (other == 3)
    common = terms.left[left - 1] + terms.twos[1 + twos]
    worth = common + bases[0] + terms.right[other - 1] + terms.threes[threes]
    best = _better(best, worth, giving(view.legal.take_three, other, left))
    worth = common + bases[1] + terms.supply[other - 1] + terms.threes[1 + threes]
    return _better(best, worth, giving(view.legal.sell_pair, 0, left, other))


def _give_left(best: Best, view: View, terms: Terms, bases: Any, left: int) -> Best:
    best = _give_two(best, view, terms, bases, left, 1)
    best = _give_two(best, view, terms, bases, left, 2)
    return _give_two(best, view, terms, bases, left, 3)


@branch_free
def turn(view: View) -> int:
    p, rules, legal = view.parameters, view.rules, view.legal
    deck, hand, supply = view.deck, view.hand, view.supply
    laps_left, seen = rules.play.laps - view.lap, outlook(view)
    features = situation(view, seen)
    added = weigh(p.terms, features + above_zero(weigh(p.hidden, features)))
    take_two, take_three, sell_pair, sell_hand, eagerness, thrift = added[:6]

    right = _gift(view, laps_left, 0, seen.right, seen.own)
    left = _gift(view, laps_left, 1, seen.left, seen.own)
    terms = Terms(
        (right[0], right[1] + added[6], right[2] + added[7]),
        (left[0], left[1] + added[8], left[2] + added[9]),
        (added[10] * 0, added[10], added[11]),
        _own(p.twos[laps_left], deck.twos, eagerness),
        _own(p.threes[laps_left], deck.threes, eagerness),
    )

    by_two, by_three = _gains(view, seen.own)
    size, actions = p.size[laps_left], rules.actions
    gold = _gold_worth(view, laps_left, view.gold) * thrift
    take_one = gold + size[deck.size + 1] + terms.twos[1] + terms.threes[1]
    take_two += gold + size[deck.size] + _emptying(view, seen, supply.twos, supply.threes, by_two)
    take_three += _gold_worth(view, laps_left, view.gold - actions.three_cost) * thrift
    take_three += size[deck.size - 1] + _emptying(view, seen, supply.threes, supply.twos, by_three)
    earned = min(actions.sell_pair_gold, view.bank)
    sell_pair += _gold_worth(view, laps_left, view.gold + earned) * thrift + size[deck.size - 2]
    earned = min(actions.sell_hand_gold, view.bank)
    sell_hand += _gold_worth(view, laps_left, view.gold + earned) * thrift
    sell_hand += size[deck.size - hand.size] + weigh(p.each, (hand.twos, hand.threes))
    kept = p.twos[laps_left][deck.twos - hand.twos] + p.threes[laps_left][deck.threes - hand.threes]
    sell_hand += kept * eagerness

    best = _better((p.worst, lowest(legal.all)), take_one, legal.take_one)
    best = _better(best, sell_hand, legal.sell_hand)
    best = _take_two(best, legal.take_two, terms, take_two, 1)
    best = _take_two(best, legal.take_two, terms, take_two, 2)
    best = _take_two(best, legal.take_two, terms, take_two, 3)
    best = _give_left(best, view, terms, (take_three, sell_pair), 1)
    best = _give_left(best, view, terms, (take_three, sell_pair), 2)
    return _give_left(best, view, terms, (take_three, sell_pair), 3)[1]
