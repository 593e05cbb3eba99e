"""`trained`: weighs every legal choice, with weights that `giramazzo train` fitted."""

from dataclasses import replace
from pathlib import Path

from giramazzo.policy import Policy
from giramazzo_policies.trained.bidding import free_card, opening, raise_by
from giramazzo_policies.trained.turns import turn
from giramazzo_policies.trained.weights import HAND_SET, prepare, prepare_with_care

untrained = Policy(
    turn=turn,
    free_card=free_card,
    opening=opening,
    raise_by=raise_by,
    parameters=HAND_SET,
    prepare=prepare,
    name="untrained",
)
_careful = replace(untrained, prepare=prepare_with_care)
trained = _careful.fitted(Path(__file__).with_name("trained.json"))
# Trained in the same way from another seed. Where the two disagree, a figure is not settled.
trained2 = _careful.fitted(Path(__file__).with_name("trained2.json"))
