"""Cards that come outside a turn, for nothing or at an auction. Each decision has its network."""

from typing import Any

from giramazzo.policy import Bid, Network, View, branch_free, choose, where
from giramazzo_policies.trained.offer_features import OfferFeatures, offer_features

_FEATURES, _HIDDEN = len(OfferFeatures._fields), (16,)
NETWORKS = {
    "free_card": Network(_FEATURES, _HIDDEN, options=2),
    "opening": Network(_FEATURES, _HIDDEN, options=10),
    "raise_by": Network(_FEATURES, _HIDDEN, options=4),
}
# The options of a free card and of a raise.
_NO, _YES, _TWO_COINS, _UNBEATABLE = 1, 2, 4, 8
# An opening is `_NO`, or one of three bids on one of three cards.
_ON_ONE, _ON_TWO, _ON_THREE = 0b111 << 1, 0b111 << 4, 0b111 << 7
_LOWEST, _A_COIN_MORE, _OUTBIDDING_ALL = 0b1001001 << 1, 0b1001001 << 2, 0b1001001 << 3


def _richest_rival(view: View) -> int:
    """A bid of this much cannot be raised."""
    richest = 0
    for turns in range(1, view.rules.players):
        rival = view.after(turns)
        richest = max(richest, where(rival.still_in, rival.gold, 0))
    return richest


def takes_free_card(view: View, extra: Any) -> bool:
    """`extra`, here and below, is a tuple of features for a network that has more."""
    features = offer_features(view, view.bid, _richest_rival(view))[:] + extra
    return choose(view, view.parameters.free_card, features, _NO | _YES) == _YES


def opens_with(view: View, extra: Any) -> Bid:
    p, supply, lowest, richest = view.parameters, view.supply, view.lowest_bid, _richest_rival(view)
    more, unbeatable = lowest + p.coin, min(richest, view.gold)
    cards = where(supply.ones > 0, _ON_ONE, 0) | where(supply.twos > 0, _ON_TWO, 0)
    cards |= where(supply.threes > 0, _ON_THREE, 0)
    bids = where(more <= unbeatable, _A_COIN_MORE, 0) | where(more < unbeatable, _OUTBIDDING_ALL, 0)
    options = (cards & (_LOWEST | bids)) | where(view.must_open, 0, _NO)
    chosen = choose(view, p.opening, offer_features(view, lowest, richest)[:] + extra, options)
    card = where(chosen & _ON_ONE, 1, where(chosen & _ON_TWO, 2, where(chosen & _ON_THREE, 3, 0)))
    bid = where(chosen & _A_COIN_MORE, more, where(chosen & _OUTBIDDING_ALL, unbeatable, 0))
    return Bid(card, where(chosen & _LOWEST, lowest, bid))


def raises_by(view: View, extra: Any) -> int:
    p, richest, spare = view.parameters, _richest_rival(view), view.gold - view.bid
    unbeatable = min(richest, view.gold) - view.bid
    options = _NO | _YES | where(2 * p.coin <= unbeatable, _TWO_COINS, 0)
    options |= where(2 * p.coin < unbeatable, _UNBEATABLE, 0)
    chosen = choose(view, p.raise_by, offer_features(view, view.bid, richest)[:] + extra, options)
    more = where(chosen == _TWO_COINS, 2 * p.coin, where(chosen == _UNBEATABLE, unbeatable, 0))
    return where(chosen == _YES, min(p.coin, spare), more)


@branch_free
def free_card(view: View) -> bool:
    return takes_free_card(view, ())


@branch_free
def opening(view: View) -> Bid:
    return opens_with(view, ())


@branch_free
def raise_by(view: View) -> int:
    return raises_by(view, ())
