"""What every player held at every scoring, as tidy rows. Watching is slow, so it is for samples."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from giramazzo.kernel.machine.layout import LANES, columns_of
from giramazzo.kernel.rulebook import GROUPS
from giramazzo.kernel.state import Batch
from giramazzo.kernel.table import Schedule, Table

Rows = dict[str, NDArray[np.int64]]
_STARTS = columns_of(Batch)

# One row for each player at each scoring. Games, rounds, seats and tiers count from 1 (tier 0 is
# none), and `policy` is a place in the line-up's contestants. `X_held` is what group X looked at,
# after the groups before it were paid; `gold` and `points` are what the whole scoring left.
ROUND_COLUMNS = (
    *("game", "round", "seat", "policy"),
    *(f"{group}_{what}" for group in GROUPS for what in ("held", "tier")),
    *("gold", "points"),
)


class _Scorings:
    """A watcher that only copies, since it holds up every thread while it runs."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.blocks: list[NDArray[np.int32]] = []
        self.rounds: list[int] = []
        scored = [f"{number}.{what}" for number in range(len(GROUPS)) for what in ("held", "tier")]
        scored += [f"{len(GROUPS) - 1}.{what}" for what in ("gold", "points")]
        seats = (["slot", *(f"sheets.{s}.{each}" for each in scored)] for s in range(table.players))
        # Reading columns by name, one at a time, would cost more than playing the round.
        self.starts = [_STARTS[column] for seat in seats for column in seat]
        self.columns = sliding_window_view(table.memory, LANES)

    def __call__(self, moment: str, games: Batch) -> None:
        self.blocks.append(self.columns[self.starts, : games.live])
        self.rounds += [games.round] * games.live

    def take(self) -> Rows:
        """The rows of the batch that was just played."""
        table, copied = self.table, np.concatenate(self.blocks, axis=1)
        order = np.argsort(copied[0], kind="stable")
        by_seat = copied[:, order].reshape(table.players, -1, len(order))
        slots, *scored = (
            np.stack(each, 1, dtype=np.int64).ravel() for each in zip(*by_seat, strict=True)
        )
        columns = [
            table.game_number(slots),
            np.repeat(np.array(self.rounds, np.int64)[order], table.players),
            np.tile(np.arange(1, table.players + 1), len(order)),
            np.tile(table.seating(), len(order)),
            *scored,
        ]
        self.blocks, self.rounds = [], []
        return dict(zip(ROUND_COLUMNS, columns, strict=True))


def round_rows(table: Table, seed: int, schedule: Schedule) -> Iterator[Rows]:
    """Play the games, and give their rows a batch at a time, by game, round and seat."""
    scorings = _Scorings(table)
    table.watch(["scoring"], scorings)
    for batch in range(len(schedule)):
        table.play(seed, schedule[batch : batch + 1])
        yield scorings.take()
