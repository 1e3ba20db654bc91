"""Rewrite notebooks' exercises, run them, and save them with outputs but no widget state.

python -m tools.refresh [chapters/01-gradient-descent.ipynb ...]
"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from tools.exercise_cells import exercise_cells, lesson_cells
from tools.paths import CHAPTERS

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
FOLDING_TAGS = {"hide-input", "remove-input", "remove-cell"}
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells = lesson_cells(notebook) + exercise_cells(path.stem)
    place = {"metadata": {"path": path.parent}}
    # Printed text arrives in pieces that vary from run to run, which would clutter every diff.
    NotebookClient(
        notebook, kernel_name="python3", coalesce_streams=True, resources=place
    ).execute()
    tidy(notebook)
    nbformat.write(notebook, path)


def tidy(notebook: NotebookNode) -> None:
    """Drop what belongs to one run, and fold in Jupyter the code that the site folds."""
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    for index, cell in enumerate(notebook.cells):
        cell.id = f"cell-{index}"
        tags = cell.metadata.get("tags", [])
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
        if FOLDING_TAGS.intersection(tags):
            cell.metadata["jupyter"] = {"source_hidden": True}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(CHAPTERS.glob("*.ipynb")):
        began = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - began:.1f} s")
