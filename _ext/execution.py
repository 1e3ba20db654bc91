"""How the site's build runs notebooks, and when it may reuse an earlier run."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from sphinx.application import Sphinx
from sphinx.config import Config

import logitlab
from logitlab.figures.display import SITE_BUILD
from tools.paths import ROOT

LIBRARY = Path(logitlab.__file__).parent
EXERCISES = LIBRARY / "exercises" / "chapters"


def configure(app: Sphinx, config: Config) -> None:
    """Ask figures for their static face, and say what outputs and pages depend on."""
    os.environ[SITE_BUILD] = "1"
    # The cache looks only at a notebook's own code, and would outlive a change to what it imports.
    cache = Path(app.doctreedir).parent / ".outputs" / outputs_fingerprint()
    if cache.parent.exists() and not cache.exists():
        shutil.rmtree(cache.parent)
    config.nb_execution_cache_path = str(cache)
    # When this setting changes, Sphinx reads every page again, and the outputs come from the cache.
    config.logitlab_generators = _digest(_files(EXERCISES, ROOT / "_ext", ROOT / "tools"))


def outputs_fingerprint() -> str:
    """Hash what any notebook may import: the packages, and the library but for its exercises."""
    packages = sorted({f"{d.name}=={d.version}" for d in distributions()})
    return _digest((path for path in _files(LIBRARY) if EXERCISES not in path.parents), *packages)


def tie_to_exercises(notebook: NotebookNode) -> None:
    """Make a lesson that reads the exercises run again when they change, by changing its code."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    if any("logitlab.exercises" in source for source in code):
        comment = f"# {_digest(_files(EXERCISES))}"
        notebook.cells.append(new_code_cell(comment, metadata={"tags": ["remove-cell"]}))


def _files(*folders: Path) -> list[Path]:
    paths = (path for folder in folders for path in folder.rglob("*"))
    return sorted(path for path in paths if path.suffix in (".py", ".csv"))


def _digest(files: Iterable[Path], *words: str) -> str:
    contents = b"".join(path.read_bytes() for path in files)
    return hashlib.sha256(contents + " ".join(words).encode()).hexdigest()[:16]
