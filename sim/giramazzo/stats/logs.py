"""What every player held at every scoring, as tidy rows. Watching is slow, so it is for samples."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.rulebook import GROUPS
from giramazzo.kernel.state import Batch
from giramazzo.kernel.table import Schedule, Table, array

Rows = dict[str, NDArray[np.int64]]

# One row for each player at each scoring. Games, rounds, seats and tiers count from 1 (tier 0 is
# none), and `policy` is a place in the line-up's contestants. `X_held` is what group X looked at,
# after the groups before it were paid; `gold` and `points` are what the whole scoring left.
ROUND_COLUMNS = (
    *("game", "round", "seat", "policy"),
    *(f"{group}_{what}" for group in GROUPS for what in ("held", "tier")),
    *("gold", "points"),
)


class _Scorings:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.blocks: list[NDArray[np.int64]] = []

    def __call__(self, moment: str, games: Batch) -> None:
        numbers = self.table.game_number(array(games.slot).astype(np.int64))
        for seat, policy in enumerate(self.table.seating()):
            lines = list(games.sheets[seat])
            block = np.empty((len(ROUND_COLUMNS), len(numbers)), np.int64)
            columns = [numbers, games.round, seat + 1, policy]
            columns += [array(column) for line in lines for column in (line.held, line.tier)]
            columns += [array(lines[-1].gold), array(lines[-1].points)]
            for target, column in zip(block, columns, strict=True):
                target[:] = column
            self.blocks.append(block)

    def take(self) -> Rows:
        joined, self.blocks = np.concatenate(self.blocks, axis=1), []
        in_order = joined[:, np.argsort(joined[0], kind="stable")]
        return dict(zip(ROUND_COLUMNS, in_order, strict=True))


def round_rows(table: Table, seed: int, schedule: Schedule) -> Iterator[Rows]:
    """Play the games, and give their rows a batch at a time, by game, round and seat."""
    scorings = _Scorings(table)
    table.watch(["scoring"], scorings)
    for batch in range(len(schedule)):
        table.play(seed, schedule[batch : batch + 1])
        yield scorings.take()
