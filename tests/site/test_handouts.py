import pytest

from logitlab.exercises.catalogue import chapters
from tests.pages import CHAPTERS, NOTEBOOKS, cells, prose
from tools.exercise_cells import exercises_of
from tools.handouts import write_student_notebooks
from tools.printed_book import write_pdf


def test_student_notebooks_keep_everything_but_the_solutions(tmp_path):
    write_student_notebooks(tmp_path)
    assert len(list(tmp_path.iterdir())) == len(NOTEBOOKS)
    for path in CHAPTERS:
        text = prose(tmp_path / path.name)
        assert text.count("<summary>Hint") == len(exercises_of(path.stem))
        assert "<summary>Solution" not in text and "<summary>Solution" in prose(path)
        # nbval runs the original, so the same code runs here too.
        ours, original = (
            [c.source for c in cells(p, "code")] for p in (tmp_path / path.name, path)
        )
        assert ours == original


@pytest.mark.usefixtures("site")
def test_the_pdf_has_every_figure_and_solution_and_no_raw_maths(tmp_path):
    from pypdf import PdfReader  # only requirements-dev.txt has it

    write_pdf(tmp_path / "book.pdf")
    text = "\n".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages)
    assert text.count("\nSolution") + text.startswith("Solution") >= sum(
        map(len, chapters().values())
    )
    assert "tangent: slope" in text and "Figure 10.1" in text
    assert "\\frac" not in text and "\\(" not in text and "Show the code" not in text
