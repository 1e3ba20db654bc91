"""Write the feedback on a function that failed."""

import dis
import inspect
import textwrap
from typing import Any

import numpy as np

from logitlab.exercises.diagnosis import Trial, listed_cause, unlisted_cause
from logitlab.exercises.exercise import Case, FunctionExercise, Objection
from logitlab.exercises.outcome import Outcome
from logitlab.exercises.rules import file_of
from logitlab.exercises.slips import explain_error
from logitlab.exercises.values import show


def feedback(trial: Trial, answer: Any) -> tuple[str, str]:
    """Return the advice, and the input and results that show the fault."""
    index = trial.wrong[0]
    got, wanted = trial.actual[index], trial.expected[index]
    inputs = f"With\n{_listing(_named(trial.exercise, trial.cases[index]), ' =')}"
    advice = listed_cause(trial)
    if isinstance(got.error, Objection):
        return str(got.error), inputs
    if got.error:
        slip, result = explain_error(got.error, file_of(answer))
        advice = advice or _outside_variable(answer) or slip or "Your function raised an error."
    else:
        result = _results(got, wanted)
        advice = advice or _outside_variable(answer) or unlisted_cause(trial, answer)
    return advice, f"{inputs}\n{result}"


def _outside_variable(answer: Any) -> str:
    """In a notebook, a name such as X that is no argument quietly means the chapter's X."""
    if not inspect.isfunction(answer):
        return ""
    for step in dis.get_instructions(answer):
        if step.opname == "LOAD_GLOBAL" and np.ndarray is type(answer.__globals__.get(step.argval)):
            return (
                f"Your function uses {step.argval}, an array from outside it. The check gives it "
                "inputs of its own, so use only the arguments and what you work out from them."
            )
    return ""


def _results(got: Outcome, wanted: Outcome) -> str:
    text = _listing({"expected": wanted.value, "you gave": got.value})
    return f"{text}\nOn the way, {got.overflow} gave inf or nan." if got.overflow else text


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
