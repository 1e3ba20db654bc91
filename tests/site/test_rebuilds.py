"""What an edit makes the site's build do again, in a book of three small pages."""

import os
import shutil
import subprocess
import sys

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.pages import ROOT, read
from tools.exercise_cells import exercise_cells
from tools.notebook_files import write

CHAPTER = "01-gradient-descent"
BUILD = "from jupyter_book.cli.main import main; main()"


def small_book(folder):
    for name in ("lib", "_ext", "_static", "tools"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.egg-info"))
    for kept in (ROOT / "_build").glob(".pyodide-*"):
        shutil.copytree(kept, folder / "_build" / kept.name)
    shutil.copy(ROOT / "_config.yml", folder)
    metadata = read(ROOT / "chapters" / "index.ipynb").metadata
    for page in ("index", CHAPTER, "instructors"):
        code = f"print({page!r}, file=open('../runs', 'a'), flush=True)"
        if page == "instructors":
            code += "\nimport logitlab.exercises.catalogue"
        cells = [new_markdown_cell(f"# {page}"), new_code_cell(code), *exercise_cells(page)]
        if page == CHAPTER:
            cells.append(new_code_cell("my_note = 1"))
        write(new_notebook(cells=cells, metadata=metadata), folder / "chapters" / f"{page}.ipynb")
    (folder / "_toc.yml").write_text(
        "format: jb-book\nroot: chapters/index\nparts:\n- chapters:\n"
        f"  - file: chapters/{CHAPTER}\n  - file: chapters/instructors\n"
    )


def build(folder):
    """Return the pages that were run, and what the build printed."""
    (folder / "runs").write_text("")
    done = subprocess.run(
        [sys.executable, "-c", BUILD, "build", "."],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(folder / "lib"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return set((folder / "runs").read_text().split()), done.stdout


def append(path, text):
    path.write_text(f"{path.read_text(encoding='utf-8')}\n{text}\n", encoding="utf-8")


def test_an_edit_reruns_only_the_notebooks_that_depend_on_it(tmp_path):
    small_book(tmp_path)
    page = tmp_path / "_build" / "html" / "chapters" / f"{CHAPTER}.html"
    ran, said = build(tmp_path)
    assert ran == {"index", CHAPTER, "instructors"}
    assert "Left out of the site" in said and "my_note = 1" in said

    append(tmp_path / "lib/logitlab/exercises/chapters/ch01.py", "TwoUpdates.hint = 'A new hint'")
    assert build(tmp_path)[0] == {"instructors"}
    assert "A new hint" in page.read_text(encoding="utf-8")

    append(tmp_path / "tools/exercise_cells.py", "HEADING = '## Things to try'")
    assert build(tmp_path)[0] == set()
    assert "Things to try" in page.read_text(encoding="utf-8")

    append(tmp_path / "lib/logitlab/functions.py", "# changed")
    assert build(tmp_path)[0] == ran
