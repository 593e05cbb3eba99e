import pytest
from playwright.sync_api import expect

from processes import PATIENCE
from workbench_app.serving import serving, tabs_of

expect.set_options(timeout=1000 * PATIENCE)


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
