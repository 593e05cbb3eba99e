"""Each notebook runs, and is stored with output that belongs to no one machine."""

import re
import runpy
from pathlib import Path

import nbformat
import pytest

from processes import SHORT_LEARNING

FOLDER = Path(__file__).parents[2] / "notebooks"
executed = runpy.run_path(str(FOLDER / "refresh.py"))["executed"]


def shown(notebook):
    """The forms of each result."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return [sorted(output.data) for output in outputs]


@pytest.mark.parametrize("name", sorted(each.stem for each in FOLDER.glob("*.ipynb")))
def test_notebook(name, monkeypatch):
    # Not on the path: giramazzo has to be imported once IPython's shell is there.
    monkeypatch.setenv("PYTHONSTARTUP", str(SHORT_LEARNING / "sitecustomize.py"))
    path = FOLDER / f"{name}.ipynb"
    stored, fresh = nbformat.read(path, as_version=4), executed(path)
    assert shown(fresh) == shown(stored)
    assert ["text/plain"] not in shown(fresh)
    for text in map(nbformat.writes, (stored, fresh)):
        assert len(text) < 400_000
        assert "image/png" in text or "image/svg" in text
        assert not re.search(r'jupyter\.widget|"stderr"| at 0x|[ ">]/(home|tmp|Users|root)/', text)
