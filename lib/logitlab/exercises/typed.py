"""Mark an answer that arrives as text. This is what the site's Python worker calls."""

import contextlib
import io
import linecache
import traceback
from typing import Any

from logitlab.exercises.checker import Result, mark
from logitlab.exercises.outcome import describe_error

FILENAME = "answer.py"
OUTPUT_LIMIT = 4000


class _ShortOutput(io.StringIO):
    """Keeps the beginning of what is printed, so that a flood costs no memory."""

    def write(self, text: str) -> int:
        room = OUTPUT_LIMIT - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n[output cut short]")
        return len(text)


def mark_text(name: str, answer: str, imports: str, code: str) -> dict[str, Any]:
    """Run `imports` and `code` in a fresh namespace, and mark what they call `answer`."""
    printed = _ShortOutput()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        result = _run(name, answer, imports, code)
    return {"passed": result.passed, "message": result.message, "printed": printed.getvalue()}


def _run(name: str, answer: str, imports: str, code: str) -> Result:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(imports, namespace)
    # Lets an error quote the line that it came from.
    linecache.cache[FILENAME] = (len(code), None, code.splitlines(keepends=True), FILENAME)
    try:
        exec(compile(code, FILENAME, "exec"), namespace)
    except SyntaxError as error:
        _, _, pointer = "".join(traceback.format_exception_only(error)).partition("\n")
        return Result(False, f"Python cannot read line {error.lineno}:\n{pointer.rstrip()}")
    except (Exception, SystemExit) as error:
        return Result(False, describe_error(error, FILENAME))
    if answer not in namespace:
        return Result(False, f"Not yet. The check looks for the name {answer}: keep that name.")
    return mark(name, namespace[answer])
