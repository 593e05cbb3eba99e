"""`random`: every legal choice is as likely as any other."""

from giramazzo.policy import Bid, Policy, View, any_move, branch_free, roll, where


@branch_free
def turn(view: View) -> int:
    return any_move(view)


@branch_free
def free_card(view: View) -> bool:
    return roll(view.luck, 2) == 1


@branch_free
def opening(view: View) -> Bid:
    # The choices in a row: each amount on the 1s, then on the 2s, then on the 3s, then passing.
    amounts = view.gold - view.lowest_bid + 1
    ones_end = where(view.supply.ones, amounts, 0)
    twos_end = ones_end + where(view.supply.twos, amounts, 0)
    threes_end = twos_end + where(view.supply.threes, amounts, 0)
    choice = roll(view.luck, threes_end + where(view.must_open, 0, 1))
    card = where(choice < ones_end, 1, where(choice < twos_end, 2, 3))
    start = where(card == 1, 0, where(card == 2, ones_end, twos_end))
    opens = choice < threes_end
    return Bid(where(opens, card, 0), where(opens, view.lowest_bid + choice - start, 0))


@branch_free
def raise_by(view: View) -> int:
    return roll(view.luck, view.gold - view.bid + 1)


random = Policy(turn=turn, free_card=free_card, opening=opening, raise_by=raise_by, name="random")
