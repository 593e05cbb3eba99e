"""One game, a decision at a time, for `play` and the environment.

Its position is the scenario, the seed, the game's number and the decisions so far. So going back,
resuming and copying are all replays.
"""

import os
import weakref
from collections.abc import Iterable
from typing import Any, NamedTuple

from giramazzo.kernel.result_rows import WHOLE_WIN
from giramazzo.kernel.trace import Moment, Trace
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.interactive.decisions import Answer, Decision, answer_in, decision_in
from giramazzo.runner.interactive.forks import Fork, fork_of
from giramazzo.runner.interactive.pausing_table import PausingTable
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import Catalogue


class SeatAnswer(NamedTuple):
    seat: int
    answer: Answer


def made_in(moments: Iterable[Moment], catalogue: Catalogue) -> list[SeatAnswer]:
    """The decisions of a traced game."""
    return [SeatAnswer(m["seat"], answer) for m in moments if (answer := answer_in(m, catalogue))]


class GameResult(NamedTuple):
    ending: str
    win_shares: tuple[float, ...]


class NotAllowed(ValueError):
    """The answer is not legal now. The game is as it was."""


class SteppedGame:
    """`decision` is the open one, or None at the end. Call `start` first."""

    def __init__(self, scenario: Scenario, *, traced: bool = False) -> None:
        with Executor(threads=1) as executor:
            executor.compile([scenario])
        self.scenario, self.seed, self.game = scenario, 0, 1
        self.made: list[SeatAnswer] = []
        self.decision: Decision | None = None
        self._table, self._trace = PausingTable(scenario), Trace(scenario.catalogue)
        if traced:
            self._table.watch(Trace.watched, self._trace)
        else:
            # Only a watched game draws the hand that follows a player's last turn.
            self._table.watch(["turn"], lambda *_: None)
        # The process in which the kernel stands at this position, if there is one.
        self._paused_in: int | None = None
        # The kernel's thread holds only the table, so a game that is dropped ends it.
        finalizer: Any = weakref.finalize(self, self._table.leave, 1.0)
        finalizer.atexit = False

    def start(self, seed: int, game: int = 1, made: Iterable[SeatAnswer] = ()) -> None:
        """Game number `game`, from 1, after these decisions."""
        made = list(made)
        self.close()
        self.seed, self.game, self.made, self._trace.moments = seed, game, [], []
        self._table.begin(seed, game)
        self._arrive()
        for seat, answer in made:
            if self.decision and self.decision.seat != seat:
                raise NotAllowed(f"Seat {seat + 1} is not the one to decide.")
            self.take(answer)

    def close(self) -> None:
        """Let the kernel's thread go. Using the game again replays it."""
        self._paused_in = None
        self._table.leave()

    def _arrive(self) -> None:
        table = self._table
        over = table.row is not None
        self.decision = None if over else decision_in(table.asked_view(), table.catalogue)
        self._paused_in = os.getpid()

    def _paused_table(self) -> PausingTable:
        """Replays the game if its thread was lost: to a fork, or to Ctrl-C during a step."""
        if self._paused_in != os.getpid():
            self.start(self.seed, self.game, self.made)
        return self._table

    def take(self, answer: Answer) -> None:
        table, decision = self._paused_table(), self.decision
        if not decision or not decision.allows(answer):
            raise NotAllowed(f"{answer} is not legal now.")
        self._paused_in = None
        table.reply(decision.reply_for(answer))
        self.made.append(SeatAnswer(decision.seat, answer))
        self._arrive()

    def policy_answer(self) -> Answer:
        """What the policy in the deciding seat would do. Nothing is done."""
        table = self._paused_table()
        assert self.decision
        answer = self.decision.answer_for(table.consult())
        if answer is None:
            raise table.fault()
        return answer

    def seen_by(self, seat: int) -> ViewSnapshot:
        return self._paused_table().seen_by(seat)

    def fork(self) -> Fork:
        """The open decision, to be played on from elsewhere."""
        table = self._paused_table()
        return fork_of(table.memory, table.asked_view(), table.bids)

    def moments(self) -> list[Moment]:
        """The trace so far, of a traced game. It holds everybody's cards."""
        row = self._paused_table().row
        return list(self._trace.moments) if row is None else self._trace.close(row)

    def outcome(self) -> GameResult:
        row = self._paused_table().row
        assert row is not None
        shares = tuple(row.wins[seat] / WHOLE_WIN for seat in range(self.scenario.players))
        return GameResult(self._table.catalogue.endings[row.ending - 1].name, shares)
