"""Tables at which a test can overhear the players."""

import random
from pathlib import Path

import numpy as np

from giramazzo.kernel.machine.calls import Callback, call
from giramazzo.kernel.rows import ROW_COLUMNS
from giramazzo.kernel.state import DECISIONS
from giramazzo.kernel.table import schedule_of
from giramazzo.policy.line_up import line_up
from giramazzo.runner.version import Version
from giramazzo.settings import Rules
from twin.generated import generated_rules

EXAMPLES = Path(__file__).parents[2] / "policies" / "examples"


def table_of(policies, rules=None, players=4, seating="all"):
    return Version(Rules().replace(rules or {}), line_up(policies, players, seating)).table()


def generated(number):
    return generated_rules(random.Random(number))


def outcomes(table, games, seed=0):
    """Each column of the games' rows, by name."""
    schedule = schedule_of(0, games, len(table.seatings))
    batches = zip(table.play(seed, schedule), schedule, strict=True)
    rows = np.hstack([batch[:, :count] for batch, (_, _, count, _) in batches])
    return {name: rows[column].tolist() for name, column in ROW_COLUMNS.items()}


def overhear(table, player, listener):
    """Call `listener(decision, asked, answer)` in place of each of a player's decisions.

    `asked` is the lanes in which it is to decide, and `answer()` makes it do so, each time anew.
    """
    batch, seated = table.batch, table.batch.players[player]

    def in_place_of(decision, loop):
        def overheard(count):
            question = batch._at(slice(0, count)).question
            asked = np.flatnonzero(question.asked)

            def answer():
                assert call(loop, batch, seated.parameters[decision], batch.question.replies, count)
                return question.replies.reply[asked].tolist()

            listener(DECISIONS[decision], asked, answer)

        table._callbacks.append(Callback(overheard))
        return table._callbacks[-1].address

    for decision in range(len(DECISIONS)):
        seated.loops[decision] = in_place_of(decision, seated.loops[decision])
