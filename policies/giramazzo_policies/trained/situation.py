"""The features of a turn: what the network is told."""

from typing import Any

from giramazzo.policy import View, where
from giramazzo_policies.trained.outlook import (
    Guess,
    Outlook,
    TierPosition,
    deck_stays,
    gained,
    gold_due,
    gold_tax,
    gold_taxed,
    guess,
    lost,
    within,
)

FEATURES = 92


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


def _ladder(view: View, at: TierPosition, many: int, per_card: Any) -> tuple[Any, ...]:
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


def _cards(view: View, size: TierPosition) -> tuple[Any, ...]:
    p, hand, draw = view.parameters, view.hand, view.draw_pile
    spare = size.held - view.rules.play.min_deck
    return (
        hand.ones > 0,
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
        gained(size, 3) * p.per_point,
        lost(size, 1) * p.per_point,
        lost(size, 2) * p.per_point,
    )


def _gold(view: View, due: int, tax_after_a_pair: int) -> tuple[Any, ...]:
    p, actions, gold = view.parameters, view.rules.actions, view.gold
    kept = within(gold - due, p.purse)
    return (
        min(gold, p.purse) * p.per_coin,
        gold >= actions.three_cost,
        gold >= 2 * actions.three_cost,
        kept * p.per_coin,
        kept >= actions.three_cost,
        tax_after_a_pair * p.per_point,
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
        gained(seen.size, 2) * p.per_point,
        gained(seen.size, 4) * p.per_point,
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


def _without_the_hand(view: View) -> Guess:
    deck, hand, points = view.deck, view.hand, gold_taxed(view, view.points, view.gold)
    return guess(
        view, points, deck.twos - hand.twos, deck.threes - hand.threes, deck.size - hand.size
    )


def _selling_the_hand(view: View, seen: Outlook, rest: Guess, tax: int) -> tuple[Any, ...]:
    p = view.parameters
    return (
        (rest.points - seen.own.points) * p.per_point,
        (gained(rest.twos, 1) + gained(rest.threes, 1)) * p.per_point,
        tax * p.per_point,
    )


def _photo_finish(view: View, seen: Outlook) -> tuple[Any, ...]:
    """When this scoring may end the game, a point decides, and after it a coin."""
    p, ends = view.parameters, seen.to_go <= 1
    return (
        where(ends, within(seen.lead, 1), 0),
        where(ends, within(seen.lead, p.swing >> 1), 0) * p.per_point,
        within(view.gold - view.left.gold, p.coin) * 4 * p.per_coin,
    )


def situation(view: View, seen: Outlook) -> tuple[Any, ...]:
    p, actions = view.parameters, view.rules.actions
    # Whatever climbs a ladder comes first. A loop among the features would park them in memory.
    rest, due = _without_the_hand(view), gold_due(view)
    tax_after_a_pair = gold_tax(view, view.gold + actions.sell_pair_gold)
    tax_after_the_hand = gold_tax(view, view.gold + actions.sell_hand_gold)
    return (
        _clock(view)
        + _ladder(view, seen.own.twos, p.many_twos, p.per_two)
        + _ladder(view, seen.own.threes, p.many_threes, p.per_three)
        + _cards(view, seen.own.size)
        + _gold(view, due, tax_after_a_pair)
        + _neighbour(view, seen.left, view.left.gold, seen.own.points)
        + _neighbour(view, seen.right, view.right.gold, seen.own.points)
        + _end(view, seen)
        + _selling_the_hand(view, seen, rest, tax_after_the_hand)
        + _photo_finish(view, seen)
    )
