"""What an exercise is made of. docs/authoring.md shows how to write one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

Case = tuple[Any, ...]


@dataclass(frozen=True)
class Mistake:
    """A usual wrong answer, and what a tutor would say to it."""

    answer: Any
    hint: str


class Exercise:
    """A question for pen and paper. The prompt, hint and explanation are Markdown."""

    name: str  # readers' saved answers are filed under it, so it never changes
    title: str
    level: Literal["warm-up", "core", "hard"]
    kind: Literal["predict", "derive", "implement", "find the bug", "explain"]
    prompt: str
    hint: str
    explanation: str

    @staticmethod
    def facts() -> None:
        """Assert the numbers that the text quotes. The tests run this."""


class CheckedExercise(Exercise):
    """A question that `check` can mark."""

    answer: str  # the name that the learner defines
    solution: Callable[..., Any]
    mistakes: Sequence[Mistake]
    notebook_only = False  # it needs PyTorch, which does not run in a browser
    rtol = 1e-6
    atol = 1e-9


class NumberExercise(CheckedExercise):
    """The answer is a number, or a few. `solution()` computes it, and `atol` allows rounding."""


class FunctionExercise(CheckedExercise):
    """The answer is a function, which must agree with `solution` on every case."""

    starter: Callable[..., Any] | None = None  # by default, the signature with an empty body
    cases: Callable[[np.random.Generator], Sequence[Case]]  # the easiest to read comes first
    forbids_warnings = False
    forbids_changing_arguments = False

    @staticmethod
    def run(answer: Callable[..., Any], *arguments: Any) -> Any:
        """Use the answer on one case, and return what is to be compared."""
        return answer(*arguments)
