"""`spoiler` without the spoiling: the control by which the report tells whether that pays.

It goes for the same tiers and sells at the same times, but parts only with its lowest cards.
"""

from giramazzo.policy import Policy, View, giving, lowest
from giramazzo_policies.spoiler import opening, stripping, within_reach


def turn(view: View) -> int:
    legal = view.legal
    take_two = giving(legal.take_two, right=1)
    take_three = giving(legal.take_three, right=1, left=1)
    if take_three and within_reach(view, 3):
        return take_three
    if take_two and within_reach(view, 2):
        return take_two
    sale = giving(legal.sell_pair, left=1, supply=1) if stripping(view) else 0
    return lowest(sale or take_three or take_two or legal.all)


def free_card(view: View) -> bool:
    return view.card > 1


def raise_by(view: View) -> int:
    return 1 if within_reach(view, view.card) and view.bid <= view.rules.actions.three_cost else 0


unspoiling = Policy(
    turn=turn, free_card=free_card, opening=opening, raise_by=raise_by, name="unspoiling"
)
