"""Mark an answer."""

import contextlib
import inspect
import io
import textwrap
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from logitlab.exercises.catalogue import find
from logitlab.exercises.diagnosis import symptom, usual_mistake
from logitlab.exercises.exercise import Case, FunctionExercise, NumberExercise
from logitlab.exercises.outcome import Outcome, alike, attempt, describe_error
from logitlab.exercises.values import as_numbers, same, show


@dataclass(frozen=True)
class Result:
    """Whether an answer passed, and the feedback on it."""

    passed: bool
    message: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.message

    def _ipython_display_(self) -> None:
        """Show nothing at the end of a cell: `check` has printed the message."""


def check(name: str, answer: Any) -> Result:
    """Mark `answer` to the exercise called `name`, print the feedback, and return a `Result`.

    An unfinished or wrong answer gets feedback, never a traceback. `.passed` is true or false.
    """
    result = mark(name, answer)
    print(result.message)
    return result


def mark(name: str, answer: Any) -> Result:
    exercise = find(name)
    if isinstance(exercise, NumberExercise):
        return _mark_number(exercise, answer)
    if isinstance(exercise, FunctionExercise):
        return _mark_function(exercise, answer)
    return Result(False, "This one is for pen and paper. Compare yours with the worked solution.")


def _mark_number(exercise: NumberExercise, answer: Any) -> Result:
    if answer is ... or answer is None:
        return Result(False, f"Not answered yet. Give {exercise.answer} a value in place of ...")
    expected = exercise.solution()
    if same(answer, expected, exercise.rtol, exercise.atol):
        return Result(True, "Correct.")
    for mistake in exercise.mistakes:
        if same(answer, mistake.answer, exercise.rtol, exercise.atol):
            return _not_yet(mistake.hint)
    given = as_numbers(answer)
    if given is None or given.shape != np.shape(expected):
        wanted = f"{len(expected)} numbers" if np.ndim(expected) else "one number, such as 2.5"
        return _not_yet(f"The answer should be {wanted}, but you gave {show(answer)}.")
    # Printing the expected value would end the exercise.
    return _not_yet(f"The answer is not {show(answer)}. The hint may help.")


def _mark_function(exercise: FunctionExercise, answer: Any) -> Result:
    if not callable(answer):
        return _not_yet(f"{exercise.answer} should be a function, but it is {show(answer)}.")
    cases = exercise.cases(np.random.default_rng(0))
    actual = [attempt(exercise, answer, case) for case in cases]
    if all(_unfinished(outcome) for outcome in actual):
        return Result(False, f"Not answered yet: write the body of {exercise.answer}.")

    with contextlib.redirect_stdout(io.StringIO()):  # only the learner's prints are of interest
        expected = [attempt(exercise, exercise.solution, case) for case in cases]
        wrong = [i for i in range(len(cases)) if not alike(exercise, actual[i], expected[i])]
        if not wrong:
            return Result(True, f"Correct on all {len(cases)} test inputs.")
        hint = usual_mistake(exercise, cases, actual, wrong)

    case, got, wanted = cases[wrong[0]], actual[wrong[0]], expected[wrong[0]]
    if got.error:
        filename = getattr(getattr(answer, "__code__", None), "co_filename", None)
        result = describe_error(got.error, filename)
        hint = hint or "Your function raised an error."
    else:
        result = _listing({"expected": wanted.value, "you gave": got.value})
        hint = hint or symptom(exercise, got, wanted)
    return _not_yet(hint, f"With\n{_listing(_named(exercise, case), ' =')}\n{result}")


def _unfinished(outcome: Outcome) -> bool:
    if outcome.error:
        return isinstance(outcome.error, NotImplementedError)
    return outcome.value is ...


def _named(exercise: FunctionExercise, case: Case) -> dict[str, Any]:
    names = list(inspect.signature(exercise.solution).parameters)
    if exercise.run is not FunctionExercise.run:
        names = list(inspect.signature(exercise.run).parameters)[1:]
    return dict(zip(names, case, strict=False))


def _listing(values: dict[str, Any], sign: str = "") -> str:
    lines = []
    for name, value in values.items():
        head = f"  {name}{sign} " if sign else f"{name} "
        lines.append(head + textwrap.indent(show(value), " " * len(head)).lstrip())
    return "\n".join(lines)


def _not_yet(advice: str, evidence: str = "") -> Result:
    return Result(False, f"Not yet. {advice}\n\n{evidence}".strip())
