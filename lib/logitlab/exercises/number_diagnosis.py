"""Say what is wrong with an answer that is a number, or a few. The right one stays unsaid."""

from typing import Any

import numpy as np

from logitlab.exercises.exercise import NumberExercise
from logitlab.exercises.relations import COMMON, relation
from logitlab.exercises.slips import COMMA
from logitlab.exercises.values import ORDINALS, as_numbers, same, show
from logitlab.functions import Floats


def diagnose_number(exercise: NumberExercise, answer: Any) -> str:
    given, right = as_numbers(answer), np.asarray(exercise.solution(), dtype=float)

    def near(ours: Floats, theirs: Any) -> Any:
        """Allow for rough rounding, but never for more than a tenth of the number."""
        size = np.abs(theirs)
        slack = np.minimum(np.maximum(2 * exercise.atol, size / 200), size / 10)
        return np.abs(ours - theirs) <= slack + 1e-9

    def close(ours: Floats, theirs: Any) -> bool:
        return ours.shape == np.shape(theirs) and bool(near(ours, theirs).all())

    if given is None or isinstance(answer, str):
        return _wrong_form(answer, right)
    listed = [m for m in exercise.mistakes if close(given, m.answer)]
    if listed:
        return min(listed, key=lambda mistake: np.abs(given - mistake.answer).max()).hint
    if given.shape != right.shape:
        return _wrong_form(answer, right)
    if exercise.atol > 1e-6 and same(given, right, 0.01, 3 * exercise.atol):
        return (
            "That is close. Keep more digits while you work, round only at the end, and round to "
            "the nearest digit, up if need be."
        )

    def rounds_to(ours: Floats, theirs: Floats) -> bool:
        return same(ours, theirs, 0.03)

    # Two small whole numbers are always related somehow.
    changes = COMMON[:1] if (right == right.round()).all() else COMMON
    if words := relation([given], [right], [1], rounds_to, changes):
        return f"Your answer {words}"
    if right.ndim == 1 and (good := np.isclose(given, right, exercise.rtol, exercise.atol)).any():
        index = int(good.argmin())
        advice = f"The {ORDINALS[good.argmax()]} number is right, but not the {ORDINALS[index]}."
        if words := relation([given[index]], [right[index]], [1], rounds_to, COMMON[:1]):
            return f"{advice} It {words}"
        return advice
    return f"The answer is not {show(answer)}. The hint may help."


def _wrong_form(answer: Any, right: Floats) -> str:
    wanted = f"a list of {len(right)} numbers" if right.ndim else "one number, such as 2.5"
    text = f"The answer should be {wanted}, but you gave {show(answer)}."
    if isinstance(answer, str):
        return f"{text} Quotation marks make it text, so leave them out."
    if isinstance(answer, set):
        return f"{text} Curly brackets lose the order, so use square ones."
    if isinstance(answer, list | tuple) and len(answer) > right.size:
        if sum(type(part) is int for part in answer) >= 2 and answer[1] != 0:
            return f"{text} {COMMA}"
    return text
