"""`miser`: sells cards to keep its purse just under the tax, and spends only on a sure gain."""

from giramazzo.policy import Bid, Policy, View, above_tier, giving, lowest, to_next_tier


def room(view: View) -> int:
    """The gold that it can still gain untaxed. With no tax on gold, it stops at a fair share."""
    rules = view.rules
    taxed_from = rules.scoring.gold.at[0]
    return min(taxed_from - 1, rules.tokens.gold // rules.players) - view.gold


def completes_a_tier(view: View, card: int) -> bool:
    scoring = view.rules.scoring
    if card == 2:
        return to_next_tier(scoring.twos, view.deck.twos) == 1
    return card == 3 and to_next_tier(scoring.threes, view.deck.threes) == 1


def sale(view: View) -> int:
    """The cheapest pair that it can sell without losing a tier."""
    sales, spare = view.legal.sell_pair, above_tier(view.rules.scoring.twos, view.deck.twos)
    return (
        giving(sales, left=1, supply=1)
        or (giving(sales, left=2, supply=1) if spare > 0 else 0)
        or (giving(sales, left=2, supply=2) if spare > 1 else 0)
    )


def turn(view: View) -> int:
    legal, actions = view.legal, view.rules.actions
    take_two = giving(legal.take_two, right=1)
    take_three = legal.take_three ^ giving(legal.take_three, right=3)
    take_three ^= giving(take_three, left=3)
    if take_three and completes_a_tier(view, 3):
        return lowest(take_three)
    if take_two and completes_a_tier(view, 2):
        return lowest(take_two)
    if (
        legal.sell_hand
        and view.hand.ones == view.hand.size
        and room(view) >= actions.sell_hand_gold
    ):
        return legal.sell_hand
    if sale(view) and room(view) >= actions.sell_pair_gold:
        return sale(view)
    if take_three and room(view) < actions.sell_pair_gold + actions.three_cost:
        return lowest(take_three)
    return lowest(take_two or take_three or legal.take_two or legal.all)


def free_card(view: View) -> bool:
    """Whatever is free. Even a 1 can be sold."""
    return view.card > 1 or room(view) > 0


def opening(view: View) -> Bid | None:
    card = 3 if view.supply.threes else 2 if view.supply.twos else 1
    if view.supply.twos and completes_a_tier(view, 2) and not completes_a_tier(view, 3):
        card = 2
    cheap = card > 1 and view.lowest_bid <= view.rules.actions.three_cost
    return Bid(card, view.lowest_bid) if cheap or view.must_open else None


def raise_by(view: View) -> int:
    """Only for a tier, or with gold that would be taxed anyway."""
    return (
        1 if completes_a_tier(view, view.card) or (view.card > 1 and view.bid < -room(view)) else 0
    )


miser = Policy(turn=turn, free_card=free_card, opening=opening, raise_by=raise_by, name="miser")
