"""Execute the notebooks again and store their output. Give names to execute only some."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"


def _worth_keeping(output: nbformat.NotebookNode) -> bool:
    """Not the compiler's messages, nor a progress bar."""
    is_bar = output.output_type == "display_data" and WIDGET in output.data
    return output.get("name") != "stderr" and not is_bar


def executed(path: Path) -> nbformat.NotebookNode:
    """In an empty folder, so that the pages which it writes are thrown away."""
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as folder:
        where = {"metadata": {"path": folder}}
        NotebookClient(notebook, timeout=240, record_timing=False, resources=where).execute()
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(filter(_worth_keeping, cell.outputs))
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET, None)
    return notebook


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(Path(__file__).parent.glob("*.ipynb"))):
        nbformat.write(executed(path), path)
        print(path.name)
