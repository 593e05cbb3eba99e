"""The features that the network of a turn reads, scaled to about 1 by `rule_scales.py`.

`gain_by_2` is the points that 2 more cards would bring, and `loss_by_2` what 2 fewer would cost.
`tax_by_2` and `relief_by_2` are the same for the tax on a deck's size. `spare` cards are those
above `min_deck`. Leads are those expected after the coming scoring.
"""

from collections import namedtuple
from typing import Any, NamedTuple

from giramazzo.policy import View, where
from giramazzo_policies.trained.scoring_outlook import (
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

TimingFeatures = namedtuple(
    "TimingFeatures",
    "last_lap one_lap_left left_to_play right_to_play players_to_play first_round deck_stays "
    "auction",
)
CollectionFeatures = namedtuple(
    "CollectionFeatures", "held reward gain_by_1 gain_by_2 gain_by_3 loss_by_1 loss_by_2"
)
PileFeatures = namedtuple(
    "PileFeatures",
    "one_in_hand twos_in_hand threes_in_hand twos_to_draw threes_to_draw cards_to_draw spare "
    "cannot_spare_1 cannot_spare_2 cannot_spare_hand tax_by_1 tax_by_3 relief_by_1 relief_by_2",
)
GoldFeatures = namedtuple(
    "GoldFeatures",
    "held buys_a_three buys_two_threes after_tax after_tax_buys_a_three tax_after_a_pair",
)
NeighbourFeatures = namedtuple(
    "NeighbourFeatures",
    "twos threes spare twos_gain_by_1 twos_gain_by_2 threes_gain_by_1 threes_gain_by_2 tax_by_1 "
    "tax_by_2 tax_by_4 rewards gold lead",
)
RaceFeatures = namedtuple(
    "RaceFeatures",
    "points to_target target_reached lead close_lead across_lead across_threes supply_twos "
    "supply_threes few_twos few_threes last_two last_three few_ones twos_worth three_cost "
    "hand_price game_length",
)
HandSaleFeatures = namedtuple("HandSaleFeatures", "points_change gain_by_1 gold_tax")
CloseFinishFeatures = namedtuple("CloseFinishFeatures", "lead_sign lead gold_over_left")


class TurnFeatures(NamedTuple):
    """The network's inputs, in order. Trained files hold weights for them: never move one."""

    timing: TimingFeatures
    twos: CollectionFeatures
    threes: CollectionFeatures
    piles: PileFeatures
    gold: GoldFeatures
    left: NeighbourFeatures
    right: NeighbourFeatures
    race: RaceFeatures
    hand_sale: HandSaleFeatures
    close_finish: CloseFinishFeatures


FEATURES = [
    f"{group}.{name}"
    for group, kind in TurnFeatures.__annotations__.items()
    for name in kind._fields
]


def _timing(view: View) -> TimingFeatures:
    rules = view.rules
    laps_left = rules.play.laps - view.lap
    first, last = view.place == 1, view.place == rules.players
    to_the_right = rules.readings.turn_direction_right != 0
    return TimingFeatures(
        last_lap=laps_left == 0,
        one_lap_left=laps_left == 1,
        left_to_play=first if to_the_right else not last,
        right_to_play=not last if to_the_right else first,
        players_to_play=(rules.players - view.place) * 0.5,
        first_round=view.round == 1,
        deck_stays=deck_stays(view),
        auction=view.event.auction,
    )


def _collection(view: View, at: TierPosition, many: int, per_card: Any) -> CollectionFeatures:
    per_point = view.parameters.per_point
    return CollectionFeatures(
        held=min(at.held, many) * per_card,
        reward=at.due * view.parameters.per_swing,
        gain_by_1=gained(at, 1) * per_point,
        gain_by_2=gained(at, 2) * per_point,
        gain_by_3=gained(at, 3) * per_point,
        loss_by_1=lost(at, 1) * per_point,
        loss_by_2=lost(at, 2) * per_point,
    )


def _piles(view: View, size: TierPosition) -> PileFeatures:
    p, hand, draw = view.parameters, view.hand, view.draw_pile
    spare = size.held - view.rules.play.min_deck
    return PileFeatures(
        one_in_hand=hand.ones > 0,
        twos_in_hand=hand.twos * 0.5,
        threes_in_hand=hand.threes * 0.5,
        twos_to_draw=min(draw.twos, 6) * 0.5,
        threes_to_draw=min(draw.threes, 6) * 0.5,
        cards_to_draw=min(draw.size, 8) * 0.25,
        spare=min(spare, p.many_cards) * p.per_card,
        cannot_spare_1=spare < 1,
        cannot_spare_2=spare < 2,
        cannot_spare_hand=spare < view.rules.play.hand_size,
        tax_by_1=gained(size, 1) * p.per_point,
        tax_by_3=gained(size, 3) * p.per_point,
        relief_by_1=lost(size, 1) * p.per_point,
        relief_by_2=lost(size, 2) * p.per_point,
    )


def _gold(view: View, due: int, tax_after_a_pair: int) -> GoldFeatures:
    p, actions, gold = view.parameters, view.rules.actions, view.gold
    kept = within(gold - due, p.purse)
    return GoldFeatures(
        held=min(gold, p.purse) * p.per_coin,
        buys_a_three=gold >= actions.three_cost,
        buys_two_threes=gold >= 2 * actions.three_cost,
        after_tax=kept * p.per_coin,
        after_tax_buys_a_three=kept >= actions.three_cost,
        tax_after_a_pair=tax_after_a_pair * p.per_point,
    )


def _neighbour(view: View, seen: Guess, gold: int, own_points: int) -> NeighbourFeatures:
    p = view.parameters
    return NeighbourFeatures(
        twos=min(seen.twos.held, p.many_twos) * p.per_two,
        threes=min(seen.threes.held, p.many_threes) * p.per_three,
        spare=min(seen.size.held - view.rules.play.min_deck, p.many_cards) * p.per_card,
        twos_gain_by_1=gained(seen.twos, 1) * p.per_point,
        twos_gain_by_2=gained(seen.twos, 2) * p.per_point,
        threes_gain_by_1=gained(seen.threes, 1) * p.per_point,
        threes_gain_by_2=gained(seen.threes, 2) * p.per_point,
        tax_by_1=gained(seen.size, 1) * p.per_point,
        tax_by_2=gained(seen.size, 2) * p.per_point,
        tax_by_4=gained(seen.size, 4) * p.per_point,
        rewards=(seen.twos.due + seen.threes.due) * p.per_swing,
        gold=min(gold, p.purse) * p.per_coin,
        lead=within(seen.points - own_points, 2 * p.swing) * p.per_swing,
    )


def _race(view: View, seen: Outlook) -> RaceFeatures:
    p, supply = view.parameters, view.supply
    return RaceFeatures(
        points=min(view.points, view.rules.target) * p.per_target,
        to_target=min(max(seen.to_go, 0 - p.swing), 3 * p.swing) * p.per_swing,
        target_reached=seen.to_go <= 0,
        lead=within(seen.lead, 2 * p.swing) * p.per_swing,
        close_lead=within(seen.lead, p.swing >> 1) * p.per_point,
        across_lead=within(seen.across.points - seen.own.points, 2 * p.swing) * p.per_swing,
        across_threes=min(seen.across.threes.held, p.many_threes) * p.per_three,
        supply_twos=supply.twos * p.per_boxed_two,
        supply_threes=supply.threes * p.per_boxed_three,
        few_twos=min(supply.twos, 4) * 0.5,
        few_threes=min(supply.threes, 4) * 0.5,
        last_two=supply.twos == 1,
        last_three=supply.threes == 1,
        few_ones=min(supply.ones, 2) * 0.5,
        twos_worth=p.twos_worth,
        three_cost=p.three_cost,
        hand_price=p.hand_price,
        game_length=p.length,
    )


def _without_the_hand(view: View) -> Guess:
    deck, hand, points = view.deck, view.hand, gold_taxed(view, view.points, view.gold)
    return guess(
        view, points, deck.twos - hand.twos, deck.threes - hand.threes, deck.size - hand.size
    )


def _hand_sale(view: View, seen: Outlook, rest: Guess, tax: int) -> HandSaleFeatures:
    p = view.parameters
    return HandSaleFeatures(
        points_change=(rest.points - seen.own.points) * p.per_point,
        gain_by_1=(gained(rest.twos, 1) + gained(rest.threes, 1)) * p.per_point,
        gold_tax=tax * p.per_point,
    )


def _close_finish(view: View, seen: Outlook) -> CloseFinishFeatures:
    """When this scoring may end the game, one point can decide it, and gold breaks a tie."""
    p, ends = view.parameters, seen.to_go <= 1
    return CloseFinishFeatures(
        lead_sign=where(ends, within(seen.lead, 1), 0),
        lead=where(ends, within(seen.lead, p.swing >> 1), 0) * p.per_point,
        gold_over_left=within(view.gold - view.left.gold, p.coin) * 4 * p.per_coin,
    )


def turn_features(view: View, seen: Outlook) -> TurnFeatures:
    p, actions = view.parameters, view.rules.actions
    # Ladder look-ups come first: among the features, they would spill those from the registers.
    rest, due = _without_the_hand(view), gold_due(view)
    tax_after_a_pair = gold_tax(view, view.gold + actions.sell_pair_gold)
    tax_after_the_hand = gold_tax(view, view.gold + actions.sell_hand_gold)
    return TurnFeatures(
        timing=_timing(view),
        twos=_collection(view, seen.own.twos, p.many_twos, p.per_two),
        threes=_collection(view, seen.own.threes, p.many_threes, p.per_three),
        piles=_piles(view, seen.own.size),
        gold=_gold(view, due, tax_after_a_pair),
        left=_neighbour(view, seen.left, view.left.gold, seen.own.points),
        right=_neighbour(view, seen.right, view.right.gold, seen.own.points),
        race=_race(view, seen),
        hand_sale=_hand_sale(view, seen, rest, tax_after_the_hand),
        close_finish=_close_finish(view, seen),
    )


def flattened(groups: Any) -> Any:
    """In the order of `FEATURES`. numba adds only plain tuples, and `[:]` makes one."""
    a, b, c, d, e, f, g, h, i, j = groups
    return a[:] + b[:] + c[:] + d[:] + e[:] + f[:] + g[:] + h[:] + i[:] + j[:]
