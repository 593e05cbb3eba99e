"""What the user is told while games are played. All of it goes to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from giramazzo.translation import _, marked

# In place of the bar and the lines, it is given the share that is done and any new line. What
# it raises stops the work, as Ctrl-C would.
WATCHER = ContextVar[Callable[[float, str], None] | None]("watcher", default=None)


def in_notebook() -> bool:
    """A program may import a notebook's libraries without being one."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


def _is_watched() -> bool:
    return in_notebook() or (sys.stderr is not None and sys.stderr.isatty())


def _new_bar(total: int) -> Any:
    from tqdm.auto import tqdm

    point = marked(".")  # Here, since tqdm's own thread may draw the bar.

    class Bar(tqdm):  # type: ignore[type-arg]
        @staticmethod
        def format_meter(*arguments: Any, **fields: Any) -> str:
            return tqdm.format_meter(*arguments, **fields).replace(".", point)

    return Bar(total=total, unit=" " + _("games"), unit_scale=True, leave=False, delay=0.5)


class Progress:
    """A bar for a terminal or a notebook, which appears only if the work takes a moment."""

    def __init__(self, total: int) -> None:
        self._total, self._rough = total, 0
        self._bar: Any = None
        self._said: set[str] = set()
        self.played = 0
        self._watcher, self._done = WATCHER.get(), 0

    def _show(self, watcher: Callable[[float, str], None], line: str) -> None:
        watcher(min(self._done / max(self._total, self._rough, 1), 1), line)

    def say(self, line: str) -> None:
        """Each line once."""
        if self._watcher:
            self._show(self._watcher, line)
        elif line not in self._said:
            self._said.add(line)
            write: Any = self._bar.write if self._bar else print
            write(line, file=sys.stderr)

    def expect(self, more: int) -> None:
        """For work whose size is known only as it goes; negative for work that was spared."""
        self._total += more
        if self._bar is not None:
            self._bar.total = max(self._total, self._rough)

    def expect_about(self, games: int) -> None:
        """A guess at the whole, so that the bar does not fill up at each step of the work."""
        self._rough = games

    def advance(self, games: int) -> None:
        self.played += games
        self._done += games
        if self._watcher:
            self._show(self._watcher, "")
        elif self._bar is None and _is_watched():
            self._bar = _new_bar(max(self._total, self._rough))
        if self._bar is not None:
            self._bar.update(games)

    @contextmanager
    def uncounted(self) -> Iterator[None]:
        """Leaves games out of `played`: how many a learning takes depends on what was cached."""
        played = self.played
        yield
        self.played = played

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
