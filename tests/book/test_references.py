"""A mention of an exercise names it, so that its number follows when exercises move."""

import pytest

from logitlab.exercises.catalogue import chapters
from tests.pages import each_chapter, each_notebook, read
from tools.exercise_cells import exercise_cells, exercises_of, lesson_cells
from tools.references import for_site, numbered, typed_numbers

ADVICE = "write [Exercise](its-name), and run: python run.py refresh"


@each_notebook
def test_the_lesson_links_to_exercises_by_name(path):
    for cell in lesson_cells(read(path)):
        if cell.cell_type == "markdown":
            assert typed_numbers(cell.source) == [], ADVICE
            assert cell.source == numbered(cell.source), "run: python run.py refresh"


@each_chapter
def test_exercises_link_to_each_other_by_name(path):
    for exercise in exercises_of(path.stem).values():
        text = "\n\n".join([exercise.prompt, exercise.hint, exercise.explanation])
        assert typed_numbers(numbered(text)) == [], f"{exercise.name}: {ADVICE}"


@each_chapter
def test_a_link_leads_to_the_cell_that_bears_its_number(path):
    cells = {cell.id: cell.source for cell in exercise_cells(path.stem)}
    for number, exercise in exercises_of(path.stem).items():
        text, _, target = numbered(f"[Exercise]({exercise.name})")[1:-1].partition("](")
        file, _, cell = target.partition("#cell-id=")
        assert (text, file) == (f"Exercise {number}", path.name) and f"{text}:" in cells[cell]


def test_a_link_follows_an_exercise_that_moves(monkeypatch):
    link = numbered("see [exercise](stable-sigmoid), and [chapter 1](01-gradient-descent.ipynb)")
    moved = [exercise for exercise in chapters()[2] if exercise.name == "stable-sigmoid"]
    monkeypatch.setitem(chapters(), 2, [])
    monkeypatch.setitem(chapters(), 4, moved)
    rest = ", and [chapter 1](01-gradient-descent.ipynb)"
    assert numbered(link) == (
        f"see [exercise 4.1](04-cross-entropy.ipynb#cell-id=question-stable-sigmoid){rest}"
    )
    assert f'"04-cross-entropy.html#exercise-stable-sigmoid">exercise 4.1</a>{rest}' in for_site(
        link
    )


def test_an_unknown_name_is_refused():
    with pytest.raises(ValueError, match="Did you mean 'stable-sigmoid'"):
        numbered("[Exercise 2.7](02-sigmoid.ipynb#cell-id=question-stabel-sigmoid)")


@pytest.mark.parametrize(
    "text", ["Exercise 2.7", "exercises 2.7 and 2.8", "Exercise\n2.7", "[Exercise 2.7](02-a.ipynb)"]
)
def test_a_typed_number_is_found(text):
    assert typed_numbers(text)
