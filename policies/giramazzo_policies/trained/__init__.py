"""`trained`: networks weigh every legal choice, with weights that `giramazzo train` fitted."""

from pathlib import Path

from giramazzo.policy import Policy
from giramazzo_policies.trained import bidding, turn_choice
from giramazzo_policies.trained.rule_scales import prepare

untrained = Policy(
    turn=turn_choice.turn,
    free_card=bidding.free_card,
    opening=bidding.opening,
    raise_by=bidding.raise_by,
    parameters={"turn": turn_choice.NETWORK, **bidding.NETWORKS},
    prepare=prepare,
    name="untrained",
)
trained = untrained.fitted(Path(__file__).with_name("trained.json"))
# Trained in the same way from another seed. Where the two disagree, a figure is not settled.
trained2 = untrained.fitted(Path(__file__).with_name("trained2.json"))
