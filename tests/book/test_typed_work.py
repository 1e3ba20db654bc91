"""No command loses what a person typed."""

import os
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import run
from logitlab.exercises.catalogue import find
from tests.pages import read
from tools.exercise_cells import exercise_cells, lesson_cells, typed_cells
from tools.notebook_files import NotebookError, write
from tools.refresh import main, refresh, tidy
from tools.repository import Repository
from tools.typed_work import left_out
from tools.work import fill

PAGE = "01-gradient-descent"
ANSWER = 'position = 0  # mine\n\n\ncheck("two-updates", position)'
TYPED = [ANSWER, "A note in the margin.", "scratch = 1", "The last word."]


def present():
    return new_notebook(cells=[new_markdown_cell("# 1. A chapter"), *exercise_cells(PAGE)])


def first_release():
    return read(Path(__file__).with_name("first_release.json"))


each_release = pytest.mark.parametrize("make", [present, first_release])


def typed_in(notebook):
    at = next(i for i, cell in enumerate(notebook.cells) if '"two-updates"' in cell.source)
    notebook.cells[at].source = ANSWER
    notebook.cells[at - 1].source += f"\n\n{TYPED[1]}"
    notebook.cells.insert(at + 1, new_code_cell(TYPED[2]))
    notebook.cells += [new_markdown_cell(TYPED[3]), new_code_cell("")]
    return notebook


def text_of(path):
    return "\n".join(cell.source for cell in read(path).cells)


@pytest.fixture
def source(tmp_path):
    return tmp_path / "chapters" / f"{PAGE}.ipynb"


@pytest.fixture
def lab(tmp_path, source, capsys):
    def lab():
        fill(tmp_path / "work", [source], Repository("", "main"))
        return tmp_path / "work" / source.name, capsys.readouterr().out

    return lab


@each_release
def test_text_that_is_only_out_of_date_is_not_taken_for_typed(make, monkeypatch):
    notebook = make()
    monkeypatch.setattr(type(find("two-updates")), "hint", "A better hint.")
    assert typed_cells(notebook) == []
    assert len(typed_cells(typed_in(notebook))) == len(TYPED)


@each_release
def test_the_exercises_are_found_without_their_heading(make):
    notebook = make()
    del notebook.cells[1]
    assert len(lesson_cells(notebook)) == 1


@each_release
def test_refresh_keeps_what_was_typed_and_says_where(make, source, tmp_path, capsys):
    write(typed_in(make()), source)
    before = source.read_bytes()
    assert TYPED[2] in left_out(source, "the site")
    for _ in range(2):
        refresh(source, tmp_path / "earlier")
    (kept,) = (tmp_path / "earlier").iterdir()
    assert kept.read_bytes() == before and str(kept) in capsys.readouterr().out
    assert left_out(source, "the site") == ""


def test_a_refresh_that_fails_changes_nothing_and_goes_on_to_the_next(source, tmp_path):
    broken, other = typed_in(present()), tmp_path / "other.ipynb"
    broken.cells.insert(1, new_code_cell("1 / 0"))
    write(broken, source)
    write(new_notebook(cells=[new_code_cell("6 * 7")]), other)
    before = source.read_bytes()
    with pytest.raises(SystemExit, match=f"Not refreshed: {source.name}, absent.ipynb$"):
        main([source, tmp_path / "absent.ipynb", other])
    assert source.read_bytes() == before and "42" in str(read(other).cells[0].outputs)


def test_a_save_during_a_refresh_is_not_overwritten(tmp_path):
    path = tmp_path / "page.ipynb"
    write(new_notebook(cells=[new_code_cell("open('page.ipynb', 'w').write('saved')")]), path)
    with pytest.raises(NotebookError, match="saved while it ran"):
        refresh(path)
    assert path.read_text() == "saved"


def test_cells_keep_their_ids():
    notebook = present()
    before = [cell.id for cell in notebook.cells]
    assert "answer-two-updates" in before
    notebook.cells[1:1] = [new_code_cell("a copy", id=before[0]), new_code_cell("no id")]
    del notebook.cells[2]["id"]
    tidy(notebook)
    after = [cell.id for cell in notebook.cells]
    assert after[:1] + after[3:] == before and len(set(after)) == len(after)
    nbformat.validate(notebook)


@each_release
def test_lab_carries_over_what_was_typed_into_the_source(make, source, lab):
    write(typed_in(make()), source)
    before = source.read_bytes()
    mine, said = lab()
    cells = read(mine).cells
    at = next(i for i, cell in enumerate(cells) if cell.id == "answer-two-updates")
    assert cells[at - 1].source.endswith(TYPED[1])
    assert [cell.source for cell in cells[at : at + 2]] == [ANSWER, TYPED[2]]
    assert all(text_of(mine).count(typed) == 1 for typed in TYPED)
    assert "Carried" in said and source.read_bytes() == before
    assert lab()[1] == ""


def test_a_second_try_at_an_exercise_is_carried_too(source, lab):
    notebook = typed_in(first_release())
    notebook.cells.append(new_code_cell('check("two-updates", 5)'))
    write(notebook, source)
    text = text_of(lab()[0])
    assert ANSWER in text and 'check("two-updates", 5)' in text


def test_lab_never_overwrites_and_says_how_to_get_a_changed_chapter(source, lab, monkeypatch):
    write(present(), source)
    mine, said = lab()
    write(typed_in(read(mine)), mine)
    before = mine.read_bytes()
    assert said == lab()[1] == ""

    monkeypatch.setattr(type(find("two-updates")), "hint", "A better hint.")
    said = lab()[1]
    assert mine.name in said and "earlier" in said and mine.read_bytes() == before
    mine.rename(mine.parent / "earlier" / mine.name)
    lab()
    assert all(text_of(mine).count(text) == 1 for text in ["A better hint.", *TYPED])


def test_lab_takes_the_latest_answers(source, lab, tmp_path):
    write(typed_in(first_release()), source)
    os.utime(source, (0, 0))
    later = typed_in(present())
    later.cells[-1].source = "later = True"
    write(later, tmp_path / "work" / "earlier" / source.name)
    assert "later = True" in text_of(lab()[0])


@pytest.mark.parametrize("contents", [b"", b"<<<<<<< HEAD", b"{}", b"[]", b"\xff"])
def test_lab_names_a_damaged_notebook_and_leaves_it(source, lab, contents):
    write(present(), source)
    mine, _ = lab()
    mine.write_bytes(contents)
    assert f"{mine} cannot be read" in lab()[1] and mine.read_bytes() == contents


@pytest.mark.parametrize(
    "flags, expected", [([], ["tools.work", "work"]), (["--source"], ["chapters"])]
)
def test_which_folder_lab_opens(monkeypatch, flags, expected):
    words = []
    monkeypatch.setattr(run, "set_up", lambda requirements: None)
    monkeypatch.setattr(run, "python", lambda *arguments: words.extend(arguments))
    monkeypatch.setattr("sys.argv", ["run.py", "lab", *flags])
    run.main()
    assert [word for word in words if word in ("tools.work", "work", "chapters")] == expected
