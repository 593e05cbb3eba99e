"""A process that does one piece of long work, so that it can be stopped at any moment."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from giramazzo.translation import _, language

Message = dict[str, Any]
# The first seconds of any work go into starting, and say little of its pace.
_TO_ESTIMATE = 4
# Work that stays all but done for so many seconds has found more to do than it foresaw.
_ALL_BUT, _OVERDUE = 0.95, 20


class WorkerProcess:
    """`on_message` gets each message of the worker but those on its progress. The last has
    `done` or `error`. It is called from a thread of its own, and not after `stop`."""

    def __init__(
        self, folder: Path, request: Message, on_message: Callable[[Message], None]
    ) -> None:
        self.share, self.note, self._on_message = 0.0, "", on_message
        self._began, self._is_stopped = time.monotonic(), False
        self._latest, self._last_far = 0.0, self._began
        self._lost = _("The work stopped without a result. The computer may be short of memory.")
        # With -P, nothing in the folder can be imported.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker"],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        text = json.dumps({"lang": language(), **request})
        threading.Thread(target=self._listen, args=[text], daemon=True).start()

    def _listen(self, request: str) -> None:
        last: Message = {"error": self._lost}
        with suppress(OSError, ValueError), self._process as process:
            assert process.stdin and process.stdout
            process.stdin.write(f"{request}\n".encode())
            process.stdin.flush()
            for message in map(json.loads, process.stdout):
                if "share" in message:
                    self.share, self.note = max(self.share, message["share"]), message["note"]
                    self._latest = message["share"]
                    if self._latest < _ALL_BUT:
                        self._last_far = time.monotonic()
                elif "done" in message or "error" in message:
                    last = message
                elif not self._is_stopped:
                    self._on_message(message)
        if not self._is_stopped:
            self._on_message(last)

    @property
    def is_overdue(self) -> bool:
        return self._latest >= _ALL_BUT and time.monotonic() - self._last_far > _OVERDUE

    @property
    def seconds_left(self) -> float | None:
        spent = time.monotonic() - self._began
        return spent * (1 / self._latest - 1) if spent > _TO_ESTIMATE and self._latest else None

    def stop(self) -> None:
        """A study and the judges' cache both survive a kill, and go on from what they had kept."""
        self._is_stopped = True
        self._process.kill()
