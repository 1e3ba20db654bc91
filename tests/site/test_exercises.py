"""The exercises on the built site, run by Pyodide in Chromium."""

import json
import subprocess
import sys

from logitlab.exercises.catalogue import find
from logitlab.exercises.exercise import CheckedExercise
from logitlab.exercises.listings import solution_code, starter_code
from tests.pages import each_chapter
from tools.exercise_cells import exercises_of

FIRST = "01-gradient-descent"
RIGHT = solution_code(find("descend"))


def exercise_on(page, name="descend"):
    return page.locator(f'.exercise[data-name="{name}"]')


def press(exercise, button):
    exercise.get_by_role("button", name=button, exact=True).click()


def submit(exercise, code=None):
    if code is not None:
        exercise.get_by_role("textbox").fill(code)
    press(exercise, "Check")
    return verdict(exercise)


def verdict(exercise):
    exercise.and_(exercise.page.locator("[data-result]:not(.busy)")).wait_for(timeout=90_000)
    return exercise.get_attribute("data-result"), exercise.get_by_role("status").inner_text()


def reload(page):
    page.reload()
    page.locator(".download:enabled").wait_for()


@each_chapter
def test_starters_fail_and_solutions_pass(visit, path):
    page = visit(path.stem)
    exercises = exercises_of(path.stem).values()
    assert page.locator(".exercise[data-name]").count() == len(exercises)
    for defined in exercises:
        shown = exercise_on(page, defined.name)
        assert shown.locator("details:not([open]) > summary").all_inner_texts() == [
            "Hint",
            "Solution",
        ]
        if not isinstance(defined, CheckedExercise):
            continue
        if defined.notebook_only:
            assert "runs in the notebook" in shown.inner_text()
            continue
        assert shown.get_by_role("textbox").input_value() == starter_code(defined)
        assert submit(shown)[0] == "fail", defined.name
        result, feedback = submit(shown, shown.locator("details pre").last.text_content())
        assert result == "pass", (defined.name, feedback)


def test_feedback_on_answers_that_go_wrong(visit):
    page = visit(FIRST)
    exercise = exercise_on(page)
    assert page.workers == [], "Python must wait until it is asked for"
    press(exercise, "Check")
    exercise.get_by_text("Loading Python").wait_for()
    verdict(exercise)

    assert "You are climbing" in submit(exercise, RIGHT.replace("x - lr", "x + lr"))[1]
    assert "line 2" in submit(exercise, "x = 1\ndef descend(:\n")[1]
    assert "line 4:\n    return z" in submit(exercise, RIGHT.replace("return x", "return z"))[1]
    assert "keep that name" in submit(exercise, "x = 1")[1]
    assert "SystemExit" in submit(exercise, "raise SystemExit")[1]
    assert "RecursionError" in submit(exercise, "def descend(*a):\n    return descend(*a)")[1]

    result, feedback = submit(exercise, f"for _ in range(100_000): print('<b>hi</b>')\n{RIGHT}")
    assert result == "pass" and "<b>hi</b>" in feedback and "cut short" in feedback
    assert len(feedback) < 5000 and exercise.locator("b").count() == 0

    exercise.get_by_role("textbox").fill("while True: print(1)")
    press(exercise, "Check")
    exercise.get_by_text("Running your code").wait_for()
    waiting = exercise_on(page, "two-updates")
    waiting.get_by_role("textbox").fill("position = 0")
    press(waiting, "Check")
    press(exercise, "Stop")
    assert "Stopped" in verdict(exercise)[1]
    assert verdict(waiting)[0] == "pass"


def test_answers_are_kept_reset_and_downloaded(visit):
    page = visit(FIRST)
    exercise, draft = exercise_on(page), exercise_on(page, "two-updates").get_by_role("textbox")
    submit(exercise, RIGHT)
    draft.fill("position = 5  # </textarea> η")
    reload(page)
    assert exercise.get_attribute("data-result") == "pass"
    assert draft.input_value() == "position = 5  # </textarea> η"
    assert page.locator(".tally").inner_text().startswith("1 of")

    with page.expect_download() as download:
        press(page, "Download my answers")
    command = [sys.executable, "-X", "utf8", download.value.path()]
    assert subprocess.check_output(command, encoding="utf-8").count("Correct") == 1

    press(exercise, "Reset")
    press(exercise, "Undo reset")
    assert exercise.get_by_role("textbox").input_value() == RIGHT
    press(exercise, "Reset")
    reload(page)
    assert exercise.get_by_role("textbox").input_value() == starter_code(find("descend"))
    assert exercise.get_attribute("data-result") is None


def test_an_answer_saved_in_format_1_opens(visit):
    page = visit(FIRST)
    record = json.dumps({"version": 1, "code": "position = 0", "passed": "position = 0"})
    page.evaluate("(text) => localStorage.setItem('logitlab:exercise:two-updates', text)", record)
    page.evaluate("localStorage.setItem('logitlab:exercise:descend', '{broken')")
    reload(page)
    exercise = exercise_on(page, "two-updates")
    assert exercise.get_by_role("textbox").input_value() == "position = 0"
    assert exercise.get_attribute("data-result") == "pass"


def test_a_second_tab_follows_the_first(visit):
    page = visit(FIRST)
    other = page.context.new_page()
    other.goto(page.url)
    other.locator(".download:enabled").wait_for()
    exercise_on(page).get_by_role("textbox").fill("newer")
    other.wait_for_function("document.querySelector('[data-name=descend] textarea').value=='newer'")
    assert exercise_on(page).get_by_role("textbox").input_value() == "newer"


def test_a_browser_that_cannot_save_says_so(visit):
    page = visit(FIRST)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    exercise_on(page).get_by_role("textbox").fill("x")
    assert "unsaved" in exercise_on(page).get_attribute("class")


def test_the_editor_indents_and_lets_the_keyboard_go(visit):
    page = visit(FIRST)
    box = exercise_on(page).get_by_role("textbox")
    box.fill("")
    page.keyboard.type("def f():\nx = 1\n")
    for key in ("Tab", "y", "Enter", "Shift+Tab", "z"):
        page.keyboard.press(key)
    typed = "def f():\n    x = 1\n        y\n    z"
    assert box.input_value() == typed
    for keys in (["Escape", "Tab"], ["Shift+Tab", "Tab"]):  # leave, then pass through
        for key in keys:
            page.keyboard.press(key)
        assert page.evaluate("document.activeElement.textContent") == "Check"
    assert box.input_value() == typed


def test_without_npm_the_site_builds_and_says_so(tmp_path, monkeypatch):
    from _ext import runtime

    said = []
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(runtime.logger, "info", said.append)
    runtime.write_runtime(tmp_path / "python", tmp_path)
    assert "CDN" in said[0]
    assert json.loads((tmp_path / "python" / "runtime.json").read_text()) == runtime.CDN
