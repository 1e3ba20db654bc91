"""Tell what a person typed from what a command wrote, however long ago it wrote it."""

import hashlib
from pathlib import Path

from nbformat import NotebookNode

STAMP = "logitlab"
# Release 0.1.0 left no stamps, so the fingerprints of the cells that it generated are listed here.
UNSTAMPED = set(Path(__file__).with_name("unstamped_cells.txt").read_text(encoding="utf-8").split())


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()[:8]


def stamped(cell: NotebookNode) -> NotebookNode:
    """Record in the cell's metadata that its present text was generated."""
    cell.metadata[STAMP] = fingerprint(cell.source)
    return cell


def is_from_first_release(cell: NotebookNode) -> bool:
    return fingerprint(cell.source) in UNSTAMPED


def is_typed(cell: NotebookNode) -> bool:
    as_stamped = fingerprint(cell.source) == cell.metadata.get(STAMP)
    return bool(cell.source.strip()) and not as_stamped and not is_from_first_release(cell)
