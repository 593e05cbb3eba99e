"""The kernel from Python: the memory of one batch, and the call that plays games in it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.entry import FIRST_GAME, GAMES, SEATING, STRIDE, kernel
from giramazzo.kernel.machine.calls import Callback
from giramazzo.kernel.machine.lanes import Lanes
from giramazzo.kernel.machine.layout import LANES, Memory, new_memory
from giramazzo.kernel.result_rows import carried_columns, recorded_columns
from giramazzo.kernel.rule_encoding import write_rules
from giramazzo.kernel.rulebook import MOST_PLAYERS
from giramazzo.kernel.state import Batch, Row
from giramazzo.kernel.watchers import MOMENTS, Stopped
from giramazzo.settings import Settings
from giramazzo.settings.catalogue import catalogue_of, names_of

Schedule = NDArray[np.int64]
Seating = tuple[int, ...]
# Called with the moment's name and the games still going, whose columns read as arrays.
Watcher = Callable[[str, Batch], None]


@dataclass(frozen=True)
class Muting:
    """Events that are turned as usual and do nothing: whole kinds, or the card of one round."""

    kinds: tuple[str, ...] = ()
    round: int = 0


def schedule_of(start: int, stop: int, seatings: int, batch_size: int = LANES) -> Schedule:
    """Batches for the games from `start` up to `stop`, counted from 0. Seatings take turns."""
    lines = [
        (first, seatings, min(batch_size, len(range(first, stop, seatings))), first % seatings)
        for opener in range(start, min(stop, start + seatings))
        for first in range(opener, stop, seatings * batch_size)
    ]
    return np.array(lines, np.int64).reshape(-1, 4)


def array(column: Lanes) -> NDArray[np.int32]:
    """A `Lanes` column that was read from Python, as a plain numpy array."""
    return np.asarray(cast(Any, column))


class Table:
    """One thread's games. `policy/seated_table.py` fills in `batch.players`."""

    def __init__(self, settings: Settings, seatings: Sequence[Seating], muting: Muting) -> None:
        self.memory = new_memory(Batch._size)
        self.batch = batch = Batch(self.memory)
        self.players = len(seatings[0])
        write_rules(batch.rules, settings, self.players)
        self.catalogue = catalogue_of(settings)
        events = names_of(self.catalogue.events)
        batch.muted_events = sum(1 << events.index(kind) for kind in muting.kinds)
        batch.muted_round = muting.round
        self.seatings = np.zeros((len(seatings), MOST_PLAYERS), np.int32)
        self.seatings[:, : self.players] = seatings
        self.schedule = schedule_of(0, 0, 1)
        self._columns = [
            columns(batch.rules, self.catalogue) for columns in (carried_columns, recorded_columns)
        ]
        self._leaders = np.zeros((settings.play.max_rounds + 1, LANES), np.int8)
        self._rows = new_memory(0)
        self._watcher: Callback | None = None

    def watch(self, moments: Collection[str], watcher: Watcher) -> None:
        self._watcher = Callback(lambda moment: watcher(MOMENTS[moment], self.going_on()))
        self.batch.watcher = self._watcher.address
        self.batch.watched = sum(1 << MOMENTS.index(moment) for moment in moments)

    def going_on(self) -> Batch:
        return self.batch._at(slice(0, self.batch.live))

    def game_number(self, slot: Any) -> Any:
        """The number, from 1, of the game in a slot of the batch that is being played."""
        line = self.schedule[self.batch.number]
        return line[FIRST_GAME] + line[STRIDE] * slot + 1

    def seating(self) -> Seating:
        """The policy in each seat, in the batch that is being played."""
        found = self.seatings[self.schedule[self.batch.number, SEATING], : self.players]
        return tuple(found.tolist())

    def stop(self) -> None:
        """From another thread: `play` raises `Stopped` within a turn."""
        self.batch.stop = 1

    def play(self, seed: int, schedule: Schedule) -> Memory:
        """The rows by batch, column and game. The next call writes over them."""
        assert 0 <= schedule[:, GAMES].min() <= schedule[:, GAMES].max() <= LANES
        words = len(schedule) * Row._size
        if len(self._rows) < words:
            self._rows = new_memory(words)
        rows = self._rows[:words].reshape(len(schedule), -1)
        self.schedule = schedule
        signed_seed = seed if seed < 2**63 else seed - 2**64
        work = (*self._columns, self._leaders)
        try:
            kernel()(self.memory, rows, signed_seed, schedule, self.seatings, *work)
        except Stopped:
            if self._watcher and self._watcher.error:
                raise self._watcher.error from None
            raise
        return rows.reshape(len(schedule), -1, LANES)
