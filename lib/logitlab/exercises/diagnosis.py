"""Say what is wrong with a function that failed."""

from collections.abc import Sequence

import numpy as np

from logitlab.exercises.exercise import Case, FunctionExercise
from logitlab.exercises.outcome import Outcome, alike, attempt
from logitlab.exercises.values import as_numbers


def usual_mistake(
    exercise: FunctionExercise, cases: Sequence[Case], actual: list[Outcome], wrong: list[int]
) -> str | None:
    """Return the hint of the listed mistake that behaves as the learner's function does."""
    matches = [
        (
            mistake.hint,
            [
                alike(exercise, outcome, attempt(exercise, mistake.answer, case))
                for case, outcome in zip(cases, actual, strict=True)
            ],
        )
        for mistake in exercise.mistakes
    ]
    # Two spellings of one mistake can overflow differently, so look again without those cases.
    calm = [index for index, outcome in enumerate(actual) if not outcome.warning]
    for indices in (range(len(cases)), calm):
        for hint, agrees in matches:
            if set(indices) & set(wrong) and all(agrees[index] for index in indices):
                return hint
    return None


def symptom(exercise: FunctionExercise, actual: Outcome, expected: Outcome) -> str:
    """Describe one wrong result, when the mistake behind it is not a listed one."""
    if actual.value is None:
        return "Your function returned None. Does it return its result, on every path?"
    if actual.changed_arguments:
        return "Your function changed an array that it was given. Work on a new one."
    if actual.warning and exercise.forbids_warnings:
        return f"NumPy warned while your function ran: {actual.warning}."
    if isinstance(expected.value, tuple):
        if not isinstance(actual.value, tuple | list) or len(actual.value) != len(expected.value):
            return f"Your function should return {len(expected.value)} things, in the order asked."
    ours, theirs = as_numbers(actual.value), as_numbers(expected.value)
    if ours is None or theirs is None:
        return "Your result differs from the expected one."
    if ours.shape != theirs.shape:
        return _shape_symptom(ours.shape, theirs.shape)
    if np.isfinite(theirs).all() and not np.isfinite(ours).all():
        return "Your result holds nan or inf. Look for an overflow, a log(0) or a division by 0."
    if np.allclose(-ours, theirs, exercise.rtol, exercise.atol):
        return "On this input your result has the right size and the wrong sign."
    if np.count_nonzero(theirs) > 1 and np.isfinite(theirs).all():
        ratio = np.vdot(ours, theirs) / np.vdot(theirs, theirs)
        if ratio and np.allclose(ours, ratio * theirs, exercise.rtol, 0):
            return f"On this input every entry is {ratio:.6g} times what it should be."
    return "Your result differs from the expected one."


def _shape_symptom(actual: tuple[int, ...], expected: tuple[int, ...]) -> str:
    def words(shape: tuple[int, ...]) -> str:
        return f"an array of shape {shape}" if shape else "a single number"

    text = f"Your result is {words(actual)}, and it should be {words(expected)}."
    if len(actual) == 2 and actual[0] == actual[1] > 1 and len(expected) < 2:
        return f"{text} A column (n, 1) combined with a flat (n,) broadcasts into a square."
    if actual == expected[::-1]:
        return f"{text} Look for a missing or an extra transpose."
    return text
