"""nbval never moves a slider or leaves out the author's cells, so this test does both."""

import nbformat
from nbclient import NotebookClient

from tests.pages import ROOT, each_notebook, live_figures, read
from tools.exercise_cells import lesson_cells


def printed(cells):
    return ["".join(output.get("text", "") for output in cell.get("outputs", [])) for cell in cells]


@each_notebook
def test_the_lesson_and_every_slider_work_without_the_authors_cells(path):
    notebook = read(path)
    lesson = lesson_cells(notebook)
    exercises = notebook.cells[len(lesson) :]
    lesson = [cell for cell in lesson if "remove-cell" not in cell.metadata.get("tags", [])]
    saved = printed(lesson)
    call = f"from tests.book.figure_probe import probe\nprobe({live_figures(path)})"
    notebook.cells = [*lesson, *exercises, nbformat.v4.new_code_cell(call)]
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    assert printed(lesson) == saved
