"""A task as a cluster's worker does it."""

import pickle
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from giramazzo.errors import InputError, RunError
from giramazzo.kernel.entry import kernel
from giramazzo.policy.definition import Policy
from giramazzo.policy.installed import installed
from giramazzo.policy.lookup import find_here, finder
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.build_id import OURS
from giramazzo.runner.execution.tasks import Tables, Task
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.sums_of_products import compiled_products
from giramazzo.translation import _, speaking

# So that one thread compiles, and the others find it done.
_compiling = threading.RLock()
_WATCH_SECONDS = 0.2


class Job(NamedTuple):
    # Tells two equal jobs apart, since a task may leave its tables changed.
    name: str
    scenarios: Sequence[Scenario]
    task: Task[Any, Any]
    # The policies that playouts have named so far, as the user's machine found them or failed to.
    named: Mapping[str, tuple[str, Policy] | InputError]


class Reply(NamedTuple):
    """With no results and no error, the task is to be sent again, with the policies `wanted`."""

    results: list[Any] | None = None
    seconds: float = 0.0
    warnings: Sequence[str] = ()
    error: Exception | None = None
    wanted: Sequence[str] = ()


@lru_cache(maxsize=2)
def _unpickled_job(payload: bytes) -> tuple[Job, Tables]:
    try:
        job: Job = pickle.loads(payload)
    except (ImportError, AttributeError) as error:
        raise RunError(
            _(
                "A worker lacks something that a policy uses ({error}). Install it on every worker."
            ).format(error=error)
        ) from None

    def make() -> list[SeatedTable]:
        with _compiling:
            return [scenario.table() for scenario in job.scenarios]

    kernel()
    compiled_products()
    return job, Tables(make)


@contextmanager
def _finding(job: Job, wanted: list[str]) -> Iterator[None]:
    """A file of the same name on this machine would be another policy, so none is ever read."""

    def find(name: str) -> tuple[str, Policy]:
        if name in installed() and installed()[name].module.partition(".")[0] in OURS:
            return find_here(name)
        if name not in job.named:
            wanted.append(name)
            raise LookupError(name)
        if isinstance(found := job.named[name], InputError):
            raise InputError(str(found))
        return found

    token = finder.set(find)
    try:
        yield
    finally:
        finder.reset(token)


@contextmanager
def _when_cancelled(stop: Callable[[], None]) -> Iterator[None]:
    """Dask cannot stop a task that has begun. It only marks it, also if its client is killed."""
    from distributed import get_worker

    worker, over = get_worker(), threading.Event()
    task = worker.state.tasks[worker.get_current_task()]

    def watch() -> None:
        while not over.wait(_WATCH_SECONDS):
            if task.state == "cancelled":
                return stop()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def _reply(payload: bytes, items: bytes) -> Reply:
    wanted: list[str] = []
    with _compiling:
        job, tables = _unpickled_job(payload)

    def stop() -> None:
        _unpickled_job.cache_clear()
        tables.stop()

    try:
        with _finding(job, wanted), _when_cancelled(stop):
            results, seconds = tables.do(job.task, pickle.loads(items))
    except Exception:
        if not (wanted or tables.stopped.is_set()):
            raise
    # A policy may have caught the error, and played on without the policy that it named.
    if wanted or tables.stopped.is_set():
        return Reply(wanted=wanted)
    return Reply(results, seconds, tables.warnings)


def serve(lang: bytes, payload: bytes, items: bytes) -> bytes:
    from giramazzo.runner.execution.pickling import pickled

    try:
        with speaking(lang.decode()):
            return pickled(_reply(payload, items))
    except (InputError, RunError) as error:
        return pickled(Reply(error=type(error)(str(error))))
