"""Each notebook runs, and is stored with output that belongs to no one machine."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def shown(notebook):
    """The richest form of each result."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    results = (output.data for output in outputs if output.output_type == "execute_result")
    return [min(data, key=lambda kind: kind == "text/plain") for data in results]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebook(path, tmp_path):
    text = path.read_text(encoding="utf-8")
    assert len(text) < 400_000
    assert not re.search(r'jupyter\.widget|"stderr"|[ ">]/(home|tmp|Users|root)/', text)
    notebook = nbformat.reads(text, as_version=4)
    stored = shown(notebook)
    assert {"text/html", "image/png"} <= set(stored)
    NotebookClient(notebook, timeout=240, resources={"metadata": {"path": tmp_path}}).execute()
    assert shown(notebook) == stored
