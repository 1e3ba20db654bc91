"""Write the students' notebooks, and the book as a PDF. The site must be built first."""

import sys
from pathlib import Path

import nbformat

from tools.chromium import NoBrowser
from tools.exercise_cells import exercise_cells, lesson_cells
from tools.paths import CHAPTERS, HANDOUTS
from tools.printed_book import write_pdf
from tools.refresh import tidy


def write_student_notebooks(folder: Path) -> None:
    """Copy every page, so that links between them work, and leave out the worked solutions."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in CHAPTERS.glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells = lesson_cells(notebook) + exercise_cells(path.stem, solutions=False)
        tidy(notebook)
        nbformat.write(notebook, folder / path.name)


if __name__ == "__main__":
    notebooks, pdf = HANDOUTS / "notebooks", HANDOUTS / "logit-lab.pdf"
    write_student_notebooks(notebooks)
    print(f"Student notebooks: {notebooks}")
    try:
        write_pdf(pdf)
    except NoBrowser as error:
        sys.exit(f"The PDF needs a browser to print it. {error}")
    print(f"The book: {pdf}")
