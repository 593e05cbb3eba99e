"""What the author of a policy imports. `docs/python-policies.md` is the guide."""

from giramazzo.kernel.machine.lanes import where
from giramazzo.kernel.measures import measure_of
from giramazzo.kernel.new_scoring import due_from
from giramazzo.policy.definition import Bid, Policy, branch_free
from giramazzo.policy.delegation import preferences
from giramazzo.policy.move_choice import any_of, giving, highest, lowest, roll
from giramazzo.policy.network import Network, choose
from giramazzo.policy.new_rules import any_move, event_is, new_move, to_come
from giramazzo.policy.playing_out import each_move, playouts
from giramazzo.policy.tier_distances import above_tier, to_next_tier
from giramazzo.policy.view import View

__all__ = [
    "Bid",
    "Network",
    "Policy",
    "View",
    "above_tier",
    "any_move",
    "any_of",
    "branch_free",
    "choose",
    "due_from",
    "each_move",
    "event_is",
    "giving",
    "highest",
    "lowest",
    "measure_of",
    "new_move",
    "playouts",
    "preferences",
    "roll",
    "to_come",
    "to_next_tier",
    "where",
]
