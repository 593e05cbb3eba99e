"""What moves the chances of winning, by playing games out again from each step of each round.

The chances are a martingale, so the variance of who wins is the sum of their squared swings, and
each swing has one source. A swing is measured by playouts from just before it and just after it, in
pairs that meet the same later luck. Products of different pairs leave the playouts' own noise out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import array
from giramazzo.kernel.machine.layout import LANES, columns_of
from giramazzo.kernel.result_rows import WHOLE_WIN, carried_columns
from giramazzo.kernel.state import GOES_ON, Batch
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.stats.round_and_auction_rows import wins_in
from giramazzo.stats.tallies import Tally

Array = NDArray[Any]
SOURCES = ("seat", "draws", "events", "choices")
# A round's steps, in order: its event, its shuffles, and what the players leave to chance.
STEPS = ("events", "draws", "choices")
PLAYOUTS = 8
MOST_GAMES = LANES // len(STEPS)
# More than the questions of any auction, which count up from a playout's own number.
_APART = 2**16
_COLUMNS = columns_of(Batch)


class Sample(NamedTuple):
    """Games that are replayed together."""

    first: int
    games: int
    seating: int


class _Pause(NamedTuple):
    """The games that go on, between two rounds."""

    round: int
    first: int
    shuffles: int
    slots: Array
    state: Array


@dataclass
class _Replay:
    """A watcher that starts each game three times from a pause: with new luck throughout, with the
    round's own event, and with its own shuffles too. What players leave to chance is always new."""

    table: SeatedTable
    columns: Array
    pause: _Pause
    keys: Array
    playout: int

    def __call__(self, moment: str, games: Batch) -> None:
        batch, pause = self.table.batch, self.pause
        if moment == "set_up":
            state = np.tile(pause.state, len(STEPS))
            self.table.memory[self.columns[:, None] + np.arange(games.live)] = state
            batch.round, batch.first, batch.shuffles = pause.round, pause.first, pause.shuffles
            self._own = array(games.key.low), array(games.key.high)
            # The first round has no event.
            self._keep_own_luck(games, 1 if pause.round else 2)
        elif moment == "event":
            self._keep_own_luck(games, 2)
        elif moment == "opening":
            # The raises are numbered from 0 again, so they need another key.
            keys: Any = array(games.key.low).take(array(games.lot.game), mode="clip")
            games.question.key.low = keys ^ self.playout
        elif moment == "scoring":
            self._keep_own_luck(games, len(STEPS))
            batch.watched = 0
        # A decision's luck depends on this number, and a hand's does not.
        if moment in ("set_up", "sale"):
            batch.question.number = self.playout * _APART

    def _keep_own_luck(self, games: Batch, from_step: int) -> None:
        kept = np.arange(games.live) >= from_step * len(self.keys)
        new = np.tile(self.keys.T, len(STEPS))
        games.key.low, games.key.high = np.where(kept, self._own, new)


class _Games:
    def __init__(self, table: SeatedTable, seed: int, sample: Sample) -> None:
        self.table, self.seed, self.sample = table, seed, sample
        carried = carried_columns(table.batch.rules, table.catalogue)
        self.columns = carried[carried != _COLUMNS["slot"]]
        luck = np.random.PCG64([seed, sample.first]).random_raw(PLAYOUTS * sample.games)
        self.keys = luck.view(np.int32).reshape(PLAYOUTS, -1, 2)
        self.pauses: list[_Pause] = []
        table.watch(["set_up", "scoring"], self._pause)
        self.wins = self._played(sample.games, sample.seating)

    def _pause(self, moment: str, games: Batch) -> None:
        lanes = np.flatnonzero((array(games.ending) == GOES_ON) | (moment == "set_up"))
        if len(lanes):
            slots, state = array(games.slot)[lanes], self.columns[:, None] + lanes
            now = games.round, games.first, games.shuffles
            self.pauses.append(_Pause(*now, slots, self.table.memory[state]))

    def _played(self, games: int, seating: int) -> Array:
        """Twelfths of a win over a fair share, by game and seat. An unfinished game has 0."""
        rows = self.table.play(self.seed, np.array([[self.sample.first, 1, games, seating]]))
        wins = wins_in(rows[0], self.table.players)[:games]
        return wins - wins.any(axis=1, keepdims=True) * (WHOLE_WIN // self.table.players)

    def played_out(self, pause: _Pause, seating: int) -> Array:
        """By step, playout, game and seat. A game that is over keeps its result."""
        found = np.tile(self.wins, (len(STEPS), PLAYOUTS, 1, 1))
        for playout, keys in enumerate(self.keys):
            replay = _Replay(self.table, self.columns, pause, keys[pause.slots], playout + 1)
            self.table.watch(["set_up", "event", "opening", "sale", "scoring"], replay)
            wins = self._played(len(STEPS) * len(pause.slots), seating)
            found[:, playout, pause.slots] = np.split(wins, len(STEPS))
        return found


def _squared(moves: Array) -> Array:
    """For each game: its swing squared, times the ordered pairs of playouts."""
    squared: Array = (moves.sum(axis=-3) ** 2 - (moves**2).sum(axis=-3)).sum(axis=-1)
    return squared


def swings(seed: int, rounds: int, tables: Sequence[SeatedTable], sample: Sample) -> Tally:
    """The figures, each a share of all the swings:

    ("source", source)
    ("settled", round)    those up to the end of each of the first `rounds`; 0 is before the first
    ("whole",)            all the swings over the variance of who wins, which must come to 1
    """
    games, seatings = _Games(tables[0], seed, sample), len(tables[0].seatings)
    start, *later = games.pauses
    by_seating = [games.played_out(start, seating) for seating in range(seatings)]
    by_round = [by_seating[sample.seating], *(games.played_out(x, sample.seating) for x in later)]
    end = np.tile(games.wins, (1, PLAYOUTS, 1, 1))
    # Scaled, so that the mean over the seatings is a whole number.
    chances, by_seat = np.concatenate([*by_round, end]) * seatings, np.sum(by_seating, axis=0)[0]
    seat, who_sits = _squared(by_seat), _squared(chances[0] - by_seat)
    steps = _squared(np.diff(chances, axis=0)).reshape(-1, len(STEPS), sample.games)
    sources = dict(zip(STEPS, steps.sum(axis=0), strict=True), seat=seat)
    sources["choices"] += who_sits
    settled, tally = np.cumsum([seat + who_sits, *steps.sum(axis=1)], axis=0), Tally()
    for source, part in sources.items():
        tally.count(("source", source), part, settled[-1])
    for number in range(rounds + 1):
        tally.count(("settled", number), settled[min(number, len(steps))], settled[-1])
    tally.count(("whole",), settled[-1], _squared(chances[-1]))
    return tally
