"""A table of one game, whose kernel waits in a thread of its own at each decision."""

import threading
from contextvars import copy_context
from queue import SimpleQueue

from giramazzo.errors import RunError
from giramazzo.kernel.batch_runner import Table, schedule_of
from giramazzo.kernel.machine.calls import Callback, call
from giramazzo.kernel.machine.cursors import one
from giramazzo.kernel.machine.vectors import WIDTH
from giramazzo.kernel.new_moves import with_pass_replaced
from giramazzo.kernel.policy_calls import PolicyRaised
from giramazzo.kernel.state import DECISIONS, OPENING, TURN, Row
from giramazzo.kernel.watchers import Stopped
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.policy.view import View
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot, snapshot_of
from giramazzo.runner.scenario import Scenario
from giramazzo.translation import _


class PausingTable(SeatedTable):
    """The kernel asks this table in place of the policies, which run only in `consult`.

    The two threads take turns, so the caller reads the memory only while the kernel stands still.
    """

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario.settings, scenario.line_up, scenario.muting)
        self.row: Row | None = None  # once the game is over
        self.bids: list[int] = []  # the replies in an auction since the last turn
        self._question = one(self.batch, 0).question
        self._seed = 0
        self._thread: threading.Thread | None = None
        self._replies: SimpleQueue[int | None] = SimpleQueue()
        self._stops: SimpleQueue[BaseException | None] = SimpleQueue()
        self._pausing = Callback(self._pause)
        self._loops = [list(player.loops) for player in self.batch.players]
        for player in self.batch.players:
            for decision in range(len(DECISIONS)):
                player.loops[decision] = self._pausing.address

    def begin(self, seed: int, game: int) -> None:
        """Play game number `game`, from 1, up to its first decision."""
        self.leave()
        self._replies, self._stops = SimpleQueue(), SimpleQueue()
        self._seed, self.row, self.bids, self.batch.stop = seed, None, [], 0
        self._thread = threading.Thread(
            target=copy_context().run, args=(self._run, game), name="giramazzo-game", daemon=True
        )
        self._thread.start()
        self._wait()

    def reply(self, word: int) -> None:
        """Play on to the next decision, or to the end."""
        self.bids = [*self.bids, word] if self._question.decision >= OPENING else []
        self._replies.put(word)
        self._wait()

    def leave(self, timeout: float | None = None) -> None:
        """End the kernel's thread. A garbage collection may call this, from any thread."""
        if self._thread and self._thread.is_alive():
            self.stop()
            self._replies.put(None)
            if self._thread is not threading.current_thread():
                self._thread.join(timeout)

    def _wait(self) -> None:
        if error := self._stops.get():
            raise error

    def _run(self, game: int) -> None:
        try:
            rows = Table.play(self, self._seed, schedule_of(game - 1, game, len(self.seatings)))
            self.row = Row(rows.reshape(-1))
            self._stops.put(None)
        except BaseException as error:
            if not (self.batch.stop and isinstance(error, PolicyRaised | Stopped)):
                self._stops.put(error)

    def _pause(self, _count: int) -> None:
        if self._question.asked:
            self._stops.put(None)
            word = self._replies.get()
            if word is None:
                raise Stopped
            self._question.replies.reply = word

    def asked_view(self) -> View:
        question = self._question
        return self._view(self._deciders[question.player][question.decision], question.decision, 0)

    def seen_by(self, seat: int) -> ViewSnapshot:
        """Any seat, whether it is asked or not, and after the end too."""
        return snapshot_of(self.memory, seat, self._question.decision if self.row is None else TURN)

    def consult(self) -> int:
        """The word of the policy that has the asked seat. It runs in the caller's thread."""
        question = self._question
        player, decision = question.player, question.decision
        parameters = self.batch.players[player].parameters[decision]
        if call(self._loops[player][decision], self.batch, parameters, question.replies, WIDTH):
            reply = question.replies.reply
            return with_pass_replaced(one(self.batch, 0), reply) if decision == TURN else reply
        error = next((each.error for each in self._callbacks if each.error), None)
        for each in self._callbacks:
            each.error = None
        if isinstance(error, KeyboardInterrupt):
            raise error
        raise self.fault(error or RuntimeError(_("it failed"))) from error

    def fault(self, error: BaseException | None = None) -> RunError:
        """Of the policy that was consulted. Without an error, its answer was illegal."""
        return self._fault(self._seed, 0, error)
