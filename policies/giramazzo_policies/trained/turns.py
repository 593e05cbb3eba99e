"""A turn: a network reads the situation, and gives each legal move its odds."""

from typing import Any

from giramazzo.policy import Network, View, branch_free, choose, giving, where
from giramazzo_policies.trained.outlook import (
    Guess,
    Outlook,
    Standing,
    deck_stays,
    gained,
    gold_due,
    gold_tax,
    lost,
    outlook,
    within,
)

NETWORK = Network(features=80, hidden=(48, 32))


def _clock(view: View) -> tuple[Any, ...]:
    rules = view.rules
    laps_left, first, last = (
        rules.play.laps - view.lap,
        view.place == 1,
        view.place == rules.players,
    )
    to_the_right = rules.readings.turn_direction_right != 0
    return (
        laps_left == 0,
        laps_left == 1,
        # Whether the left neighbour, and the right, are still to play in this lap.
        first if to_the_right else not last,
        not last if to_the_right else first,
        (rules.players - view.place) * 0.5,
        view.round == 1,
        deck_stays(view),
        view.event.auction,
    )


def _ladder(view: View, at: Standing, many: int, per_card: Any) -> tuple[Any, ...]:
    per_point = view.parameters.per_point
    return (
        min(at.held, many) * per_card,
        at.due * view.parameters.per_swing,
        gained(at, 1) * per_point,
        gained(at, 2) * per_point,
        gained(at, 3) * per_point,
        lost(at, 1) * per_point,
        lost(at, 2) * per_point,
    )


def _cards(view: View, size: Standing) -> tuple[Any, ...]:
    p, hand, draw = view.parameters, view.hand, view.draw_pile
    spare = size.held - view.rules.play.min_deck
    return (
        hand.twos * 0.5,
        hand.threes * 0.5,
        min(draw.twos, 6) * 0.5,
        min(draw.threes, 6) * 0.5,
        min(draw.size, 8) * 0.25,
        min(spare, p.many_cards) * p.per_card,
        spare < 1,
        spare < 2,
        spare < view.rules.play.hand_size,
        gained(size, 1) * p.per_point,
        lost(size, 1) * p.per_point,
        lost(size, 2) * p.per_point,
    )


def _gold(view: View) -> tuple[Any, ...]:
    p, actions, gold = view.parameters, view.rules.actions, view.gold
    kept = within(gold - gold_due(view), p.purse)
    return (
        min(gold, p.purse) * p.per_coin,
        gold >= actions.three_cost,
        gold >= 2 * actions.three_cost,
        kept * p.per_coin,
        kept >= actions.three_cost,
        gold_tax(view, gold + actions.sell_pair_gold) * p.per_point,
    )


def _neighbour(view: View, seen: Guess, gold: int, own_points: int) -> tuple[Any, ...]:
    p = view.parameters
    return (
        min(seen.twos.held, p.many_twos) * p.per_two,
        min(seen.threes.held, p.many_threes) * p.per_three,
        min(seen.size.held - view.rules.play.min_deck, p.many_cards) * p.per_card,
        gained(seen.twos, 1) * p.per_point,
        gained(seen.twos, 2) * p.per_point,
        gained(seen.threes, 1) * p.per_point,
        gained(seen.threes, 2) * p.per_point,
        gained(seen.size, 1) * p.per_point,
        (seen.twos.due + seen.threes.due) * p.per_swing,
        min(gold, p.purse) * p.per_coin,
        within(seen.points - own_points, 2 * p.swing) * p.per_swing,
    )


def _end(view: View, seen: Outlook) -> tuple[Any, ...]:
    p, supply = view.parameters, view.supply
    return (
        min(view.points, view.rules.target) * p.per_target,
        min(max(seen.to_go, 0 - p.swing), 3 * p.swing) * p.per_swing,
        seen.to_go <= 0,
        within(seen.lead, 2 * p.swing) * p.per_swing,
        within(seen.lead, p.swing >> 1) * p.per_point,
        within(seen.across.points - seen.own.points, 2 * p.swing) * p.per_swing,
        min(seen.across.threes.held, p.many_threes) * p.per_three,
        supply.twos * p.per_boxed_two,
        supply.threes * p.per_boxed_three,
        min(supply.twos, 4) * 0.5,
        min(supply.threes, 4) * 0.5,
        supply.twos == 1,
        supply.threes == 1,
        min(supply.ones, 2) * 0.5,
        p.twos_worth,
        p.three_cost,
        p.hand_price,
        p.length,
    )


def _hands_the_win(view: View, to: Guess, own: Guess) -> tuple[bool, bool]:
    """Whether a 2, and a 3, would lift a neighbour to the target and past the player."""
    to_win = max(view.rules.target, own.points) - to.points
    return (
        (to_win > 0) & (to_win <= gained(to.twos, 1)),
        (to_win > 0) & (to_win <= gained(to.threes, 1)),
    )


def _ends_behind(view: View, seen: Outlook, pile: int, other_pile: int, own: Standing) -> bool:
    rules = view.rules
    ends = (pile == 1) & ((other_pile == 0) | (rules.readings.supply_end_either_pile != 0))
    return ends & (seen.lead + gained(own, 1) + rules.play.last_card_points < 0) & (seen.to_go > 0)


def _without_blunders(view: View, seen: Outlook) -> int:
    """Those come up too seldom for training to rule them out."""
    legal, supply, own = view.legal, view.supply, seen.own
    right, left = _hands_the_win(view, seen.right, own), _hands_the_win(view, seen.left, own)
    blunders = (
        where(right[0], giving(legal.all, 2), 0)
        | where(right[1], giving(legal.all, 3), 0)
        | where(left[0], giving(legal.all, 0, 2), 0)
        | where(left[1], giving(legal.all, 0, 3), 0)
        | where(_ends_behind(view, seen, supply.twos, supply.threes, own.twos), legal.take_two, 0)
    )
    last_three = _ends_behind(view, seen, supply.threes, supply.twos, own.threes)
    blunders |= where(last_three, legal.take_three, 0)
    return where(blunders == legal.all, legal.all, legal.all ^ blunders)


@branch_free
def turn(view: View) -> int:
    p, seen = view.parameters, outlook(view)
    features = (
        _clock(view)
        + _ladder(view, seen.own.twos, p.many_twos, p.per_two)
        + _ladder(view, seen.own.threes, p.many_threes, p.per_three)
        + _cards(view, seen.own.size)
        + _gold(view)
        + _neighbour(view, seen.left, view.left.gold, seen.own.points)
        + _neighbour(view, seen.right, view.right.gold, seen.own.points)
        + _end(view, seen)
    )
    return choose(view, p.turn, features, _without_blunders(view, seen))
