"""The site's form of a chapter's exercises: an editor in place of each notebook cell."""

import json
from html import escape
from pathlib import Path

from sphinx.application import Sphinx

from logitlab.exercises.exercise import CheckedExercise, Exercise
from logitlab.exercises.listings import imports_code, starter_code
from tools.exercise_cells import HEADING, exercises_of, hint, question, solution, title

HOW_TO = (
    '<p class="exercise-how-to">Type an answer and press <strong>Check</strong>. Python runs in '
    "your browser, so the first check takes a few seconds to load it. Your answers are saved in "
    "this browser and sent nowhere.</p>\n\nThese names are imported for you:"
)
TOOLBAR = (
    '<div class="exercise-toolbar" data-imports="{imports}">'
    '<span class="tally"></span>'
    '<button type="button" class="download" disabled>Download my answers</button>'
    "<noscript>Checking answers here needs JavaScript. The notebook checks them too.</noscript>"
    "</div>"
)
EDITOR = (
    '<div class="editor"><div class="line-numbers" aria-hidden="true"></div>'
    '<textarea rows="{rows}" wrap="off" spellcheck="false" autocapitalize="off" autocomplete="off" '
    'autocorrect="off" aria-label="Your answer to exercise {number}" '
    'aria-describedby="keys-{name}">{starter}</textarea></div>'
    '<div class="actions"><button type="button" class="check" disabled>Check</button>'
    '<button type="button" class="stop" hidden>Stop</button>'
    '<button type="button" class="reset" disabled>Reset</button>'
    '<span class="keys" id="keys-{name}">Ctrl+Enter checks. Tab indents; Esc, then Tab, leaves.'
    "</span></div>"
    '<div role="status"><div class="feedback"></div><div class="printed"></div></div>'
)


def exercises_markdown(page: str) -> str:
    exercises = exercises_of(page)
    if not exercises:
        return ""
    imports = imports_code(list(exercises.values()))
    opening = [HEADING, HOW_TO, _fenced(imports), TOOLBAR.format(imports=_one_line(imports))]
    return "\n\n".join(opening + [_exercise(*entry) for entry in exercises.items()])


def write_names(app: Sphinx, error: Exception | None) -> None:
    """List the exercises that each page can check, for the progress shown in the contents."""
    if error:
        return
    names = {
        page: [e.name for e in exercises if isinstance(e, CheckedExercise) and not e.notebook_only]
        for page in sorted(Path(document).name for document in app.env.found_docs)
        if (exercises := exercises_of(page).values())
    }
    Path(app.outdir, "_static/exercises/chapters.json").write_text(json.dumps(names), "utf-8")


def _exercise(number: str, exercise: Exercise) -> str:
    name, answer, work = exercise.name, "", ""
    if isinstance(exercise, CheckedExercise):
        starter = starter_code(exercise)
        if exercise.notebook_only:
            work = f"{_fenced(starter)}\n\nThis exercise needs PyTorch, so it runs in the notebook."
        else:
            answer = f' data-answer="{exercise.answer}"'
            rows = starter.count("\n") + 2
            work = EDITOR.format(name=name, number=number, rows=rows, starter=_one_line(starter))
    opening = (
        f'<div class="exercise" id="exercise-{name}" data-name="{name}"{answer}>'
        f"<h3>{escape(title(number, exercise))}</h3>"
    )
    parts = [opening, question(exercise), work, hint(exercise), solution(exercise), "</div>"]
    return "\n\n".join(parts)


def _fenced(code: str) -> str:
    return f"```python\n{code}\n```"


def _one_line(text: str) -> str:
    """Escape text for HTML inside Markdown, where a blank line would end the HTML."""
    return escape(text).replace("\n", "&#10;")
