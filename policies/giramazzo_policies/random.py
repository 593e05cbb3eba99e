"""`random`: every legal choice is as likely as any other."""

from giramazzo.policy import Bid, Policy, View, any_move, branch_free, roll


@branch_free
def turn(view: View) -> int:
    return any_move(view)


def free_card(view: View) -> bool:
    return roll(view.luck, 2) == 1


def opening(view: View) -> Bid | None:
    # The choices in a row: each amount on the 1s, then on the 2s, then on the 3s, then passing.
    amounts = view.gold - view.lowest_bid + 1
    ones_end = amounts if view.supply.ones else 0
    twos_end = ones_end + (amounts if view.supply.twos else 0)
    threes_end = twos_end + (amounts if view.supply.threes else 0)
    choice = roll(view.luck, threes_end + (0 if view.must_open else 1))
    if choice >= threes_end:
        return None
    card = 1 if choice < ones_end else 2 if choice < twos_end else 3
    start = 0 if card == 1 else ones_end if card == 2 else twos_end
    return Bid(card, view.lowest_bid + choice - start)


def raise_by(view: View) -> int:
    return roll(view.luck, view.gold - view.bid + 1)


random = Policy(turn=turn, free_card=free_card, opening=opening, raise_by=raise_by, name="random")
