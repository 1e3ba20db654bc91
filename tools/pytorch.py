"""Which notebooks cannot be run on this machine, for want of PyTorch."""

from nbformat import NotebookNode

from logitlab.exercises import pytorch
from tools.exercise_cells import lesson_cells


def imports_pytorch(notebook: NotebookNode) -> bool:
    code = (cell.source for cell in lesson_cells(notebook) if cell.cell_type == "code")
    return any(map(pytorch.IMPORT.search, code))


def lacks_pytorch(notebook: NotebookNode) -> bool:
    return imports_pytorch(notebook) and bool(pytorch.trouble())
