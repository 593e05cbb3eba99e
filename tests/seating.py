"""Tables at which a test can overhear the players."""

import random
from functools import cache
from pathlib import Path

import numpy as np

from games import rows_of, scenario_of
from giramazzo.kernel.machine.calls import Callback, call
from giramazzo.kernel.state import DECISIONS
from giramazzo.settings import Rules
from twin.generated import generated_rules

EXAMPLES = Path(__file__).parents[1] / "policies" / "examples"


def table_of(policies, rules=None, players=4, seating="all"):
    return scenario_of(rules, players, policies, seating).table()


@cache
def generated(number):
    return Rules().replace(generated_rules(random.Random(number)))


def outcomes(table, games, seed=0):
    """Each column of the games' rows, by name."""
    return {name: row.tolist() for name, row in rows_of(None, games, seed, table=table).items()}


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
