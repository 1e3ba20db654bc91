"""Read and write notebooks, without ever leaving half of one."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools.paths import shown


class NotebookError(Exception):
    """One notebook was left as it is, for the reason given."""


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise NotebookError(f"{shown(path)} cannot be read as a notebook: {error}") from error


def write(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        nbformat.write(notebook, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
