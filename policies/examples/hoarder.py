"""A policy to copy. Try it with: --policies policies/examples/hoarder.py:hoarder,greedy"""

from giramazzo.policy import Policy, View, lowest


def turn(view: View) -> int:
    """Hoard gold up to the first tax on it, and only then spend it on 3s."""
    legal = view.legal
    taxed_from = view.rules.scoring.gold.at[0]
    if legal.sell_pair and view.gold + view.rules.actions.sell_pair_gold < taxed_from:
        return lowest(legal.sell_pair)
    return lowest(legal.take_three or legal.take_two or legal.all)


def raise_by(view: View) -> int:
    """Never part with gold at an auction."""
    return 0


# The decisions that are left out, free cards and openings, are made as greedy makes them.
hoarder = Policy(turn=turn, raise_by=raise_by, like="greedy", name="hoarder")
