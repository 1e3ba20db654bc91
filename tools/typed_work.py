"""What commands do about cells that someone typed: put them somewhere safe, and say so."""

import itertools
import textwrap
import time
from pathlib import Path

from nbformat import NotebookNode

from tools.exercise_cells import typed_cells
from tools.notebook_files import read
from tools.paths import shown

ADVICE = (
    "To change the book, edit an exercise in lib/logitlab/exercises/chapters, or put a cell of "
    'your own above the heading "Exercises".'
)


def unused_name(folder: Path, name: str) -> Path:
    """Return a place in `folder` for something called `name`, with today's date added."""
    folder.mkdir(parents=True, exist_ok=True)
    stem, suffix, today = Path(name).stem, Path(name).suffix, time.strftime("%Y-%m-%d")
    places = (folder / f"{stem}.{today}.{count}{suffix}" for count in itertools.count(1))
    return next(place for place in places if not place.exists())


def listing(cells: list[NotebookNode]) -> str:
    return "\n".join(f"    {textwrap.shorten(c.source, 76, placeholder=' …')}" for c in cells)


def left_out(source: Path, product: str) -> str:
    """Return a notice of the typed cells that `product` does not show, if there are any."""
    typed = typed_cells(read(source))
    if not typed:
        return ""
    opening = f'Left out of {product}: what was typed below "Exercises" in {shown(source)}.'
    return f"{opening}\n{listing(typed)}\n{ADVICE}"
