"""`greedy`: takes the best card that it can, and gives away its lowest."""

from giramazzo.policy import Bid, Policy, View, lowest


def turn(view: View) -> int:
    legal = view.legal
    return lowest(
        legal.take_three
        or legal.take_two
        or legal.sell_pair
        or legal.sell_hand
        or legal.take_one
        or legal.pass_
    )


def free_card(view: View) -> bool:
    return view.card > 1


def opening(view: View) -> Bid | None:
    card = 3 if view.supply.threes else 2 if view.supply.twos else 1
    if card == 1 and not view.must_open:
        return None
    return Bid(card, view.lowest_bid)


def raise_by(view: View) -> int:
    return 1 if view.bid < view.card else 0


greedy = Policy(turn=turn, free_card=free_card, opening=opening, raise_by=raise_by, name="greedy")
