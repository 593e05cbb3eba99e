"""The moments at which a watcher may look at the games, for traces, logs and training."""

from giramazzo.kernel.machine.calls import call
from giramazzo.kernel.machine.compiling import step
from giramazzo.kernel.state import Batch

MOMENTS = (
    *("set_up", "event", "free_card", "deal", "opening", "raise", "sale"),
    *("turn", "scoring"),
)
(
    AFTER_SET_UP,
    AFTER_EVENT,
    AFTER_FREE_CARD,
    AFTER_DEAL,
    AFTER_OPENING,
    AFTER_RAISE,
    AFTER_SALE,
    AFTER_TURN,
    AFTER_SCORING,
) = range(len(MOMENTS))


class Stopped(Exception):
    """The batch was told to stop, or its watcher failed."""


@step
def show(batch: Batch, moment: int) -> None:
    """Call the watcher, if it wants this moment. Every turn gets here, so it polls `stop` too."""
    if batch.stop:
        raise Stopped
    if (batch.watched >> moment) & 1:
        if not call(batch.watcher, batch, batch.watcher_memory, batch.question.replies, moment):
            raise Stopped
        batch.shown += 1
