"""Asking another policy what it would do in a player's place."""

from typing import Any

from giramazzo.kernel.machine.cursors import lane_of
from giramazzo.policy.definition import Policy
from giramazzo.policy.new_rules import moves_on_offer
from giramazzo.policy.playing_out import deciding
from giramazzo.policy.view import View, position_of
from giramazzo.translation import _


def preferences(view: View, policy: Policy | str) -> list[int]:
    """A turn's legal moves: the one that `policy` would make, then its choice among the rest, and
    so on. A function that calls this runs in Python."""
    real: Any = deciding.table
    other, lane = real.table_for_playouts(policy), lane_of(position_of(view).game)
    left, ranked = moves_on_offer(view), []
    while len(left) > 1:
        move = other.move_in(real.batch, lane, left)
        if move not in left:
            raise ValueError(_("preferences needs a policy that chooses among view.legal's moves"))
        ranked.append(move)
        left.remove(move)
    return ranked + left
