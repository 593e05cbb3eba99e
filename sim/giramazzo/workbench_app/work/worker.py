"""What a `WorkerProcess` runs: a request on standard input, and a JSON line for each message."""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import psutil

from giramazzo.runner.execution.progress import WATCHER
from giramazzo.start_up import speed_up_imports
from giramazzo.translation import speaking
from giramazzo.workbench_app.work.calls import run_call
from giramazzo.workbench_app.work.task import failure_text
from giramazzo.workbench_app.work.worker_process import Message

_EVERY, _NOTE_SECONDS = 0.2, 12


def _send(message: Message) -> None:
    print(json.dumps(message), file=sys.__stdout__, flush=True)


class _Watcher:
    def __init__(self) -> None:
        self._sent, self._note, self._noted = 0.0, "", 0.0
        # Of several calls: those that are done, and how many there are.
        self.done, self.calls = 0, 1

    def __call__(self, share: float, line: str) -> None:
        now = time.monotonic()
        if line:
            self._note, self._noted = line, now
        if line or now - self._sent > _EVERY:
            self._sent = now
            whole = (self.done + share) / self.calls
            _send({"share": whole, "note": self._note * (now - self._noted < _NOTE_SECONDS)})


def _summary(result: Any) -> Message:
    """What the list of results shows."""
    # Only now, so that numpy is imported after `speed_up_imports`.
    from giramazzo.api.common.study_result import headline_of

    cures = [each["set"] for each in getattr(result, "suggestions", ()) if each["set"]]
    return {"headline": headline_of(result), "cures": cures}


def _messages(request: Message) -> Iterator[Message]:
    WATCHER.set(watcher := _Watcher())
    if "calls" in request:
        for place, (key, call) in enumerate(request["calls"]):
            watcher.done, watcher.calls = place, len(request["calls"])
            yield {"key": key, "value": run_call(call)}
        yield {"done": {}}
    else:
        yield {"done": _summary(run_call(request["study"]))}


def _leave_with_the_server() -> None:
    """Even if that was killed, its end of the pipe closes."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops us.
    speed_up_imports()
    request, sys.stdout = json.loads(sys.stdin.buffer.readline()), sys.stderr
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    # So that the pages and the first estimates stay quick.
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15))
    with speaking(request["lang"]):
        try:
            for message in _messages(request):
                _send(message)
        except Exception as error:
            _send({"error": failure_text(error)})
    os._exit(0)


if __name__ == "__main__":
    main()
