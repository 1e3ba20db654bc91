"""Add the site's mark-up to a notebook as Sphinx reads it. The file itself stays plain."""

import nbformat
from sphinx.application import Sphinx

from _ext.chains import lay_out_chains
from _ext.exercises import exercises_markdown
from _ext.links import page_links, repository_of
from tools.exercise_cells import lesson_cells


def rewrite(app: Sphinx, page: str, source: list[str]) -> None:
    notebook = nbformat.reads(source[0], as_version=4)
    notebook.cells = lesson_cells(notebook)
    if exercises := exercises_markdown(page.rpartition("/")[2]):
        notebook.cells.append(nbformat.v4.new_markdown_cell(exercises))
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = lay_out_chains(cell.source)
    title, _, rest = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{title}\n\n{page_links(page, repository_of(app))}\n{rest}"
    source[0] = nbformat.writes(notebook)
