"""Monte Carlo playouts for a policy: the mean result of each of some moves, from a view."""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.kernel.entry import FIRST_GAME, GAMES
from giramazzo.kernel.machine.layout import LANES
from giramazzo.kernel.new_moves import NEW_MOVE, listed_moves
from giramazzo.kernel.result_rows import ROW_COLUMNS, WHOLE_WIN
from giramazzo.kernel.state import MOST_MOVES
from giramazzo.kernel.watchers import Stopped
from giramazzo.policy.definition import Policy
from giramazzo.policy.determinisation import determinise
from giramazzo.policy.function_snapshots import calls
from giramazzo.policy.new_rules import moves_on_offer
from giramazzo.policy.view import View
from giramazzo.translation import _

# `table` is the one whose policy this thread is now running in Python. `determinised` caches the
# last view and its table, for a policy that asks about one view several times.
deciding = threading.local()
# The games between two checks of whether the run was stopped.
_AT_ONCE = 32 * LANES


class Outcome(NamedTuple):
    """Of a move, for the player, on average: its share of the win, and its final lead."""

    wins: float
    lead: float


def each_move(moves: int) -> list[int]:
    """A set of moves, one by one."""
    return [moves] if moves >= NEW_MOVE else listed_moves(moves)


def playouts(view: View, moves: Sequence[int], deals: range, policy: Policy | str) -> list[Outcome]:
    """Play each move, and then the game to its end with `policy` in every seat, once for each deal.

    A deal is one way in which the cards that the player cannot see might lie, and all the luck to
    come. Deals are numbered, and made from the view alone; every move meets the same ones.
    A function that calls this runs in Python.
    """
    offered = moves_on_offer(view)
    if view.legal.pass_:
        moves = [offered[0] if move == view.legal.pass_ else move for move in moves]
    if not 0 < len(moves) <= MOST_MOVES or not set(moves) <= set(offered):
        raise ValueError(_("playouts needs a list of single legal moves, such as each_move gives"))
    if not deals or deals.step != 1 or deals.start < 0:
        raise ValueError(_("playouts needs a range of deals, such as range(100)"))
    real: Any = deciding.table
    table = real.table_for_playouts(policy)
    start, count, place = table.batch.start, len(moves), view.place - 1
    if getattr(deciding, "determinised", None) != (view, table):
        determinise(view, start)
        deciding.determinised = view, table
    start.move_count = count
    for number, move in enumerate(moves):
        start.moves[number] = move

    seed, totals = view.luck % 2**32, np.zeros((2, count))
    rivals = [ROW_COLUMNS[f"points.{seat}"] for seat in range(table.players) if seat != place]
    for first in range(deals.start * count, deals.stop * count, _AT_ONCE):
        if real.batch.stop:
            raise Stopped
        schedule = schedule_of(first, min(first + _AT_ONCE, deals.stop * count), 1)
        rows, games = table.play(seed, schedule), int(schedule[:, GAMES].sum())
        made = (schedule[0, FIRST_GAME] + np.arange(games)) % count
        lead = rows[:, ROW_COLUMNS[f"points.{place}"]] - rows[:, rivals].max(axis=1)
        wins = rows[:, ROW_COLUMNS[f"wins.{place}"]]
        for total, column in zip(totals, (wins, lead), strict=True):
            total += np.bincount(made, column.ravel()[:games], count)
    return [Outcome(wins / WHOLE_WIN, lead) for wins, lead in (totals / len(deals)).T.tolist()]


def uses_playouts(policy: Policy) -> bool:
    return calls(policy.turn, playouts)
