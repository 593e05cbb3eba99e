"""From a judge's weights to the widened player's first, with which it plays as it did.

A new feature starts with the weights of the plain one that means the same, and a new action as
likely as taking a 1, the move that does least, and more or less so by what it gains or loses.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from giramazzo.policy import Network
from giramazzo_policies.trained import bidding
from giramazzo_policies.trained.new_rules import decisions
from giramazzo_policies.trained.new_rules.features import NewOfferFeatures, NewTurnFeatures
from giramazzo_policies.trained.new_rules.tables import ACTIONS
from giramazzo_policies.trained.offer_features import OfferFeatures
from giramazzo_policies.trained.turn_features import FEATURES

# Each has a row for each sum: a weight for each input, and then the bias.
Layers = list[NDArray[np.float64]]
# A new feature, and the plain ones whose weights it starts with. A minus turns them round.
_IN_A_TURN = {
    "reward": ["threes.reward"],
    "gain_by_two": ["twos.gain_by_1", "twos.gain_by_2", "twos.gain_by_3"],
    "gain_by_three": ["threes.gain_by_1", "threes.gain_by_2", "threes.gain_by_3"],
    "gain_without_two": ["-twos.loss_by_1", "-twos.loss_by_2"],
    "gain_without_three": ["-threes.loss_by_1", "-threes.loss_by_2"],
    "gain_by_sale": ["-gold.tax_after_a_pair"],
    "decks_stay": ["timing.deck_stays"],
    **{f"{side}_reward": [f"{side}.rewards"] for side in ("left", "right")},
    **{
        f"{side}_gain_by_{card}": [f"{side}.{card}s_gain_by_1", f"{side}.{card}s_gain_by_2"]
        for side in ("left", "right")
        for card in ("two", "three")
    },
}
_IN_AN_OFFER = {
    "card_gain": ["card_gain"],
    "gain_by_two": ["twos_gain_by_1"],
    "gain_by_three": ["threes_gain_by_1"],
}
# The options of a turn at which these actions' moves start.
_TAKE_ONE, _TAKE_THREE, _SELL_PAIR = 4, 8, 17
# A new action's own unit holds `_LIFT` less its gain times `_STRETCH`, down to 0, and each 1 of
# that takes `_SLOPE` from the action's score.
_STRETCH, _LIFT, _SLOPE = 8, 6, 8
# Taken from every score, which changes no odds, so that no bias passes the largest weight.
_LOWERED = 22


def _widened(
    old: Layers, wide: Network, names: Sequence[str], starts: Sequence[Sequence[str]]
) -> Layers:
    """The same function in a network with more inputs and units, but for its new features."""
    sizes = wide.features, *wide.hidden, len(old[-1])
    new = [np.zeros((sums, inputs + 1)) for inputs, sums in pairwise(sizes)]
    for before, after in zip(old, new, strict=True):
        rows, columns = before.shape
        after[:rows, : columns - 1], after[:rows, -1] = before[:, :-1], before[:, -1]
    for column, like in enumerate(starts, start=len(names)):
        for name in like:
            sign = -1 if name.startswith("-") else 1
            new[0][: len(old[0]), column] += sign * old[0][:, names.index(name.lstrip("-"))]
    return new


def _for_turns(weights: Layers, wide: Network) -> Layers:
    starts = [_IN_A_TURN.get(name, ()) for name in NewTurnFeatures._fields]
    return _widened(weights, wide, FEATURES, starts)


def _turn(weights: Layers) -> Layers:
    first, second, last = _for_turns(weights, decisions.NETWORKS["turn"])
    last[:ACTIONS] = last[_TAKE_ONE]
    # The gains are the last features, and their units the last of each layer, before the bias.
    for number in range(ACTIONS):
        own = number - ACTIONS
        first[own, own - 1], first[own, -1], second[own, own - 1] = -_STRETCH, _LIFT, 1
        last[number, own - 1] = -_SLOPE
        last[number, -1] += _SLOPE * _LIFT
    last[:, -1] -= _LOWERED
    return [first, second, last]


def _gifts(weights: Layers) -> Layers:
    """Cards are first chosen as for a 3, or for a sale."""
    first, second, last = _for_turns(weights, decisions.NETWORKS["gifts"])
    for_a_three, for_a_sale = last[_TAKE_THREE:][:9], last[_SELL_PAIR:][:9]
    apart = for_a_three[::3, None] + for_a_sale[None, :3] - for_a_sale[0]
    return [first, second, np.concatenate([for_a_three, for_a_sale, apart.reshape(9, -1)])]


def first_weights(plain: Mapping[str, Layers]) -> dict[str, Layers]:
    starts = [_IN_AN_OFFER.get(name, ()) for name in NewOfferFeatures._fields]
    return {"turn": _turn(plain["turn"]), "gifts": _gifts(plain["turn"])} | {
        name: _widened(plain[name], decisions.NETWORKS[name], OfferFeatures._fields, starts)
        for name in bidding.NETWORKS
    }


WIDENING = f"{decisions.__name__}:untrained", first_weights
