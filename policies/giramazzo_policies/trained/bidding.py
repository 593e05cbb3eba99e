"""Cards that come outside a turn: what each is worth, for nothing or at an auction."""

from typing import Any

from giramazzo.policy import Bid, View, branch_free, weigh, where
from giramazzo_policies.trained.outlook import gold_due, within


def _worth(view: View, weights: Any) -> tuple[Any, Any, Any]:
    """Of a 1, a 2 and a 3. The features are in the order of `weights.offer_scales`."""
    p, deck, supply, rules = view.parameters, view.deck, view.supply, view.rules
    laps_left = rules.play.laps - view.lap + 1
    twos, threes, size = p.twos[laps_left], p.threes[laps_left], p.size[laps_left]
    shared = (
        size[deck.size + 1] - size[deck.size],
        view.lap == rules.play.laps,
        view.lap == 1,
        min(view.gold, 2 * p.purse),
        min(gold_due(view), view.gold),
        view.gold == 0,
        view.points,
        min(rules.target - view.points + min(view.lead, 0), 3 * p.swing),
        within(view.lead, p.swing),
        min(view.round, 6),
        min(deck.size, p.many_cards),
        1,
    )
    by_two = twos[deck.twos + 1] - twos[deck.twos]
    by_three = threes[deck.threes + 1] - threes[deck.threes]
    return (
        weigh(weights[0], (p.nothing, False, *shared)),
        weigh(weights[1], (by_two, supply.twos == 1, *shared)),
        weigh(weights[2], (by_three, supply.threes == 1, *shared)),
    )


def _of_card(worth: tuple[Any, Any, Any], card: int) -> Any:
    return where(card == 1, worth[0], where(card == 2, worth[1], worth[2]))


def _richest_rival(view: View) -> int:
    """A bid of this much cannot be raised."""
    richest = 0
    for turns in range(1, view.rules.players):
        rival = view.after(turns)
        richest = max(richest, where(rival.still_in, rival.gold, 0))
    return richest


@branch_free
def free_card(view: View) -> Any:
    return _of_card(_worth(view, view.parameters.free), view.card) > 0


@branch_free
def opening(view: View) -> Bid:
    """Put up the card that is most worth having, and outbid everybody at once if it is worth it."""
    p, supply = view.parameters, view.supply
    one, two, three = _worth(view, p.opening)
    card = where(supply.ones > 0, 1, 0)
    card = where((supply.twos > 0) & ((card == 0) | (two > one)), 2, card)
    better = (card == 0) | (three > _of_card((one, two, three), card))
    card = where((supply.threes > 0) & better, 3, card)
    opens = view.must_open | (_of_card((one, two, three), card) >= view.lowest_bid)
    unbeatable = max(min(_richest_rival(view), view.gold), view.lowest_bid)
    worth_it = unbeatable <= _of_card(_worth(view, p.bidding), card) + p.haste[0]
    return Bid(where(opens, card, 0), where(opens, where(worth_it, unbeatable, view.lowest_bid), 0))


@branch_free
def raise_by(view: View) -> int:
    p = view.parameters
    worth = _of_card(_worth(view, p.bidding), view.card)
    least = min(view.bid + p.coin, view.gold)
    unbeatable = max(min(_richest_rival(view), view.gold), least)
    bid = where(unbeatable <= worth + p.haste[1], unbeatable, least)
    return where(least <= worth, bid - view.bid, 0)
