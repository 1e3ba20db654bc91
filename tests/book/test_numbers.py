"""A number in the prose must come from the code: an input, an output or an asserted value.

This catches text that an edit has left behind. It cannot tell whether a number that the code does
hold is the right one for its sentence.
"""

import inspect
import re
from inspect import cleandoc

from tests.pages import each_notebook, read
from tools.exercise_cells import exercises_of, lesson_cells

NUMBER = re.compile(r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d[\d_]*)(?:\.\d+)?(?:e[-+]?\d+)?")
NOT_QUANTITIES = re.compile(
    r"<!--.*?-->|\$\$.*?\$\$|\]\(.*?\)|^#+ [^\n]*|\[\d+\. "  # marks, displays, links, headings
    r"|(?i:figures?|exercises?|chapters?) [\d.]+(?:(?:,| and| to) [\d.]+)*"
    r"|(?:\d+ January )?\b(?:19|20)\d\d\b|\*,? \d+\(\d+\)(?:: e\d+)?"  # years and citations
    r"|30 to 45 minutes|(?:\d+ ?\\times ?)?10\^(?:\{.*?\}|\d)",
    re.DOTALL | re.MULTILINE,
)


def values(text):
    return {float(number.replace(",", "")) for number in NUMBER.findall(text)}


def unsupported(text, exact, rounded):
    """List the numbers in `text` that are not in `exact`, nor a rounding of one in `rounded`."""
    text = NOT_QUANTITIES.sub(" ", text.replace("{,}", ","))
    missing = []
    for found in NUMBER.finditer(text):
        value, places = float(found[0].replace(",", "")), len(found[0].partition(".")[2])
        readings = [(value, 0.5 * 10**-places)]
        if text[found.end() :].startswith(("%", r"\%")):
            readings.append((value / 100, 0.5 * 10 ** -(places + 2)))
        backed = any(
            any(abs(reading - v) < 1e-12 * reading for v in exact)
            or any(abs(reading - v) <= slack * 1.000001 for v in rounded)
            for reading, slack in readings
        )
        if not backed and (places or value > 10):
            missing.append(
                f"{found[0]} in: {text[max(0, found.start() - 40) : found.end() + 20]!r}"
            )
    return missing


def printed(cell):
    outputs = cell.get("outputs", [])
    return "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)


def computed(cells):
    code = [cell for cell in cells if cell.cell_type == "code"]
    return values("\n".join(f"{cell.source}\n{printed(cell)}" for cell in code))


@each_notebook
def test_numbers_in_the_lesson(path):
    cells = lesson_cells(read(path))
    sections = [{"text": "", "printed": ""}]
    for cell in cells:
        sections[-1]["printed"] += f"\n{printed(cell)}"
        if cell.cell_type == "markdown":
            first, *others = re.split(r"^(?=## )", cell.source, flags=re.MULTILINE)
            sections[-1]["text"] += f"\n{first}"
            sections += [{"text": text, "printed": ""} for text in others]
    exact = computed(cells)
    missing = [n for s in sections for n in unsupported(s["text"], exact, values(s["printed"]))]
    assert not missing, "\n".join(missing)


@each_notebook
def test_numbers_in_the_exercises(path):
    lesson, missing = computed(lesson_cells(read(path))), []
    for exercise in exercises_of(path.stem).values():
        exercise.facts()
        texts = [exercise.prompt, exercise.hint, exercise.explanation]
        code = inspect.getsource(type(exercise))
        for text in texts:
            code = code.replace(text, "")
        missing += unsupported("\n".join(map(cleandoc, texts)), lesson | values(code), set())
    assert not missing, "\n".join(missing)


def test_a_stale_number_is_caught():
    text = "It took 20 updates, ended at $0.33$ and scored 89% (see Figure 3.4)."
    assert unsupported(text, {20}, {0.3312, 0.8919}) == []
    assert len(unsupported(text, {21}, {0.3362, 0.8819})) == 3
