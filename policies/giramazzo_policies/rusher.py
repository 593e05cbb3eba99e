"""`rusher`: empties the supply to end the game while ahead, and keeps it stocked while behind."""

from giramazzo.policy import Bid, Policy, View, giving, lowest


def left_to_take(view: View) -> int:
    """The cards whose going would end the game."""
    twos, threes = view.supply.twos, view.supply.threes
    return min(twos, threes) if view.rules.readings.supply_end_either_pile else twos + threes


def stalls(view: View) -> bool:
    """It is behind, and the table could empty the supply in this round."""
    turns_left = view.rules.players * (view.rules.play.laps - view.lap + 1) - view.place + 1
    return view.lead < 0 and left_to_take(view) <= turns_left


def twos_first(view: View) -> bool:
    """Where one empty pile ends the game, it goes for the smaller."""
    either = view.rules.readings.supply_end_either_pile != 0
    return either and view.lead > 0 and 0 < view.supply.twos < view.supply.threes


def turn(view: View) -> int:
    legal = view.legal
    if stalls(view):
        refill = giving(legal.sell_pair, supply=2) or giving(legal.sell_pair, supply=3)
        return lowest(refill or legal.sell_pair or legal.take_one or legal.all)
    take = legal.take_two if twos_first(view) else legal.take_three or legal.take_two
    # With only 3s left it needs gold, and sells nothing that would have to be taken again.
    return lowest(take or giving(legal.sell_pair, supply=1) or legal.all)


def free_card(view: View) -> bool:
    return view.card > 1 and not stalls(view)


def opening(view: View) -> Bid | None:
    supply = view.supply
    card = 3 if supply.threes and not twos_first(view) else 2 if supply.twos else 1
    if stalls(view) and supply.ones:
        # An auction of a 1 is one in which no 2 or 3 leaves the supply.
        return Bid(1, view.lowest_bid) if view.must_open or view.lowest_bid == 1 else None
    return Bid(card, view.lowest_bid) if view.must_open or (card > 1 and not stalls(view)) else None


def raise_by(view: View) -> int:
    """While ahead it keeps its gold for its turns: the card leaves the supply whoever buys it."""
    cost = view.rules.actions.three_cost
    affordable = view.lead <= 0 or view.gold - view.bid > cost
    return 1 if view.card > 1 and view.bid <= cost and affordable else 0


rusher = Policy(turn=turn, free_card=free_card, opening=opening, raise_by=raise_by, name="rusher")
