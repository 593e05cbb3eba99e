"""Lists of lanes, for work that concerns only a few of the games."""

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.cursors import lane_of, one
from giramazzo.kernel.machine.lanes import Mask, first_lane, lanes_of
from giramazzo.kernel.state import Batch


@inline
def list_lanes(games: Batch, chosen: Mask, listed: int) -> int:
    """Add the block's chosen games to the first `listed`, and say how many are listed now."""
    lanes = lanes_of(chosen & (games.playing != 0))
    while lanes:
        one(games, listed).listed = lane_of(games) + first_lane(lanes)
        lanes &= lanes - 1
        listed += 1
    return listed
