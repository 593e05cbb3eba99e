"""The workers of a Dask cluster, in place of this machine's threads."""

import logging
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from giramazzo.errors import InputError, RunError
from giramazzo.extras import require
from giramazzo.invocation import dask_command, for_caller
from giramazzo.policy.lookup import find_policy
from giramazzo.runner.execution.build_id import build_id
from giramazzo.runner.execution.cluster_worker import Job, Reply
from giramazzo.runner.execution.progress import Progress
from giramazzo.runner.execution.tasks import Pending, Submit, Task
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.error_wording import shortened
from giramazzo.translation import _, language

_CONNECT_SECONDS, _COUNT_SECONDS = 4, 1.0
_DASK_LOG = logging.getLogger("distributed.client")
_EXAMPLE = "tcp://192.168.1.5:8786"


def _remote_call() -> Callable[..., str | bytes]:
    """All that Dask is given to run. It is local so that it travels by value, and takes only text
    and bytes, so that a machine with another giramazzo, or none, can still say what it has."""

    def remote_call(wanted: str | None, *payloads: bytes) -> str | bytes:
        try:
            from giramazzo.runner.execution.build_id import build_id
        except ImportError:
            return ""
        if build_id() != wanted:
            return build_id()
        from giramazzo.runner.execution.cluster_worker import serve

        return serve(*payloads)

    return remote_call


def _worker(address: str) -> str:
    return _("The worker at {address}").format(address=address)


def _mismatch(worker: str, found: str) -> str:
    """`found` is a build's id, or empty."""
    return _(
        "{worker} has {found}, and this computer has {ours}. Install the same on every "
        "machine, and start the workers again."
    ).format(worker=worker, found=found or _("no giramazzo"), ours=build_id())


def _connected(dask: Any, address: str) -> Any:
    """In a thread, since Dask waits for ever on a port that is open and says nothing."""
    made = Future[Any]()

    def connect() -> None:
        try:
            made.set_result(dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            made.set_exception(error)

    try:
        # A Client that chokes on its address holds up the process later, when it is collected.
        dask.comm.get_address_host_port(address)
    except ValueError:
        raise InputError(
            for_caller(
                _(
                    "--scheduler: {address} is not an address. Give the one that `dask "
                    "scheduler` prints, such as {example}."
                )
            ).format(address=shortened(address), example=_EXAMPLE)
        ) from None
    # A Client imports pandas to tell its version, which is too slow to count as waiting.
    dask.versions.get_versions()
    threading.Thread(target=connect, daemon=True).start()
    try:
        return made.result(_CONNECT_SECONDS + 1)
    except Exception:
        raise InputError(
            _(
                "No Dask scheduler answers at {address}. Start one with `{command}`, and "
                "give the address that it prints, such as {example}."
            ).format(
                address=shortened(address), command=dask_command("scheduler"), example=_EXAMPLE
            )
        ) from None


class Cluster:
    """Making one raises InputError unless a scheduler answers, and its workers have our build."""

    # A task costs the scheduler and this process some milliseconds.
    task_seconds, least_seconds = 1.0, 0.1
    # Here even a policy that runs in Python gains from more workers.
    fewest_games = 1

    def __init__(self, scheduler: Any, progress: Progress) -> None:
        self._dask, self._progress = require("distributed", "cluster"), progress
        self._owns_client = isinstance(scheduler, str) and bool(scheduler.strip())
        if not (self._owns_client or isinstance(scheduler, self._dask.Client)):
            raise InputError(
                _(
                    "scheduler must be an address, such as {example}, or a "
                    "dask.distributed.Client, not {value}."
                ).format(example=_EXAMPLE, value=shortened(scheduler))
            )
        self._client = _connected(self._dask, scheduler.strip()) if self._owns_client else scheduler
        if self._client.asynchronous or self._client.status != "running":
            raise InputError(
                _("scheduler: This Client is closed, or asynchronous. Make a new one.")
            )
        self._address = self._client.scheduler.address
        # A lost scheduler gets our one message, and not Dask's traceback as well.
        self._quiet: Callable[[logging.LogRecord], bool] = lambda record: not record.exc_info
        if self._owns_client:
            _DASK_LOG.addFilter(self._quiet)
        self._threads, self._counted = 0, -_COUNT_SECONDS
        try:
            self._check()
        except BaseException:
            self.close()
            raise

    def _check(self) -> None:
        # Code that travels by value needs the same Python, so that is asked first.
        with self._dask_errors():
            versions = self._client.get_versions()
            machines = {_worker(at): each for at, each in versions["workers"].items()}
            machines[_("The scheduler")] = versions["scheduler"]
            for machine, found in machines.items():
                python = ".".join(found["host"]["python"].split(".")[:2])
                if not build_id().endswith(f" {python}"):
                    raise InputError(_mismatch(machine, f"Python {python}"))
            for at, found in self._client.run(_remote_call(), None, on_error="ignore").items():
                if found != build_id():
                    raise InputError(_mismatch(_worker(at), found))

    @contextmanager
    def _dask_errors(self) -> Iterator[None]:
        """Turns a lost worker or scheduler into a RunError."""
        try:
            yield
        except self._dask.KilledWorker:
            raise RunError(
                _(
                    "One task was running on several workers when they died. Look in their logs: "
                    "they may be short of memory, or a policy may be ending their process."
                )
            ) from None
        except (InputError, RunError):
            raise
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise RunError(
                    _(
                        "The scheduler at {address} no longer answers, or it cancelled the work. "
                        "See that it is running, and give the same command again."
                    ).format(address=self._address)
                ) from error
            raise

    @property
    def threads(self) -> int:
        if time.monotonic() - self._counted >= _COUNT_SECONDS:
            with self._dask_errors():
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
            if not self._threads:
                self._progress.say(
                    _(
                        "The scheduler at {address} has no workers. Waiting for one: start it "
                        "with `{command}`."
                    ).format(address=self._address, command=dask_command("worker", self._address))
                )
        return max(self._threads, 1)

    def _answer(self, future: Any) -> Reply:
        done = threading.Event()
        future.add_done_callback(lambda _future: done.set())
        while not (future.done() or done.wait(0.1)):
            _threads = self.threads  # Says so, if the last worker has gone.
        answer = future.result()
        if isinstance(answer, str):
            raise RunError(_mismatch(_("A worker that joined"), answer))
        reply: Reply = pickle.loads(answer)
        return reply

    @contextmanager
    def job(self, scenarios: Sequence[Scenario], task: Task[Any, Any]) -> Iterator[Submit]:
        # Here, since cloudpickle comes with the extra that __init__ checks for.
        from giramazzo.runner.execution.pickling import pickled

        named: dict[str, Any] = {}
        job, in_flight = Job(uuid.uuid4().hex, scenarios, task, named), set[Any]()

        def dump_job() -> bytes:
            try:
                return pickled(job)
            except (TypeError, AttributeError, ValueError, pickle.PicklingError) as error:
                raise InputError(
                    _(
                        "A policy cannot be sent to the workers ({error}). Let its functions use "
                        "only plain data, and no open file or lock."
                    ).format(error=error)
                ) from None

        payload = dump_job()

        def send(items: bytes) -> Any:
            key = f"giramazzo-{uuid.uuid4().hex}"
            with self._dask_errors():
                payloads = language().encode(), payload, items
                sent = self._client.submit(_remote_call(), build_id(), *payloads, key=key)
                in_flight.add(sent)
            return sent

        def receive(future: Any, items: bytes) -> tuple[list[Any], float]:
            nonlocal payload
            while True:
                with self._dask_errors():
                    reply = self._answer(future)
                in_flight.remove(future)
                future.release()
                if reply.error:
                    raise reply.error
                for warning in reply.warnings:
                    self._progress.say(warning)
                if reply.results is not None:
                    return reply.results, reply.seconds
                for name in set(reply.wanted) - set(named):
                    try:
                        named[name] = find_policy(name)
                    except InputError as error:
                        named[name] = error
                    payload = dump_job()
                future = send(items)

        def submit(items: Sequence[Any]) -> Pending:
            return partial(receive, send(sent := pickled(items)), sent)

        try:
            yield submit
        finally:
            # The scheduler cancels a task that nobody wants any more.
            for future in in_flight:
                future.release()

    def close(self) -> None:
        if self._owns_client:
            with suppress(OSError):
                self._client.close(timeout=_CONNECT_SECONDS)
            _DASK_LOG.removeFilter(self._quiet)
