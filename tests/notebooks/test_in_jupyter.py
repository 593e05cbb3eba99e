"""What a designer does in a notebook, in a real kernel."""

import pytest
from jupyter_client.manager import start_new_kernel

POLICY = """
from giramazzo.policy import Policy, lowest
def wanted(legal):
    return legal.{move}
def turn(view):
    return lowest(wanted(view.legal) or view.legal.all)
mine = Policy(turn=turn, name="<b>mine")
"""
PLAY = "gm.run(policies={policy}, games=500).actions['mean']['take_two'].item()"


class Notebook:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def cell(self, code, interrupt=False):
        """The cell's result, or its error's name. It is interrupted once its progress shows."""
        found = {}

        def heard(message):
            nonlocal interrupt
            if message["msg_type"] == "execute_result":
                found.update(message["content"]["data"])
            if interrupt and message["msg_type"] == "display_data":
                interrupt = False
                self.manager.interrupt_kernel()

        reply = self.client.execute_interactive(
            code, output_hook=heard, timeout=200, stop_on_error=False
        )
        return reply["content"].get("ename") or found

    def number(self, code):
        return float(self.cell(code)["text/plain"])


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    manager, client = start_new_kernel(cwd=tmp_path_factory.mktemp("notebook"))
    try:
        opened = Notebook(manager, client)
        assert opened.cell("import giramazzo as gm") == {}
        yield opened
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_an_edited_policy_plays_its_new_code(notebook):
    notebook.cell(POLICY.format(move="take_two"))
    eager = notebook.number(PLAY.format(policy="mine"))
    assert notebook.number(PLAY.format(policy="'__main__:mine'")) == eager
    notebook.cell(POLICY.format(move="sell_pair"))
    edited = notebook.number(PLAY.format(policy="mine"))
    assert edited != eager
    assert notebook.number(PLAY.format(policy="'__main__:mine'")) == edited
    # Only the helper's cell is run again.
    notebook.cell("def wanted(legal):\n    return legal.take_two")
    assert notebook.number(PLAY.format(policy="mine")) == eager


def test_an_interrupted_cell_leaves_the_notebook_usable(notebook):
    short = PLAY.format(policy="'greedy'")
    before = notebook.number(short)
    endless = "gm.run(policies='greedy', games=10**11)"
    assert notebook.cell(endless, interrupt=True) == "KeyboardInterrupt"
    assert notebook.number(short) == before
    notebook.cell(
        "import threading\n"
        "crew = lambda: [t for t in threading.enumerate() if t.name.startswith('giramazzo')]\n"
        "for thread in crew(): thread.join(30)"
    )
    assert notebook.number("len(crew())") == 0


def test_a_policy_shows_as_a_table(notebook):
    shown = notebook.cell(POLICY.format(move="take_two") + "mine")
    assert "<table" in shown["text/html"]
    assert "&lt;b&gt;mine" in shown["text/html"]
    assert "As greedy does." in shown["text/plain"]
    trained = notebook.cell("from giramazzo_policies.trained import trained; trained")
    assert "Trained values" in trained["text/html"]
