"""The book's pages, as the tests see them."""

import os

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from logitlab.exercises import pytorch
from tools.paths import ROOT
from tools.pytorch import imports_pytorch

NOTEBOOKS = sorted((ROOT / "chapters").glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if path.stem[0].isdigit()]
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


def missing(reason):
    """What a laptop may lack is a skip there, and a failure in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_pytorch():
    if trouble := pytorch.trouble():
        missing(f"{trouble} Try: python run.py pytorch")


def require_packages_of(path):
    if imports_pytorch(read(path)):
        require_pytorch()


def read(path):
    return nbformat.read(path, as_version=4)


def cells(path, kind):
    return [cell for cell in read(path).cells if cell.cell_type == kind]


def python_of(cell):
    """Return a cell's code with any %magic turned into Python."""
    return TransformerManager().transform_cell(cell.source)


def prose(path):
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


def live_figures(path):
    require_packages_of(path)  # a page that cannot be run has only stills
    return sum(cell.source.count("\nexplore(") for cell in cells(path, "code"))


def hide_pytorch(folder, error=None, library=ROOT / "lib"):
    """Return a PYTHONPATH under which importing PyTorch raises `error`, or finds none."""
    error = error or "ModuleNotFoundError('No module named torch', name='torch')"
    (folder / "hidden").mkdir()
    (folder / "hidden" / "torch.py").write_text(f"raise {error}")
    return os.pathsep.join([str(folder / "hidden"), str(library)])
