"""Playing one game again, with its trace."""

from collections.abc import Sequence

from giramazzo.kernel.batch_runner import Schedule, Seating
from giramazzo.kernel.state import Row
from giramazzo.kernel.trace import Moment, Trace
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario


def trace_game(
    executor: Executor, scenario: Scenario, seed: int, game: int
) -> tuple[Seating, list[Moment]]:
    """Who sat where in game number `game`, counted from 1, and every moment of it."""

    def work(tables: Sequence[SeatedTable], schedule: Schedule) -> tuple[Seating, list[Moment]]:
        table, trace = tables[0], Trace(scenario.catalogue)
        table.watch(trace.watched, trace)
        rows = table.play(seed, schedule)
        return table.seating(), trace.close(Row(rows.reshape(-1)))

    (traced,) = executor.play([scenario], range(game - 1, game), work)
    return traced
