"""The one compiled function that Python calls: it plays batches of games and fills their rows."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.machine.compiling import BARE, compiled, source_digest
from giramazzo.kernel.machine.cursors import laid_over
from giramazzo.kernel.machine.layout import Memory
from giramazzo.kernel.playouts import resume
from giramazzo.kernel.result_rows import History, Offsets, complete_rows, retire
from giramazzo.kernel.rounds import begin_round, end_round, play_laps
from giramazzo.kernel.set_up import seat_games, set_up
from giramazzo.kernel.state import BATCH, ROW, Batch
from giramazzo.kernel.watchers import AFTER_SET_UP, show

# The columns of a schedule, which has one line for each batch.
FIRST_GAME, STRIDE, GAMES, SEATING = range(4)
_SIGNATURE = (
    "void(int32[::1], int32[:, ::1], int64, int64[:, ::1], int32[:, ::1],"
    " uint32[::1], uint32[:, ::1], int8[:, ::1])"
)


def play(
    memory: Memory,
    rows: Memory,
    seed: int,
    schedule: NDArray[np.int64],
    seatings: Memory,
    carried: Offsets,
    recorded: Offsets,
    leaders: History,
) -> None:
    batch: Batch = laid_over(BATCH, memory)
    for number in range(len(schedule)):
        batch.number, batch.shown, count = number, 0, schedule[number, GAMES]
        seating = seatings[schedule[number, SEATING]]
        for index in range(batch.player_count):
            player = batch.players[index]
            player.seats = 0
            for seat in range(batch.rules.players):
                player.seats |= (seating[seat] == player.policy) << seat
        seat_games(batch, seed, schedule[number, FIRST_GAME], schedule[number, STRIDE], count)
        resumed = batch.start.move_count > 0
        if resumed:
            resume(batch)
        else:
            set_up(batch)
        show(batch, AFTER_SET_UP)
        while batch.live:
            if not resumed:
                begin_round(batch)
            play_laps(batch, resumed)
            resumed = False
            end_round(batch)
            retire(memory, rows[number], carried, recorded, leaders)
        complete_rows(laid_over(ROW, rows[number]), count, batch.rules, seating)


@cache
def kernel() -> Callable[..., None]:
    return compiled(play, _SIGNATURE, version=source_digest("kernel"), **BARE)
