"""The executor cuts work into tasks, keeps a few in flight, and gives the results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias, TypeVar

from giramazzo.kernel.machine.layout import LANES
from giramazzo.runner.execution.progress import Progress
from giramazzo.runner.execution.tasks import A, Backend, Pending, PlayTask, T, Task, Work
from giramazzo.runner.execution.threads import Threads
from giramazzo.runner.scenario import Scenario
from giramazzo.translation import _

if TYPE_CHECKING:
    from distributed import Client

Scheduler: TypeAlias = "str | Client | None"
# Tasks in flight, for each thread.
_IN_FLIGHT = 3
# An item's result may be a megabyte, and a task's results are held together.
_MOST_ITEMS = 16


class CheckpointStore(Protocol):
    """Where finished results outlast an interruption. It is used only while `locked` is held."""

    kept_this_time: set[str]

    @property
    def locked(self) -> AbstractContextManager[object]: ...

    def recall(self, key: str) -> Any: ...

    def keep(self, key: str, result: Any) -> None: ...


class Addable(Protocol):
    def add(self, other: Self, /) -> None: ...


Counts = TypeVar("Counts", bound=Addable)


class Executor:
    """Use it in a `with`, which raises InputError if the cluster or the folder cannot be had."""

    def __init__(
        self,
        threads: int | None = None,
        games: int = 0,
        *,
        scheduler: Scheduler = None,
        checkpoints: CheckpointStore | None = None,
    ) -> None:
        """`games` is how many the progress bar is to expect, every scenario's counted.

        With a `scheduler`, its workers play in place of the `threads`. With `checkpoints`, what
        was measured or retrained before an interruption is read back.
        """
        self.progress, self.checkpoints = Progress(games), checkpoints
        # Called with each measurement as it is finished.
        self.on_measured: Callable[[Any], None] = lambda _measured: None
        self._scheduler = scheduler
        self._backend: Backend = Threads(threads, self.progress)

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.callback(self.progress.close)
            if self.checkpoints:
                stack.enter_context(self.checkpoints.locked)
            if self._scheduler is not None:
                from giramazzo.runner.execution.cluster import Cluster

                self._backend = Cluster(self._scheduler, self.progress)
            stack.callback(self._backend.close)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_error: object) -> None:
        self._stack.close()

    @property
    def threads(self) -> int:
        """On a cluster, all that its workers have just now."""
        return self._backend.threads

    def compile(self, scenarios: Sequence[Scenario]) -> None:
        """Compile with the usual messages and Ctrl-C, for games that are played elsewhere."""
        with self._backend.job(scenarios, lambda tables, item: None):
            pass

    def recalled(self, key: str, games: int) -> None:
        """Count games read from a checkpoint, and say so if an earlier command played them."""
        if self.checkpoints and key not in self.checkpoints.kept_this_time:
            self.progress.say(_("Using results that were kept in the output folder."))
        self.progress.advance(games)

    def _in_order(
        self, scenarios: Sequence[Scenario], task: Task[A, T], tasks: Iterator[Sequence[A]]
    ) -> Iterator[tuple[Sequence[A], list[T], float]]:
        """Each task's items, with their results and seconds. `tasks` is read as there is room."""
        in_flight = deque[tuple[Sequence[A], Pending]]()
        with self._backend.job(scenarios, task) as submit:
            while True:
                room = max(_IN_FLIGHT * self.threads - len(in_flight), 0)
                in_flight.extend((items, submit(items)) for items in islice(tasks, room))
                if not in_flight:
                    return
                items, pending = in_flight.popleft()
                yield items, *pending()

    def each(
        self, scenarios: Sequence[Scenario], task: Task[A, T], items: Iterable[A]
    ) -> Iterator[T]:
        """The task's result for each item, in order. The progress bar is the caller's to move."""
        left, size = iter(items), 1
        tasks = iter(lambda: list(islice(left, size)), list[Any]())
        for done, results, seconds in self._in_order(scenarios, task, tasks):
            wanted = len(done) * self._backend.task_seconds / max(seconds, 1e-6)
            size = max(1, min(int(wanted), _MOST_ITEMS))
            yield from results

    def play(
        self,
        scenarios: Sequence[Scenario],
        games: range,
        work: Work[T],
        batch_size: int = LANES,
        merge: Callable[[T, T], T] | None = None,
    ) -> Iterator[T]:
        """The work's results, in the games' order. `games` counts from 0.

        Tasks grow until they take a while. Their size decides nothing but the speed. With `merge`,
        a task's results are made one before they are handed over.
        """
        backend, lanes = self._backend, 1 if scenarios[0].has_playouts else batch_size
        full = len(scenarios[0].line_up.seatings) * lanes
        # Few games are cut no finer than the threads need: a small batch costs more for each game.
        each = max(-(-len(games) // self.threads), backend.fewest_games)
        start, size = games.start, min(full, each)

        def tasks() -> Iterator[list[range]]:
            nonlocal start
            while start < games.stop:
                cut = range(start, min(start + size, games.stop))
                start = cut.stop
                yield [cut]

        playing = PlayTask(work, batch_size, merge)
        for (played,), (results,), seconds in self._in_order(scenarios, playing, tasks()):
            self.progress.advance(len(played) * len(scenarios))
            speed = len(played) / max(seconds, 1e-6)
            share = max((games.stop - start) / (4 * self.threads), speed * backend.least_seconds)
            if size >= full:
                size = full * max(1, int(min(speed * backend.task_seconds, share)) // full)
            yield from results

    def total(self, scenarios: Sequence[Scenario], games: range, work: Work[Counts]) -> Counts:
        """The work's results on one game or more, added up. It tells the progress bar of them."""
        self.progress.expect(len(games) * len(scenarios))
        parts = self.play(scenarios, games, work)
        found = next(parts)
        for part in parts:
            found.add(part)
        return found
