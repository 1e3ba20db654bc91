"""A machine that has no PyTorch, or one that does not start."""

import shutil

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from logitlab.exercises import pytorch
from tests.pages import NOTEBOOKS, ROOT, hide_pytorch, read
from tools import refresh
from tools.readers_copy import readers_copy
from tools.repository import Repository

DLL = "OSError('c10.dll was not found')"


@pytest.mark.parametrize(
    "page, last_to_run, error, said",
    [
        ("05-pytorch", "raw[train].mean", None, "PyTorch is not installed"),
        ("10-softmax", "explore(", DLL, "does not start (c10.dll was not found)"),
        ("debugging-clinic", "make_pipeline", None, "PyTorch is not installed"),
    ],
)
def test_a_readers_copy_says_so_and_runs_the_rest(
    tmp_path, monkeypatch, page, last_to_run, error, said
):
    monkeypatch.setenv("PYTHONPATH", hide_pytorch(tmp_path, error))
    notebook = readers_copy(ROOT / "chapters" / f"{page}.ipynb", Repository("", "main"))
    notebook.cells.append(new_code_cell("misspelt", metadata={"tags": ["raises-exception"]}))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    *code, slip = [cell for cell in notebook.cells if cell.cell_type == "code"]
    printed = {cell.id: "".join(out.get("text", "") for out in cell.outputs) for cell in code}

    assert said in printed["find-pytorch"] and pytorch.CURE in printed["find-pytorch"]
    assert [out for cell in code for out in cell.outputs if out.output_type == "error"] == []
    assert "no longer holds" not in str(printed) and "This cell needs PyTorch" in str(printed)
    assert "PyTorch" not in printed[[cell for cell in code if last_to_run in cell.source][-1].id]
    assert slip.outputs[0].ename == "NameError"
    if page == "05-pytorch":
        assert "This exercise needs PyTorch" in str(printed) and "Not answered yet" in str(printed)


def test_refresh_leaves_such_a_notebook_alone(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(pytorch, "trouble", lambda: "PyTorch is not installed.")
    source = next(path for path in NOTEBOOKS if "pytorch" in path.name)
    with pytest.raises(SystemExit, match="Not refreshed: 05-pytorch"):
        refresh.main([tmp_path / shutil.copy(source, tmp_path)])
    assert "PyTorch is not installed" in capsys.readouterr().err
    assert read(tmp_path / source.name) == read(source)
