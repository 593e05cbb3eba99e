"""Threads that play tasks: runs of consecutive games, each of a few batches."""

import concurrent.futures as futures
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Self, TypeVar

from giramazzo.kernel.entry import kernel
from giramazzo.kernel.machine.compiling import when_compiling
from giramazzo.kernel.machine.layout import LANES
from giramazzo.kernel.table import Schedule, schedule_of
from giramazzo.policy.seated import SeatedTable
from giramazzo.runner.progress import Progress
from giramazzo.runner.version import Version
from giramazzo.stats.sums import compiled_products
from giramazzo.translation import _

T = TypeVar("T")
# Plays a schedule at one table for each version, and returns what is to be kept of it.
Work = Callable[[Sequence[SeatedTable], Schedule], T]

# Long enough that Python's share of a task is small, and short enough to keep the rows in cache.
_TASK_SECONDS, _MOST_BATCHES = 0.05, 48


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _result(future: futures.Future[T]) -> T:
    # Waking now and then lets Windows deliver Ctrl-C.
    while not futures.wait([future], timeout=0.1).done:
        pass
    return future.result()


class Crew:
    """Use it in a `with`. The caller's thread only waits, so that Ctrl-C is answered at once."""

    def __init__(self, threads: int | None = None, games: int = 0) -> None:
        """`games` is how many the progress bar is to expect, every version's counted."""
        self.threads = threads or usable_cores()
        self.progress = Progress(games)
        self._pool = futures.ThreadPoolExecutor(self.threads, "giramazzo")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self.progress.close()

    def _compile(self, versions: Sequence[Version]) -> list[SeatedTable]:
        note = _(
            "Compiling the simulator for this computer. It takes some seconds, this time only."
        )
        with when_compiling(lambda: self.progress.say(note)):
            kernel()
            compiled_products()
        with when_compiling(lambda: self.progress.say(_("Compiling the policies."))):
            tables = [version.table() for version in versions]
        for table in tables:
            for warning in table.warnings.values():
                self.progress.say(warning)
        return tables

    def prepare(self, versions: Sequence[Version]) -> list[SeatedTable]:
        """A table for each version, with all that they need compiled."""
        return _result(self._pool.submit(self._compile, versions))

    def each(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """The results of short jobs, run side by side."""
        return [_result(future) for future in [self._pool.submit(job) for job in jobs]]

    def play(
        self, versions: Sequence[Version], games: range, work: Work[T], batch_size: int = LANES
    ) -> Iterator[T]:
        """Each task's result, in the games' order. `games` counts from 0.

        Tasks grow until they take a while. Their size decides nothing but the speed.
        """
        made = [self.prepare(versions)]
        idle, stopped = deque(made), threading.Event()
        seatings = len(versions[0].line_up.seatings)

        def task(start: int, stop: int) -> tuple[T, int, float]:
            try:
                tables = idle.pop()
            except IndexError:
                made.append(tables := [version.table() for version in versions])
            if stopped.is_set():
                raise futures.CancelledError
            began = time.perf_counter()
            result = work(tables, schedule_of(start, stop, seatings, batch_size))
            idle.append(tables)
            return result, stop - start, time.perf_counter() - began

        full = seatings * batch_size
        size = min(full, -(-len(games) // (2 * self.threads)))
        start, flying = games.start, deque[futures.Future[tuple[T, int, float]]]()
        try:
            while start < games.stop or flying:
                while start < games.stop and len(flying) < 3 * self.threads:
                    stop = min(start + size, games.stop)
                    flying.append(self._pool.submit(task, start, stop))
                    start = stop
                result, played, seconds = _result(flying.popleft())
                self.progress.advance(played * len(versions))
                left = (games.stop - start) // (4 * self.threads)
                wanted = min(played * _TASK_SECONDS / max(seconds, 1e-6), left) // full
                if size >= full:
                    size = full * max(1, min(int(wanted), _MOST_BATCHES // seatings))
                yield result
        finally:
            stopped.set()
            for tables in made:
                for table in tables:
                    table.stop()
