"""The code that a page shows for an exercise, cut from the exercise's own source."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import logitlab
from logitlab.exercises.exercise import CheckedExercise, Exercise, FunctionExercise


def starter_code(exercise: CheckedExercise) -> str:
    if not isinstance(exercise, FunctionExercise):
        return f"{exercise.answer} = ..."
    if exercise.starter:
        return _plain_source(exercise.starter, exercise.answer)
    signature = solution_code(exercise).splitlines()[0]
    return f"{signature}\n    # Your code here.\n    return ..."


def solution_code(exercise: CheckedExercise) -> str:
    source = _plain_source(exercise.solution, exercise.answer)
    if isinstance(exercise, FunctionExercise):
        return source
    body = textwrap.dedent(source.partition("\n")[2])
    return re.sub(r"^return ", f"{exercise.answer} = ", body, flags=re.MULTILINE)


def imports_code(exercises: Sequence[Exercise]) -> str:
    """Return the imports that a chapter's starters and solutions rely on."""
    checked = [exercise for exercise in exercises if isinstance(exercise, CheckedExercise)]
    code = "\n".join(f"{starter_code(e)}\n{solution_code(e)}" for e in checked)
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    names = sorted(used.intersection(logitlab.__all__))
    lines = ["import numpy as np", ""]
    if names:
        line = f"from logitlab import {', '.join(names)}"
        wrapped = "from logitlab import (\n" + "".join(f"    {name},\n" for name in names) + ")"
        lines.append(line if len(line) <= 80 else wrapped)
    return "\n".join([*lines, "from logitlab.exercises import check"])


def _plain_source(function: Callable[..., Any], name: str) -> str:
    """Return a function's source under a new name, without its decorator and annotations."""
    source = textwrap.dedent(inspect.getsource(function))
    lines = source.splitlines()
    definitions = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef)]
    definitions[0].name = name
    # From the bottom up, so that the line numbers still hold when a signature gets shorter.
    for node in sorted(definitions, key=lambda node: -node.lineno):
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        end = next(i for i in range(node.lineno - 1, len(lines)) if lines[i].endswith(":"))
        signature = f"def {node.name}({ast.unparse(node.args)}):"
        lines[node.lineno - 1 : end + 1] = [" " * node.col_offset + signature]
    return "\n".join(lines[definitions[0].lineno - 1 :])
