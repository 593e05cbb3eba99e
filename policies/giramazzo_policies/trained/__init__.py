"""`trained`: networks weigh every legal choice, with weights that `giramazzo train` fitted."""

from pathlib import Path

from giramazzo.policy import Policy
from giramazzo_policies.trained import bidding, turns
from giramazzo_policies.trained.measures import prepare

untrained = Policy(
    turn=turns.turn,
    free_card=bidding.free_card,
    opening=bidding.opening,
    raise_by=bidding.raise_by,
    parameters={"turn": turns.NETWORK, **bidding.NETWORKS},
    prepare=prepare,
    name="untrained",
)
trained = untrained.fitted(Path(__file__).with_name("trained.json"))
# Trained in the same way from another seed. Where the two disagree, a figure is not settled.
trained2 = untrained.fitted(Path(__file__).with_name("trained2.json"))
