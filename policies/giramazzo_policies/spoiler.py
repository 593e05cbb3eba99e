"""`spoiler`: scores its deck, and hands it on with nothing to spare.

Its good cards go to the left, whose deck it gets next, and never to the right, who gets its own.
"""

from giramazzo.policy import Bid, Policy, View, above_tier, giving, lowest, to_next_tier


def turns_left(view: View) -> int:
    return view.rules.play.laps - view.lap + 1


def within_reach(view: View, card: int) -> bool:
    """Whether cards of this value could still bring it a tier in this round."""
    ladder = view.rules.scoring.twos if card == 2 else view.rules.scoring.threes
    missing = to_next_tier(ladder, view.deck[card - 1])
    return card > 1 and 0 < missing <= min(turns_left(view), view.supply[card - 1])


def spare(view: View, card: int) -> int:
    """The cards of this value that would score only for the next holder."""
    ladder = view.rules.scoring.twos if card == 2 else view.rules.scoring.threes
    return 0 if within_reach(view, card) else above_tier(ladder, view.deck[card - 1])


def stripping(view: View) -> int:
    """The sales that take spare 2s and 3s out of the deck, and cost it no tier."""
    sales, twos, threes = view.legal.sell_pair, spare(view, 2), spare(view, 3)
    return (
        (giving(sales, left=3, supply=3) if threes > 1 else 0)
        or (giving(sales, left=3, supply=2) if threes and twos else 0)
        or (giving(sales, left=3, supply=1) if threes else 0)
        or (giving(sales, left=2, supply=2) if twos > 1 else 0)
        or (giving(sales, left=2, supply=1) if twos else 0)
    )


def turn(view: View) -> int:
    legal = view.legal
    take_two = giving(legal.take_two, right=1)
    take_three = giving(legal.take_three, right=1, left=2) if spare(view, 2) else 0
    take_three = take_three or giving(legal.take_three, right=1, left=1)
    if take_three and within_reach(view, 3):
        return take_three
    if take_two and within_reach(view, 2):
        return take_two
    if view.rules.play.pass_every == 0:
        return lowest(take_three or take_two or legal.sell_pair or legal.all)
    # A 3 for a 3 leaves this deck as it was, and stocks the one that is coming.
    swap = giving(legal.take_three, right=1, left=3)
    return lowest(stripping(view) or swap or take_three or take_two or legal.all)


def free_card(view: View) -> bool:
    """A 1 too, if it clutters the deck and brings no tax in this round."""
    untaxed = to_next_tier(view.rules.scoring.deck, view.deck.size) > turns_left(view) + 1
    return view.card > 1 or untaxed


def opening(view: View) -> Bid | None:
    card = 3 if within_reach(view, 3) else 2 if within_reach(view, 2) else 0
    if not card and view.must_open:
        card = 1 if view.supply.ones else 2 if view.supply.twos else 3
    return Bid(card, view.lowest_bid) if card else None


def raise_by(view: View) -> int:
    """For its own tier, or to keep a good card from the player who will get its deck."""
    wanted = within_reach(view, view.card) or (view.card > 1 and view.right.high_bidder)
    return 1 if wanted and view.bid <= view.rules.actions.three_cost else 0


spoiler = Policy(turn=turn, free_card=free_card, opening=opening, raise_by=raise_by, name="spoiler")
