"""Positions that a guide gets into, with what the judges would do there (DAgger: Ross and others,
2011). A position is a copy of a batch at a question, so any compiled policy can be asked it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.auction import PER_GOLD
from giramazzo.kernel.batch_runner import array, schedule_of
from giramazzo.kernel.machine.calls import Callback, call
from giramazzo.kernel.machine.layout import LANES, new_memory
from giramazzo.kernel.move_masks import BY_ACTION
from giramazzo.kernel.new_moves import NEW_MOVE
from giramazzo.kernel.state import FREE_CARD, OPENING, RAISE_BY, TURN, Batch
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.policy.toml_rules.rule_tables import LISTS
from giramazzo.studies.train.judges import JUDGES

Array = NDArray[Any]
DECISION_OF = dict(zip(LISTS, (TURN, TURN, FREE_CARD, OPENING, RAISE_BY), strict=True))
UNANIMOUS = 2 * len(JUDGES)
# The copies kept from each table, by decision.
_KEPT = (14, 3, 5, 5)


class Positions:
    """Of one kind of decision."""

    def __init__(
        self, decision: int, batches: Sequence[Batch], judges: Sequence[SeatedTable]
    ) -> None:
        self.decision, self._batches = decision, batches
        self._asked = [array(each.question.asked) != 0 for each in batches]
        self._votes = np.array([self.replies(each) for each in judges])
        self._actions = self._action_of(self._votes)

    def __len__(self) -> int:
        return int(self._votes.shape[1])

    def replies(self, table: SeatedTable, decision: int | None = None) -> Array:
        """Those of the table's contestant 0, by its function for this or another decision."""
        player, found = table.batch.players[0], [np.zeros(0, np.int32)]
        decision = self.decision if decision is None else decision
        loop, parameters = player.loops[decision], player.parameters[decision]
        for batch, asked in zip(self._batches, self._asked, strict=True):
            replies = batch.question.replies
            call(loop, batch, parameters, replies, len(asked))
            found.append(array(replies.reply)[asked])
        return np.concatenate(found)

    def _action_of(self, replies: Array) -> Array:
        """A reply without its details: the cards given, or the gold bid."""
        if self.decision == TURN:
            old = sum(number * ((replies & moves) != 0) for number, moves in enumerate(BY_ACTION))
            return np.where(replies < NEW_MOVE, old, -(replies // NEW_MOVE))
        return replies % PER_GOLD if self.decision == OPENING else replies != 0

    def agreement(self, replies: Array) -> Array:
        """For each position, up to `UNANIMOUS`: a point for each judge who takes that action, and
        one more if with the same cards or gold."""
        found: Array = (self._votes == replies).sum(axis=0) + self.same_action(replies).sum(axis=0)
        return found

    def same_action(self, replies: Array) -> Array:
        """By judge and position."""
        found: Array = self._actions == self._action_of(replies)
        return found


def _sample(table: SeatedTable, rng: np.random.Generator) -> list[list[Batch]]:
    """By decision. A question is kept the more likely, the more games it is put in (weighted
    reservoir sampling)."""
    player, batch = table.batch.players[0], table.batch
    loops, kept = list(player.loops), [dict[float, Batch]() for _each in _KEPT]

    def ask(decision: int, count: int) -> None:
        own, asked = kept[decision], array(batch._at(slice(0, count)).question.asked)
        key, is_full = np.count_nonzero(asked) / rng.exponential(), len(own) == _KEPT[decision]
        if key > (min(own) if is_full else 0):
            memory = own.pop(min(own))._memory if is_full else new_memory(Batch._size)
            memory[:] = table.memory
            own[key] = Batch(memory)._at(slice(0, count))
        call(loops[decision], batch, player.parameters[decision], batch.question.replies, count)

    callbacks = [Callback(partial(ask, decision)) for decision in range(len(loops))]
    for decision, each in enumerate(callbacks):
        player.loops[decision] = each.address
    table.play(int(rng.integers(2**63)), schedule_of(0, LANES * table.players, table.players))
    for decision, loop in enumerate(loops):
        player.loops[decision] = loop
    return [list(each.values()) for each in kept]


def positions_met(
    tables: Sequence[SeatedTable], judges: Sequence[SeatedTable], rng: np.random.Generator
) -> list[Positions]:
    """By decision, those of contestant 0 at these tables."""
    samples = [_sample(each, rng) for each in tables]
    return [
        Positions(decision, [batch for each in samples for batch in each[decision]], judges)
        for decision in range(len(_KEPT))
    ]
