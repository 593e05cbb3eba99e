"""How the process ends: its exit status, its one message, and Ctrl-C."""

import gc
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from giramazzo.cli.common.output import prepare_streams
from giramazzo.errors import InputError, RunError, tell
from giramazzo.start_up import speed_up_imports
from giramazzo.translation import _

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
# How long `finally` blocks get to tidy up after Ctrl-C.
_GRACE_SECONDS = 0.4
_interrupted = threading.Event()


def _leave(status: int) -> NoReturn:
    """End now. An ordinary exit waits for the threads, which may be compiling or stuck."""
    for stream in (sys.__stdout__, sys.__stderr__):
        with suppress(OSError, ValueError, RuntimeError):
            # After Ctrl-C an answer is dropped: its reader, such as a pager, may not be reading.
            if stream and (status != INTERRUPTED or stream is sys.__stderr__):
                stream.flush()
    os._exit(status)


def _on_ctrl_c(*_frame: object) -> NoReturn:
    if _interrupted.is_set():
        os._exit(INTERRUPTED)
    _interrupted.set()
    # The exception can be lost in an import, a finaliser or a policy's own `except`.
    sys.unraisablehook = lambda _error: None
    threading.Timer(_GRACE_SECONDS, os._exit, [INTERRUPTED]).start()
    raise KeyboardInterrupt


def _answer_ctrl_c(handler: Callable[..., NoReturn]) -> None:
    # A job that a script started in the background is meant to ignore it.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, handler)


def _outcome(work: Callable[[], None]) -> tuple[int, str]:
    try:
        work()
    except InputError as error:
        return BAD_INPUT, str(error)
    except RunError as error:
        return FAILED, str(error)
    except BrokenPipeError:  # The reader has all that it wants, as with `| head`.
        _leave(DONE)
    except MemoryError:
        return FAILED, _(
            "The computer ran out of memory. Close other programs, or lower --threads."
        )
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        message = _("The work could not be finished: {cause}.")
        return FAILED, message.format(cause=f"{place}{error.strerror or error}")
    except Exception:
        return FAILED, traceback.format_exc() + _(
            "This is a fault in giramazzo, not in your input."
        )
    return DONE, ""


def run_to_exit(work: Callable[[], None]) -> NoReturn:
    notes: list[str] = []
    try:
        _answer_ctrl_c(_on_ctrl_c)
        prepare_streams()
        speed_up_imports()
        status, message = _outcome(work)
        _answer_ctrl_c(lambda *_frame: os._exit(INTERRUPTED))
    except KeyboardInterrupt as interrupt:
        notes = getattr(interrupt, "__notes__", [])
        _interrupted.set()
    if _interrupted.is_set():
        status, message = INTERRUPTED, " ".join([_("Interrupted."), *notes])
    if message and not tell(message):
        _leave(status)
    if status in (FAILED, INTERRUPTED):
        _leave(status)
    gc.freeze()  # Spares the last collections, which would go through all of numba.
    sys.exit(status)
