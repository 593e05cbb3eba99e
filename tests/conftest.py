"""What every test needs."""

import os
import signal

import pytest


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_reaches_commands():
    """A shell's background job ignores Ctrl-C, and so would each command that the tests start."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def pytest_configure():
    """What the user's shell or start.py has set must not change what the tests read."""
    for name in ("GIRAMAZZO_LANG", "GIRAMAZZO_STARTED_AS"):
        os.environ.pop(name, None)
