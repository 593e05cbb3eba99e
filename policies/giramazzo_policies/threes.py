"""`threes`: buys a 3 whenever it can keep those that it has, and sells cards to afford the next."""

from giramazzo.policy import Bid, Policy, View, giving, lowest


def without_threes(moves: int) -> int:
    return moves ^ (giving(moves, right=3) | giving(moves, left=3) | giving(moves, supply=3))


def turn(view: View) -> int:
    legal = view.legal
    sell = without_threes(legal.sell_pair)
    short = view.supply.threes > 0 and view.gold < view.rules.actions.three_cost
    return lowest(
        without_threes(legal.take_three)
        or (sell if short else 0)
        # The left player's deck comes here next, so a 3 that must go goes there.
        or legal.take_three ^ giving(legal.take_three, right=3)
        or without_threes(legal.take_two)
        or sell
        or legal.all
    )


def free_card(view: View) -> bool:
    """A 1 too, when it is running out of other cards to pay for its 3s with."""
    return view.card > 1 or view.deck.ones + view.deck.twos <= view.deck.threes


def opening(view: View) -> Bid | None:
    """It offers at once what a 3 costs in a turn."""
    if view.supply.threes:
        return Bid(3, max(view.lowest_bid, min(view.gold, view.rules.actions.three_cost)))
    if view.supply.twos:
        return Bid(2, view.lowest_bid)
    return Bid(1, view.lowest_bid) if view.must_open else None


def raise_by(view: View) -> int:
    """A 3 in a turn costs its gold and two cards, which would have sold for more gold."""
    actions = view.rules.actions
    return 1 if view.card == 3 and view.bid < actions.three_cost + actions.sell_pair_gold else 0


threes = Policy(turn=turn, free_card=free_card, opening=opening, raise_by=raise_by, name="threes")
