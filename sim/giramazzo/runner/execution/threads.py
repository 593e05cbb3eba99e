"""This machine's threads. The caller's own only waits, so that Ctrl-C is answered at once."""

import concurrent.futures as futures
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from typing import Any

from giramazzo.kernel.entry import kernel
from giramazzo.kernel.machine.compiling import when_compiling
from giramazzo.kernel.machine.layout import LANES
from giramazzo.runner.execution.progress import Progress
from giramazzo.runner.execution.tasks import Submit, T, Tables, Task
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.sums_of_products import compiled_products
from giramazzo.translation import _


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _result(future: futures.Future[T]) -> T:
    # Waking now and then lets Windows deliver Ctrl-C.
    while not futures.wait([future], timeout=0.1).done:
        pass
    return future.result()


class Threads:
    # Long enough that Python's share of a task is small.
    task_seconds, least_seconds = 0.05, 0.0
    # Setting up a table holds the GIL, for as long as a hundred games or more take to play.
    fewest_games = LANES

    def __init__(self, threads: int | None, progress: Progress) -> None:
        self.threads, self._progress = threads or usable_cores(), progress
        self._pool = futures.ThreadPoolExecutor(self.threads, "giramazzo")

    def _submit(self, function: Callable[..., T], *arguments: Any) -> futures.Future[T]:
        """In the caller's context, which holds the language."""
        return self._pool.submit(copy_context().run, function, *arguments)

    def _compile(self, scenarios: Sequence[Scenario]) -> Tables:
        say = self._progress.say
        note = _(
            "Compiling the simulator for this computer. It takes some seconds, this time only."
        )
        with when_compiling(lambda: say(note)):
            kernel()
            compiled_products()
        with when_compiling(lambda: say(_("Compiling the policies."))):
            return Tables(lambda: [scenario.table() for scenario in scenarios])

    @contextmanager
    def job(self, scenarios: Sequence[Scenario], task: Task[Any, Any]) -> Iterator[Submit]:
        tables = _result(self._submit(self._compile, scenarios))
        for warning in tables.warnings:
            self._progress.say(warning)
        try:
            yield lambda items: partial(_result, self._submit(tables.do, task, items))
        finally:
            tables.stop()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
