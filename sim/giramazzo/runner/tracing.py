"""Playing one game again, with its trace."""

from collections.abc import Sequence

from giramazzo.kernel.state import Row
from giramazzo.kernel.table import Schedule, Seating
from giramazzo.kernel.trace import Moment, Trace
from giramazzo.policy.seated import SeatedTable
from giramazzo.runner.crew import Crew
from giramazzo.runner.version import Version


def trace_game(crew: Crew, version: Version, seed: int, game: int) -> tuple[Seating, list[Moment]]:
    """Who sat where in game number `game`, counted from 1, and every moment of it."""

    def work(tables: Sequence[SeatedTable], schedule: Schedule) -> tuple[Seating, list[Moment]]:
        table, trace = tables[0], Trace()
        table.watch(trace.watched, trace)
        rows = table.play(seed, schedule)
        return table.seating(), trace.close(Row(rows.reshape(-1)))

    (traced,) = crew.play([version], range(game - 1, game), work)
    return traced
