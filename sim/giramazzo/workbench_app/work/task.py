"""Work in a thread of this process, which can be asked to stop between two batches of games."""

import threading
import traceback
from collections.abc import Callable
from contextvars import copy_context

from giramazzo.errors import InputError, RunError
from giramazzo.runner.execution.progress import WATCHER
from giramazzo.translation import _

# Seconds for which a click waits for its work, before the page says that it is going on.
_PATIENCE = 0.7


class _Stopped(KeyboardInterrupt):
    """The work answers it as it does Ctrl-C."""


def failure_text(error: Exception) -> str:
    if isinstance(error, InputError | RunError | OSError):
        return str(error)
    fault = _("This is a fault in giramazzo, not in your input.")
    return f"{fault}\n{''.join(traceback.format_exception(error))}"


class Task:
    """For what a `WorkerProcess` cannot do: a game lives in this process, and a first estimate
    has no time to start another."""

    def __init__(self, work: Callable[[], None]) -> None:
        self.share, self.note, self.error, self.is_stopped = 0.0, "", "", False
        self._thread = threading.Thread(target=copy_context().run, args=[self._run, work])
        self._thread.daemon = True
        self._thread.start()

    def _watch(self, share: float, line: str) -> None:
        self.share, self.note = share, line or self.note
        if self.is_stopped:
            raise _Stopped

    def _run(self, work: Callable[[], None]) -> None:
        WATCHER.set(self._watch)
        try:
            work()
        except _Stopped:
            pass
        except Exception as error:
            self.error = failure_text(error)

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def is_learning(self) -> bool:
        """Of a task at a game, in which nothing else counts games."""
        return self.is_running and self.share > 0 and not self.is_stopped

    def wait(self) -> None:
        self._thread.join()

    def wait_a_moment(self) -> None:
        self._thread.join(_PATIENCE)

    def stop(self) -> None:
        """The work ends at its next step, and what it has cached stays."""
        self.is_stopped = True
