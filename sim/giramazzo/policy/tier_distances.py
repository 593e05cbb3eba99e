"""Where an amount stands on a ladder of tiers, such as `view.rules.scoring.twos`."""

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import where, word
from giramazzo.kernel.rulebook import Ladder


@inline
def to_next_tier(ladder: Ladder, held: int) -> int:
    """How much more would reach the next tier; 0 if there is none above."""
    missing = word(held & 0)
    for tier in range(ladder.tiers):
        missing = where((missing == 0) & (held < ladder.at[tier]), ladder.at[tier] - held, missing)
    return missing


@inline
def above_tier(ladder: Ladder, held: int) -> int:
    """How much could go without leaving the tier reached; all of it if none is reached."""
    spare = word(held)
    for tier in range(ladder.tiers):
        spare = where(held >= ladder.at[tier], held - ladder.at[tier], spare)
    return spare
