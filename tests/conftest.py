"""What every test needs."""

import gc
import os
import shutil
import signal

import pytest


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_reaches_commands():
    """A shell's background job ignores Ctrl-C, and so would each command that the tests start."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIRAMAZZO_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def short_learning():
    """The judges learn as ever, from a few games. A command in a subprocess takes its full time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("giramazzo.studies.train.settling.STAGES", (1,))
        patch.setattr("giramazzo.studies.train.settling.SCREENING", (1,))
        patch.setattr("giramazzo.studies.train.settling.CHECK_BATCHES", 1)
        yield


@pytest.fixture
def undrawn(monkeypatch):
    """Pages get each plot's words for its picture, since drawing takes most of a small study."""
    svg = "giramazzo.presentation.plots.style.Plot.svg"
    monkeypatch.setattr(svg, lambda plot: repr(plot.chart.in_words).encode())


@pytest.fixture(scope="module")
def browser():
    """For one module at a time, since Playwright keeps an event loop running in this thread."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def pytest_configure():
    """What the user's shell or start.py has set must not change what the tests read."""
    for name in ("GIRAMAZZO_LANG", "GIRAMAZZO_STARTED_AS"):
        os.environ.pop(name, None)
    # As the command line does: numba makes many objects but little garbage, and BLAS spins.
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """What has been imported stays to the end, so the collector need not go through it."""
    gc.freeze()


def pytest_unconfigure():
    gc.freeze()
