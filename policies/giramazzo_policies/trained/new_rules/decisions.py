"""The four decisions. A turn chooses a move of the rulebook or a new action, and then its cards."""

from typing import Any

from giramazzo.policy import Bid, Network, Policy, View, branch_free, choose, new_move, where
from giramazzo_policies.trained import bidding, turn_choice
from giramazzo_policies.trained.bidding import opens_with, raises_by, takes_free_card
from giramazzo_policies.trained.new_rules.features import (
    ActionFeatures,
    NewOfferFeatures,
    NewTurnFeatures,
    action_features,
    new_offer_features,
    new_turn_features,
)
from giramazzo_policies.trained.new_rules.prospects import prospects
from giramazzo_policies.trained.new_rules.tables import ACTIONS, GIFT_OPTIONS, prepare
from giramazzo_policies.trained.turn_choice import without_blunders
from giramazzo_policies.trained.turn_features import flattened, turn_features

_PLAIN = turn_choice.NETWORK
_FEATURES = _PLAIN.features + len(NewTurnFeatures._fields) + len(ActionFeatures._fields)
# A unit more in each layer for each new action, which starts by passing on its gain.
_HIDDEN = tuple(units + ACTIONS for units in _PLAIN.hidden)
NETWORKS = {
    # The rulebook's moves leave the lowest options unused, and the new actions take those.
    "turn": Network(_FEATURES, _HIDDEN),
    "gifts": Network(_FEATURES + ACTIONS, _PLAIN.hidden, options=GIFT_OPTIONS),
    **{
        name: Network(plain.features + len(NewOfferFeatures._fields), plain.hidden, plain.options)
        for name, plain in bidding.NETWORKS.items()
    },
}


def _gifts(view: View, features: Any, chosen: int) -> int:
    """The option of `gifts` for the chosen action, where that has several moves."""
    p, options = view.parameters, chosen & 0
    for number in range(view.rules.new_action_count):
        for index in range(p.move_counts[number]):
            move = p.moves[number][index]
            legal = new_move(view, number, move[0], move[1], move[2]) != 0
            options |= where(legal & (chosen == 1 << number), move[3], 0)
    which = chosen == 1, chosen == 2, chosen == 4, chosen == 8
    return choose(view, p.gifts, features + which, options, True)


@branch_free
def turn(view: View) -> int:
    p, known = view.parameters, prospects(view)
    of_actions = action_features(view, known)
    new = new_turn_features(view, known)[:] + of_actions[:]
    features = flattened(turn_features(view, known.seen)) + new
    actions = where(of_actions.legal_0, 1, 0) | where(of_actions.legal_1, 2, 0)
    actions |= where(of_actions.legal_2, 4, 0) | where(of_actions.legal_3, 8, 0)
    only_new = (actions != 0) & (view.legal.pass_ != 0)
    options = actions | where(only_new, 0, without_blunders(view, known.seen))
    found = chosen = choose(view, p.turn, features, options)
    gifts = _gifts(view, features, chosen) if p.chooses_gifts else chosen | -1
    for number in range(view.rules.new_action_count):
        for index in range(p.move_counts[number]):
            move = p.moves[number][index]
            is_it = (chosen == 1 << number) & ((gifts & move[3]) != 0)
            found = where(is_it, new_move(view, number, move[0], move[1], move[2]), found)
    return found


@branch_free
def free_card(view: View) -> bool:
    return takes_free_card(view, new_offer_features(view, prospects(view))[:])


@branch_free
def opening(view: View) -> Bid:
    return opens_with(view, new_offer_features(view, prospects(view))[:])


@branch_free
def raise_by(view: View) -> int:
    return raises_by(view, new_offer_features(view, prospects(view))[:])


untrained = Policy(
    turn=turn,
    free_card=free_card,
    opening=opening,
    raise_by=raise_by,
    parameters=NETWORKS,
    prepare=prepare,
    name="untrained",
)
