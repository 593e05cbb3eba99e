"""`trained`: networks weigh every legal choice, with weights that `giramazzo train` fitted."""

from pathlib import Path

from giramazzo.policy import Policy
from giramazzo_policies.trained import bidding, turn_choice
from giramazzo_policies.trained.new_rules.first_weights import WIDENING
from giramazzo_policies.trained.rule_scales import prepare

untrained = Policy(
    turn=turn_choice.turn,
    free_card=bidding.free_card,
    opening=bidding.opening,
    raise_by=bidding.raise_by,
    parameters={"turn": turn_choice.NETWORK, **bidding.NETWORKS},
    prepare=prepare,
    name="untrained",
    _widening=WIDENING,
)
_HERE = Path(__file__).parent
# The four judges, each trained from nothing with its own seed by `tools/judges.py`.
trained = untrained.fitted(_HERE / "trained.json")
trained2 = untrained.fitted(_HERE / "trained2.json")
trained3 = untrained.fitted(_HERE / "trained3.json")
trained4 = untrained.fitted(_HERE / "trained4.json")
# Release 0.1's `trained` and `trained2`, which keep their seeded games.
trained_v1 = untrained.fitted(_HERE / "trained_v1.json")
trained2_v1 = untrained.fitted(_HERE / "trained2_v1.json")
