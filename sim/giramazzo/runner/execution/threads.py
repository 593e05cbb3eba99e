"""This machine's threads. The caller's own only waits, so that Ctrl-C is answered at once."""

import concurrent.futures as futures
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from giramazzo.kernel.entry import kernel
from giramazzo.kernel.machine.compiling import when_compiling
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

    def __init__(self, threads: int | None, progress: Progress) -> None:
        self.threads, self._progress = threads or usable_cores(), progress
        self._pool = futures.ThreadPoolExecutor(self.threads, "giramazzo")

    def _compile(self, scenarios: Sequence[Scenario], notes: tuple[str, str]) -> Tables:
        with when_compiling(lambda: self._progress.say(notes[0])):
            kernel()
            compiled_products()
        with when_compiling(lambda: self._progress.say(notes[1])):
            return Tables(lambda: [scenario.table() for scenario in scenarios])

    @contextmanager
    def job(self, scenarios: Sequence[Scenario], task: Task[Any, Any]) -> Iterator[Submit]:
        # Worded here, since another thread does not know the language.
        notes = (
            _("Compiling the simulator for this computer. It takes some seconds, this time only."),
            _("Compiling the policies."),
        )
        tables = _result(self._pool.submit(self._compile, scenarios, notes))
        for warning in tables.warnings:
            self._progress.say(warning)
        try:
            yield lambda items: partial(_result, self._pool.submit(tables.do, task, items))
        finally:
            tables.stop()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
