"""A table with its players seated: the kernel's addresses point at their loops."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from giramazzo.errors import RunError
from giramazzo.kernel.batch_runner import Muting, Schedule, Table
from giramazzo.kernel.machine.calls import Callback, call
from giramazzo.kernel.machine.cursors import one, read_only
from giramazzo.kernel.machine.layout import LANES, Layout, Memory
from giramazzo.kernel.new_moves import (
    NEW_MOVE,
    move_within,
    moves_by_word,
    offer,
    with_pass_replaced,
)
from giramazzo.kernel.policy_calls import IllegalAnswer, PolicyRaised
from giramazzo.kernel.rulebook import FIRST_NEW_ACTION
from giramazzo.kernel.state import ALL_DECISIONS, DECISIONS, TURN, Batch
from giramazzo.kernel.turn_order import seat_of
from giramazzo.policy.definition import Policy, own_decisions
from giramazzo.policy.fault_messages import describe_answer, describe_error, describe_position
from giramazzo.policy.line_up import LineUp, contestant, seated
from giramazzo.policy.parameters import lay_out
from giramazzo.policy.playing_out import deciding
from giramazzo.policy.reply_encoding import REPLIES
from giramazzo.policy.vectorised_loops import loop_for
from giramazzo.policy.view import VIEW_MAKERS, View, position_of
from giramazzo.settings import Settings
from giramazzo.translation import _

# Is given the games, whose columns are arrays, and the function that has the player reply. Before
# it calls that, it may narrow what is offered; afterwards, it may read the replies.
Referee = Callable[[Batch, Callable[[], None]], None]


@dataclass(frozen=True)
class _Decider:
    function: Callable[[View], Any]
    parameters: Layout
    of_0_1: bool
    guides: tuple[Policy, ...]


class SeatedTable(Table):
    def __init__(self, settings: Settings, line_up: LineUp, muting: Muting) -> None:
        super().__init__(settings, line_up.seatings, muting)
        self.line_up, self._settings = line_up, settings
        self._for_playouts: dict[tuple[Policy | str, bool], SeatedTable] = {}
        # Each policy that runs in Python, with the first decision that does, and why.
        self._slow: dict[str, tuple[str, Callable[[], str]]] = {}
        self._deciders: list[list[_Decider]] = []
        self._callbacks: list[Callback] = []
        self._referees: list[Callback] = []
        self._lane_in_python = 0
        self._caller: _Decider | None = None
        for number, each in enumerate(line_up.contestants):
            noisy = round(each.noise * ALL_DECISIONS)
            self._seat(number, each.deciders, range(noisy, ALL_DECISIONS))
        for number, each in enumerate(line_up.contestants):
            if each.noise:
                self._seat(number, each.stand_in, range(self.batch.players[number].share_from))

    @property
    def warnings(self) -> dict[str, str]:
        """One line for each policy that runs in Python, slowly."""
        warning = _(
            "Policy {name} runs slowly, in Python, because its {decision} cannot be compiled "
            "({cause}). To make it fast, use only numbers, tuples, if, for and plain functions of "
            "its own file."
        )
        return {
            name: warning.format(name=name, decision=decision, cause=why_not())
            for name, (decision, why_not) in self._slow.items()
        }

    def refit(self, number: int, policy: Policy) -> None:
        """Give a contestant the parameters of `policy`, in the decisions that it defines."""
        fresh = lay_out(policy.name, policy, read_only(self.batch).rules)
        for decision in own_decisions(policy):
            if type(fresh) is not type(present := self.parameters_of(number, decision)):
                raise RunError(
                    _("Policy {name}: what its prepare returns changed shape.").format(
                        name=policy.name
                    )
                )
            present._memory[:] = fresh._memory

    def parameters_of(self, number: int, decision: int) -> Any:
        """The memory that a contestant's view shows as `parameters` in this decision."""
        return self._deciders[number][decision].parameters

    def around_turns(self, referee: Referee, only: int | None = None) -> None:
        """Let `referee` step in at each turn of every contestant, or `only` of that one."""
        for player in list(self.batch.players)[: self.batch.player_count]:
            if only in (None, player.policy):
                loop, parameters = player.loops[TURN], player.parameters[TURN]
                self._referees.append(Callback(partial(self._refereed, referee, loop, parameters)))
                player.loops[TURN] = self._referees[-1].address

    def _refereed(self, referee: Referee, loop: int, parameters: int, count: int) -> None:
        def ask() -> None:
            if not call(loop, self.batch, parameters, self.batch.question.replies, count):
                raise PolicyRaised

        referee(self.batch._at(slice(0, count)), ask)

    def table_for_playouts(self, policy: Policy | str) -> "SeatedTable":
        assert self._caller
        policy = next((each for each in self._caller.guides if each.name == policy), policy)
        key = policy, self._caller.of_0_1
        if key not in self._for_playouts:
            new_actions = [each.name for each in self._settings.new_actions]
            alone = seated([contestant(policy, self.players, new_actions)], (0,) * self.players)
            alone = alone.as_in_0_1() if self._caller.of_0_1 else alone
            self._for_playouts[key] = SeatedTable(self._settings, alone, Muting())
        return self._for_playouts[key]

    def move_in(self, batch: Batch, lane: int, moves: Sequence[int]) -> int:
        """Which of the moves contestant 0 would make, in a game of another table's open turn."""
        decider, player = self._deciders[0][TURN], self.batch.players[0]
        questions, game = batch._at(slice(0, LANES)).question, one(batch, lane)
        question = game.question
        kept = batch._memory[question._offset :][: question._size].copy()
        question.legal = sum(move for move in moves if move < NEW_MOVE)
        for number in range(batch.rules.new_action_count):
            question.new_legal[number] = sum(move_within(move, number) for move in moves)
        offer(game, player.barred)
        try:
            compiled = all(each.address != player.loops[TURN] for each in self._callbacks)
            words = batch, player.parameters[TURN], questions.replies, lane + 1
            if compiled and call(player.loops[TURN], *words):
                return with_pass_replaced(game, question.replies.reply)
            view = VIEW_MAKERS[TURN](game, decider.parameters, TURN)
            return with_pass_replaced(game, REPLIES[TURN](decider.function(view)))
        finally:
            batch._memory[question._offset :][: question._size] = kept

    def _seat(self, number: int, deciders: Sequence[Policy], share: range) -> None:
        who = self.line_up.contestants[number]
        player = self.batch.players[self.batch.player_count]
        self.batch.player_count += 1
        player.policy, player.barred = number, who.barred
        for bit, action in enumerate(self.catalogue.actions[FIRST_NEW_ACTION:]):
            player.barred |= (action.name in who.barred_new) << bit
        player.share_from, player.share_to = share.start, share.stop
        rules = read_only(self.batch).rules
        laid_out = {each: lay_out(who.name, each, rules) for each in set(deciders)}
        self._deciders.append([])
        for decision, policy in enumerate(deciders):
            decider = _Decider(
                getattr(policy, DECISIONS[decision]), laid_out[policy], policy._of_0_1, who.guides
            )
            self._deciders[-1].append(decider)
            loop = loop_for(decider.function, decision, type(decider.parameters))
            player.loops[decision] = loop.address or self._in_python(decider, decision)
            player.parameters[decision] = decider.parameters._memory.ctypes.data
            if loop.why_not:
                self._slow.setdefault(who.name, (DECISIONS[decision], loop.why_not))

    def _view(self, decider: _Decider, decision: int, lane: int) -> View:
        return VIEW_MAKERS[decision](one(self.batch, lane), decider.parameters, decision)

    def _asked(self, count: int = LANES) -> list[int]:
        lanes: list[int] = np.flatnonzero(self.batch._at(slice(0, count)).question.asked).tolist()
        return lanes

    def _in_python(self, decider: _Decider, decision: int) -> int:
        self._callbacks.append(Callback(partial(self._reply_in_python, decider, decision)))
        return self._callbacks[-1].address

    def _reply_in_python(self, decider: _Decider, decision: int, count: int) -> None:
        # In a playout, another table's policy is waiting to go on.
        outer, self._caller = getattr(deciding, "table", None), decider
        for lane in self._asked(count):
            if self.batch.stop:
                raise KeyboardInterrupt
            self._lane_in_python, deciding.table = lane, self
            answer = decider.function(self._view(decider, decision, lane))
            one(self.batch, lane).question.replies.reply = REPLIES[decision](answer)
        deciding.table = outer

    def play(self, seed: int, schedule: Schedule) -> Memory:
        try:
            return super().play(seed, schedule)
        except IllegalAnswer:
            raise self._fault(seed, self.batch.question.illegal, None) from None
        except PolicyRaised:
            error = next((each.error for each in self._callbacks if each.error), None)
            lane = self._lane_in_python if error else self._lane_that_raises()
            raise self._fault(seed, lane, error or RuntimeError(_("it failed"))) from error

    def _lane_that_raises(self) -> int:
        """A compiled loop does not say where it failed, so it is asked for one lane at a time."""
        question = self.batch._at(slice(0, LANES)).question
        player = self.batch.players[question.player]
        loop, parameters = player.loops[question.decision], player.parameters[question.decision]
        for lane in self._asked():
            question.asked = np.arange(LANES) == lane
            if not call(loop, self.batch, parameters, question.replies, lane + 1):
                return lane
        raise AssertionError("a loop failed, and then did not")

    def _fault(self, seed: int, lane: int, error: BaseException | None) -> RunError:
        question = one(self.batch, lane).question
        decision, seat = question.decision, seat_of(question.speaker)
        policy = self.seating()[seat]
        number = next(k for k, player in enumerate(self.batch.players) if player.policy == policy)
        decider = self._deciders[number][decision]
        if decision == TURN and error is None:
            offer(one(self.batch, lane), 0)
        view = self._view(decider, decision, lane)
        moves = moves_by_word(self.catalogue)
        # Compiled code keeps neither the value returned nor the exception, so Python runs it again.
        try:
            answer = decider.function(view)
            what = (
                describe_error(error) if error else describe_answer(decision, answer, view, moves)
            )
        except (Exception, SystemExit) as raised:
            what = describe_error(raised)
        game = self.game_number(position_of(view).game.slot)
        return RunError(
            _(
                "Policy {name} {did}\n"
                "This was in game {game} of seed {seed}, with {players} players: {position}"
            ).format(
                name=self.line_up.contestants[policy].name,
                did=what,
                game=game,
                seed=seed,
                players=self.players,
                position=describe_position(decision, seat, view, moves),
            )
        )
