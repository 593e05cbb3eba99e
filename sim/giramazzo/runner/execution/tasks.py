"""Tasks, the tables that they are done at, and the backends that run them."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import reduce
from typing import Any, Generic, Protocol, TypeVar

from giramazzo.kernel.batch_runner import Schedule, schedule_of
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.scenario import Scenario

A = TypeVar("A")
T = TypeVar("T")
# Is given one table for each scenario, and returns what is to be kept. It may run on another
# machine, so it is a plain function or a dataclass, and changes nothing but the tables.
Task = Callable[[Sequence[SeatedTable], A], T]
Work = Task[Schedule, T]
# Waits for the results of some items, and gives the seconds that they took.
Pending = Callable[[], tuple[list[Any], float]]
Submit = Callable[[Sequence[Any]], Pending]

# Few enough to keep the rows in cache.
_MOST_BATCHES = 48


class Backend(Protocol):
    """What runs the tasks: this machine's threads, or a cluster's."""

    # How long a task should take, and how short it may get as the last games are shared out.
    task_seconds: float
    least_seconds: float
    # Fewer games than these are not worth a task, and so tables, of their own.
    fewest_games: int

    @property
    def threads(self) -> int: ...

    def job(
        self, scenarios: Sequence[Scenario], task: Task[Any, Any]
    ) -> AbstractContextManager[Submit]:
        """Leaving it stops whatever is still going on."""

    def close(self) -> None: ...


class Tables:
    """The tables of one job, a set for each thread that works on it."""

    def __init__(self, make: Callable[[], list[SeatedTable]]) -> None:
        self._make, self.stopped = make, threading.Event()
        self._made = [make()]
        self._idle = deque(self._made)
        self.warnings = [line for table in self._made[0] for line in table.warnings.values()]

    def do(self, task: Task[A, T], items: Sequence[A]) -> tuple[list[T], float]:
        """The results, and the seconds that they took."""
        try:
            tables = self._idle.pop()
        except IndexError:
            self._made.append(tables := self._make())
        if self.stopped.is_set():
            raise CancelledError
        began = time.perf_counter()
        results = [task(tables, item) for item in items]
        self._idle.append(tables)
        return results, time.perf_counter() - began

    def stop(self) -> None:
        self.stopped.set()
        for tables in self._made:
            for table in tables:
                table.stop()


@dataclass(frozen=True)
class PlayTask(Generic[T]):
    """The task that plays a run of consecutive games, a few batches at a time."""

    work: Work[T]
    batch_size: int
    merge: Callable[[T, T], T] | None

    def _results(self, tables: Sequence[SeatedTable], games: range) -> Iterator[T]:
        seatings = len(tables[0].seatings)
        step = seatings * self.batch_size * (_MOST_BATCHES // seatings)
        for start in games[::step]:
            stop = min(start + step, games.stop)
            yield self.work(tables, schedule_of(start, stop, seatings, self.batch_size))

    def __call__(self, tables: Sequence[SeatedTable], games: range) -> list[T]:
        results = self._results(tables, games)
        return [reduce(self.merge, results)] if self.merge else list(results)
