"""The two ways in which a command fails. Each message is written for the user, and is complete."""

import sys


class InputError(ValueError):
    """Bad input, found before any work. The message names the place, the cause and the fix."""


class RunError(RuntimeError):
    """The work began and could not be finished, as when a policy makes an illegal move."""


def tell(message: str) -> bool:
    """A message on standard error. False if nobody is there to take it."""
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        return False
    return True
