"""Playing a game on from any of its decisions, many times, with fresh luck.

The kernel's own playouts start at a turn, from a view. A fork also starts at a bid or a free card,
and from the cards as they really lie: new games begin as usual, and a watcher then lays the
position over them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import Table, array, schedule_of
from giramazzo.kernel.machine.calls import Callback, call
from giramazzo.kernel.machine.layout import LANES, Memory, columns_of, new_memory
from giramazzo.kernel.policy_calls import PolicyRaised
from giramazzo.kernel.result_rows import ROW_COLUMNS
from giramazzo.kernel.rulebook import NO_EVENT
from giramazzo.kernel.state import FREE_CARD, OPENING, RAISE_BY, TURN, Batch, Start
from giramazzo.policy.determinisation import determinise
from giramazzo.policy.view import View, position_of

# In place of a reply: the table's own policy decides.
OWN_CHOICE = -1

_TABLE = ("supply", "bank", "point_bank", "event", "decks_moved", "passed_left")
_COLUMNS = columns_of(Batch)
_STATE = [
    at for path, at in _COLUMNS.items() if path in _TABLE or path.startswith(("seats", "tally.ev"))
]
_KEY = [_COLUMNS["key.low"], _COLUMNS["key.high"]]
_CLOCK = ("round", "lap", "place", "first", "shuffles")


class Fork(NamedTuple):
    """An open decision, copied out of the kernel."""

    decision: int  # its index in `DECISIONS`
    clock: dict[str, int]
    state: Memory  # with everybody's cards
    seen: Memory  # a `Start`, made from the decider's view alone
    earlier: tuple[int, ...]  # the replies that lead to it from the start of an auction or offer

    def before_the_deal(self) -> "Fork":
        """Of a round's first decision: the event has been turned, and no hand is drawn yet."""
        return self._replace(decision=FREE_CARD, earlier=())


class Endings(NamedTuple):
    """Each is by deal, reply and seat."""

    wins: NDArray[np.int32]  # in twelfths
    points: NDArray[np.int32]
    scored: NDArray[np.int32]  # the points after the first scoring


def fork_of(memory: Memory, view: View, bids: Sequence[int]) -> Fork:
    """Of a batch's one game. `bids` are the replies in an auction since the last turn."""
    batch, decision, seen = Batch(memory), position_of(view).decision, new_memory(Start._size)
    determinise(view, Start(seen))
    # The state already holds any free card that an earlier player took.
    earlier = {TURN: (), FREE_CARD: (0,) * (view.place - 1)}.get(decision, tuple(bids))
    clock = {name: getattr(batch, name) for name in _CLOCK}
    return Fork(decision, clock, memory[_STATE], seen, earlier)


def _columns(table: Table) -> Memory:
    """Indexed by where a column starts."""
    return sliding_window_view(table.memory, LANES, writeable=True)


def _dealt(table: Table, fork: Fork, seed: int, deals: range) -> Memory:
    """A key and a state for each deal, with the unseen cards dealt as for any playout."""
    batch, dealt = table.batch, []

    def keep(_moment: str, _games: Batch) -> None:
        dealt.append(_columns(table)[_KEY + _STATE])
        batch.live = 0

    table.memory[batch.start._offset :][: Start._size] = fork.seen
    batch.start.move_count = 1
    table.watch(["set_up"], keep)
    table.play(seed, schedule_of(deals.start, deals.stop, 1))
    batch.start.move_count = 0
    return dealt[0]


class _Entry:
    """Steers a batch of new games to the fork, and gives the replies there."""

    def __init__(self, table: Table, fork: Fork, state: Memory, replies: Memory) -> None:
        self._table, self._fork, self._state = table, fork, state
        self._script: list[int | Memory] = [*fork.earlier, replies]
        self._stops = self._way_in()
        self._player = player = table.batch.players[0]
        self._loops, self._scripted = list(player.loops), Callback(self._reply)
        self.scored: list[Memory] = []
        table.watch([*self._stops, "scoring"], self._watch)
        for decision in (OPENING, RAISE_BY) if fork.decision >= OPENING else (fork.decision,):
            player.loops[decision] = self._scripted.address

    def _way_in(self) -> dict[str, dict[str, int]]:
        """The moments at which the position is laid, each with what is to differ from it."""
        decision, clock = self._fork.decision, self._fork.clock
        if decision != FREE_CARD:
            # An auction's event would hold one before the turn.
            return {"deal": {"event": NO_EVENT} if decision == TURN else {}}
        if clock["lap"] == 1:
            return {"set_up": {"round": clock["round"] - 1}, "event": {}}
        lap_before = {"lap": clock["lap"] - 1, "place": self._table.players - 1}
        return {"deal": lap_before, "turn": lap_before}

    def _lay(self, **otherwise: int) -> None:
        _columns(self._table)[_KEY + _STATE] = self._state
        games = self._table.batch._at(slice(0, LANES))
        for name, value in (self._fork.clock | otherwise).items():
            setattr(games, name, value)

    def _watch(self, moment: str, games: Batch) -> None:
        seats = [games.seats[seat] for seat in range(self._table.players)]
        if moment == "scoring":
            self.scored, games.watched = [array(seat.points) for seat in seats], 0
        elif moment in self._stops:
            self._lay(**self._stops.pop(moment))
            for seat in seats if moment == "event" else ():
                seat.draw, seat.hand = seat.draw + seat.hand, 0

    def _reply(self, count: int) -> None:
        batch, given = self._table.batch, self._script.pop(0)
        decision, replies = batch.question.decision, batch._at(slice(0, LANES)).question.replies
        if decision == TURN:
            self._lay()
        if np.any(given == OWN_CHOICE):
            parameters = self._player.parameters[decision]
            if not call(self._loops[decision], batch, parameters, replies, count):
                raise PolicyRaised
        merged: Any = np.where(given == OWN_CHOICE, array(replies.reply), given)
        replies.reply = merged
        if not self._script:
            self.leave()

    def leave(self) -> None:
        for decision, loop in enumerate(self._loops):
            self._player.loops[decision] = loop


def _batch(
    table: Table, fork: Fork, replies: Sequence[int], seed: int, deals: range, face_up: bool
) -> Endings:
    games, first = len(deals) * len(replies), fork.clock["first"]
    lanes = np.minimum(np.arange(LANES), games - 1)
    state = _dealt(table, fork, seed, deals)[:, lanes // len(replies)]
    if face_up:
        state[len(_KEY) :] = fork.state[:, None]
    else:
        fork = fork._replace(clock=fork.clock | {"first": 0})
    entry = _Entry(table, fork, state, np.array(replies, np.int32)[lanes % len(replies)])
    try:
        (rows,) = table.play(seed, schedule_of(0, games, 1))
    finally:
        entry.leave()
    # A view counts its seats from the round's first player.
    seats = np.roll(np.arange(table.players), 0 if face_up else first)
    wins, points = (rows[ROW_COLUMNS[f"{name}.0"] + seats] for name in ("wins", "points"))
    by_seat = wins, points, np.array(entry.scored)[seats]
    return Endings._make(x[:, :games].T.reshape(len(deals), len(replies), -1) for x in by_seat)


def play_on(
    table: Table, fork: Fork, replies: Sequence[int], seed: int, deals: range, *, face_up: bool
) -> Endings:
    """Give each reply, and play to the end, once for each deal. The table seats one policy.

    Deal number N has the luck of the seed's game N + 1, whatever the reply. Unless the cards are
    `face_up`, it also deals anew those that the decider cannot see.
    """
    size = LANES // len(replies)
    cuts = (deals[start : start + size] for start in range(0, len(deals), size))
    batches = [_batch(table, fork, replies, seed, cut, face_up) for cut in cuts]
    return Endings._make(map(np.concatenate, zip(*batches, strict=True)))
