"""Type an answer as a reader of the site would."""

import runpy
from pathlib import Path

from logitlab.exercises.catalogue import find
from logitlab.exercises.typed import mark_text
from tests.pages import CHAPTERS, require_pytorch
from tools.exercise_cells import exercises_of
from tools.taught import preamble

PAGE_OF = {e.name: path.stem for path in CHAPTERS for e in exercises_of(path.stem).values()}
PREAMBLES = {page: preamble(page) for page in set(PAGE_OF.values())}


def request(name, code):
    """Return what the page sends to Python."""
    imports = PREAMBLES[PAGE_OF[name]]
    return {"name": name, "answer": find(name).answer, "imports": imports, "code": code}


def submit(name, code):
    if find(name).notebook_only:
        require_pytorch()
    return mark_text(**request(name, code))


def typed_answers(kind):
    """Return the RIGHT or the WRONG answers that typed/ holds for every chapter."""
    files = sorted(Path(__file__).with_name("typed").glob("ch*.py"))
    return [(file.stem, *entry) for file in files for entry in runpy.run_path(file)[kind]]
