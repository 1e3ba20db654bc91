"""Write the students' notebooks, and the book as a PDF. The site must be built first."""

import shutil
import sys
from pathlib import Path

from tools.chromium import NoBrowser
from tools.notebook_files import NotebookError, read, write
from tools.paths import EARLIER, HANDOUTS, listed_notebooks, shown
from tools.printed_book import write_pdf
from tools.readers_copy import readers_copy
from tools.repository import Repository
from tools.stamps import is_typed
from tools.typed_work import left_out, unused_name


def write_student_notebooks(folder: Path, sources: list[Path], earlier: Path = EARLIER) -> None:
    """Replace `folder` by a copy of every page, so that the links between them work."""
    repository = Repository.configured()
    copies = {source: readers_copy(source, repository, handout=True) for source in sources}
    if any(_is_someones_work(path) for path in folder.rglob("*") if path.is_file()):
        kept = unused_name(earlier, "handouts")
        shutil.move(folder, kept)
        print(f"{shown(folder)} may have held someone's work, so it is now {shown(kept)}.")
    elif folder.exists():
        shutil.rmtree(folder)
    for source, copy in copies.items():
        write(copy, folder / source.name)
        if notice := left_out(source, "the hand-outs"):
            print(notice)


def _is_someones_work(path: Path) -> bool:
    try:
        return path.suffix != ".ipynb" or any(map(is_typed, read(path).cells))
    except NotebookError:
        return True


if __name__ == "__main__":
    notebooks, pdf = HANDOUTS / "notebooks", HANDOUTS / "logit-lab.pdf"
    write_student_notebooks(notebooks, listed_notebooks())
    print(f"Student notebooks: {notebooks}")
    try:
        pdf.unlink(missing_ok=True)  # an old one must not go out with the new notebooks
        write_pdf(pdf)
    except NoBrowser as error:
        sys.exit(f"The PDF needs a browser to print it. {error}")
    except PermissionError as error:
        sys.exit(f"The PDF could not be written. If it is open, close it and try again. {error}")
    print(f"The book: {pdf}")
