"""nbval never moves a slider, so these tests do, in a real kernel."""

import nbformat
from nbclient import NotebookClient

from tests.pages import NOTEBOOKS, ROOT, each_notebook, live_figures, read


@each_notebook
def test_every_figure_draws_at_both_ends_of_every_slider(path):
    notebook = read(path)
    call = f"from tests.book.figure_probe import probe\nprobe({live_figures(path)})"
    notebook.cells.append(nbformat.v4.new_code_cell(call))
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()


def test_the_book_has_enough_live_figures():
    assert sum(map(live_figures, NOTEBOOKS)) >= 24
