"""Run an answer on one case, and record all that happened."""

import copy
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from logitlab.exercises.exercise import Case, FunctionExercise
from logitlab.exercises.values import as_numbers, same


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    error: BaseException | None = None
    warning: str = ""
    changed_arguments: bool = False


def attempt(exercise: FunctionExercise, answer: Callable[..., Any], case: Case) -> Outcome:
    arguments = copy.deepcopy(case)
    with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("always")
        try:
            value = exercise.run(answer, *arguments)
        except (Exception, SystemExit) as error:
            return Outcome(error=error)
    numeric = [str(note.message) for note in caught if note.category is RuntimeWarning]
    changed = exercise.forbids_changing_arguments and any(
        as_numbers(before) is not None and not same(after, before)
        for before, after in zip(case, arguments, strict=True)
    )
    return Outcome(value, None, numeric[0] if numeric else "", changed)


def alike(exercise: FunctionExercise, one: Outcome, other: Outcome) -> bool:
    """Say whether two outcomes are the same in every way that this exercise cares about."""
    if one.error or other.error:
        return repr(one.error) == repr(other.error)
    return (
        same(one.value, other.value, exercise.rtol, exercise.atol)
        and one.changed_arguments == other.changed_arguments
        and (not exercise.forbids_warnings or bool(one.warning) == bool(other.warning))
    )


def describe_error(error: BaseException, filename: str | None) -> str:
    """Name an error, with the last line that it passed through in the learner's own file."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == filename]
    place = f" on line {frames[-1].lineno}:\n    {frames[-1].line}" if frames else ":"
    return f"Python stopped{place}\n{type(error).__name__}: {str(error)[:500]}"
