"""The features of a free card or an auction, named like a turn's. `lead` is the present one."""

from collections import namedtuple

from giramazzo.policy import View, where
from giramazzo_policies.trained.scoring_outlook import (
    deck_stays,
    gained,
    gold_due,
    guess,
    on_the_right,
    to_the_end,
    within,
)

# The networks' inputs, in order. Trained files hold weights for them: never move one.
OfferFeatures = namedtuple(
    "OfferFeatures",
    "is_two is_three card_gain twos twos_gain_by_1 twos_gain_by_2 twos_gain_by_4 threes "
    "threes_gain_by_1 threes_gain_by_2 threes_gain_by_4 right_twos_gain_by_1 "
    "right_threes_gain_by_1 right_threes spare cannot_spare_1 cannot_spare_2 tax_by_1 first_lap "
    "last_lap players_to_play deck_stays gold no_gold bid gold_after_bid_and_tax "
    "raise_leaves_a_three richest_rival rivals_cannot_reraise bidders lead to_target supply_twos "
    "supply_threes last_two last_three twos_worth three_cost",
)


def offer_features(view: View, bid: int, richest: int) -> OfferFeatures:
    p, rules, deck, supply = view.parameters, view.rules, view.deck, view.supply
    card, gold, lead = view.card, view.gold, view.lead
    own = guess(view, view.points, deck.twos, deck.threes, deck.size)
    twos, threes, spare = own.twos, own.threes, deck.size - rules.play.min_deck
    passed = view.passed_on
    right = guess(
        view,
        lead,
        on_the_right(rules.players, rules.cards.twos - supply.twos - deck.twos, passed.twos),
        on_the_right(
            rules.players, rules.cards.threes - supply.threes - deck.threes, passed.threes
        ),
        deck.size,
    )
    card_gain = where(card == 2, gained(twos, 1), where(card == 3, gained(threes, 1), 0))
    return OfferFeatures(
        is_two=card == 2,
        is_three=card == 3,
        card_gain=card_gain * p.per_point,
        twos=min(twos.held, p.many_twos) * p.per_two,
        twos_gain_by_1=gained(twos, 1) * p.per_point,
        twos_gain_by_2=gained(twos, 2) * p.per_point,
        twos_gain_by_4=gained(twos, 4) * p.per_point,
        threes=min(threes.held, p.many_threes) * p.per_three,
        threes_gain_by_1=gained(threes, 1) * p.per_point,
        threes_gain_by_2=gained(threes, 2) * p.per_point,
        threes_gain_by_4=gained(threes, 4) * p.per_point,
        right_twos_gain_by_1=gained(right.twos, 1) * p.per_point,
        right_threes_gain_by_1=gained(right.threes, 1) * p.per_point,
        right_threes=min(right.threes.held, p.many_threes) * p.per_three,
        spare=min(spare, p.many_cards) * p.per_card,
        cannot_spare_1=spare < 1,
        cannot_spare_2=spare < 2,
        tax_by_1=gained(own.size, 1) * p.per_point,
        first_lap=view.lap == 1,
        last_lap=view.lap == rules.play.laps,
        players_to_play=(rules.players - view.place) * 0.5,
        deck_stays=deck_stays(view),
        gold=min(gold, p.purse) * p.per_coin,
        no_gold=gold == 0,
        bid=min(bid, p.purse) * p.per_coin,
        gold_after_bid_and_tax=within(gold - bid - gold_due(view), p.purse) * p.per_coin,
        raise_leaves_a_three=gold - bid > rules.actions.three_cost,
        richest_rival=min(richest, p.purse) * p.per_coin,
        rivals_cannot_reraise=richest <= bid + p.coin,
        bidders=view.bidders * 0.5,
        lead=within(lead, 2 * p.swing) * p.per_swing,
        to_target=min(to_the_end(view, view.points - min(lead, 0)), 4 * p.swing) * p.per_swing,
        supply_twos=min(supply.twos, 8) * 0.25,
        supply_threes=min(supply.threes, 8) * 0.25,
        last_two=supply.twos == 1,
        last_three=supply.threes == 1,
        twos_worth=p.twos_worth,
        three_cost=p.three_cost,
    )
