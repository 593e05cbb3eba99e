import pytest
from playwright.sync_api import expect

from workbench_app.serving import serving, tabs_of

# It only keeps a broken test from hanging: a first run has to compile.
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for a module, so each test makes versions of its own."""
    with serving(tmp_path_factory.mktemp("workbench") / "my game") as found:
        yield found


@pytest.fixture
def tab(browser, server):
    """Opens a page, at a path."""
    with tabs_of(browser, server) as opener:
        yield opener
