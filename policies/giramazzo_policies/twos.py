"""`twos`: collects 2s, which cost no gold, and turns to 3s only when more 2s would not score."""

from giramazzo.policy import Bid, Policy, View, giving, lowest, to_next_tier


def wants_twos(view: View) -> bool:
    return view.supply.twos > 0 and to_next_tier(view.rules.scoring.twos, view.deck.twos) > 0


def turn(view: View) -> int:
    legal = view.legal
    # A 2 that is paid for with a 2 adds nothing.
    take_two = giving(legal.take_two, right=1) or giving(legal.take_two, right=3)
    take_three = giving(legal.take_three, right=1, left=1)
    # The left player's deck comes here next, so a 2 that must go goes there.
    with_a_two = giving(legal.take_three, right=1, left=2)
    sell_ones = giving(legal.sell_pair, left=1, supply=1)
    if wants_twos(view):
        return lowest(
            giving(legal.take_two, right=1) or take_three or take_two or legal.take_two or legal.all
        )
    return lowest(take_three or with_a_two or sell_ones or take_two or legal.take_two or legal.all)


def free_card(view: View) -> bool:
    """A 1 too when it has few: they are what it pays for its 2s with."""
    return view.card > 1 or (wants_twos(view) and view.deck.ones < view.rules.play.laps)


def opening(view: View) -> Bid | None:
    card = 2 if view.supply.twos else 3 if view.supply.threes else 1
    return Bid(card, view.lowest_bid) if card > 1 or view.must_open else None


def raise_by(view: View) -> int:
    """Its turns need no gold, so it can spend all of it on a 2."""
    if view.card == 2 and to_next_tier(view.rules.scoring.twos, view.deck.twos):
        return 1
    cheap = view.card == 3 and view.bid < view.rules.actions.three_cost
    return 1 if cheap and not wants_twos(view) else 0


twos = Policy(turn=turn, free_card=free_card, opening=opening, raise_by=raise_by, name="twos")
