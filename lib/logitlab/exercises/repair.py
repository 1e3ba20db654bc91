"""Find the line that holds a slip, by trying small edits to an answer until one makes it right."""

import ast
import inspect
import textwrap
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from logitlab.exercises.edits import NAME, edits_of
from logitlab.exercises.isolation import contained

SECONDS = 0.15  # the search is a courtesy, and must not keep the reader waiting
CHECK_TIME = ast.Call(ast.Name("_in_time", ast.Load()), [], [])

Edit = dict[Any, ast.AST]  # nodes, and what replaces each


def locate_slip(answer: Any, is_right: Callable[[Any], bool]) -> str:
    """Name the line, and the kind of slip, if one small edit mends `answer`."""
    try:
        lines, first = inspect.getsourcelines(answer)
        tree = ast.parse(textwrap.dedent("".join(lines)))
    except (OSError, TypeError, SyntaxError):
        return ""
    if not (inspect.isfunction(answer) and isinstance(tree.body[0], ast.FunctionDef)):
        return ""
    deadline = time.perf_counter() + SECONDS
    # The edited code is still the reader's, and may break anything that the search relies on.
    with suppress(Exception), contained():
        for kind, edit in _candidates(tree):
            if time.perf_counter() > deadline:
                break
            if (edited := _edited(tree, edit, answer, deadline)) and is_right(edited):
                rows = sorted({node.lineno for node in edit})
                numbers = " and ".join(f"line {first + row - 1}" for row in rows)
                quoted = "".join(f"\n    {lines[row - 1].strip()}" for row in rows)
                return f"A small change to {numbers} would make it right. Look at {kind}.{quoted}"
    return ""


def _candidates(tree: ast.Module) -> Iterator[tuple[str, Edit]]:
    nodes = list(ast.walk(tree))
    names = {node.arg for node in nodes if isinstance(node, ast.arg)}
    names |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    edits = [(kind, node, new) for node in nodes for kind, new in edits_of(node, names)]
    # A slip is often made twice, in code of the same shape.
    alike: dict[tuple[str, ...], Edit] = defaultdict(dict)
    for kind, node, new in edits:
        if kind != NAME and not isinstance(node, ast.Constant):
            alike[kind, _shape(node), _shape(new)][node] = new
    yield from ((kind, {node: new}) for kind, node, new in edits if kind != NAME)
    yield from ((key[0], edit) for key, edit in alike.items() if len(edit) == 2)
    yield from ((kind, {node: new}) for kind, node, new in edits if kind == NAME)


def _shape(node: ast.AST) -> str:
    return " ".join(type(part).__name__ for part in ast.walk(node))


def _edited(tree: ast.Module, edit: Edit, answer: Any, deadline: float) -> Any:
    """Return the function that the edited tree defines, or `None` if it defines none."""

    def in_time() -> bool:
        if time.perf_counter() > deadline:
            raise TimeoutError
        return True

    def rebuilt(part: Any) -> Any:
        if isinstance(part, list):
            return [rebuilt(item) for item in part]
        if not isinstance(part, ast.AST):
            return part
        part = edit.get(part, part)
        copy = type(part)(**{name: rebuilt(value) for name, value in ast.iter_fields(part)})
        # An edit can make any loop endless, as when it appends to the list that the loop reads.
        if isinstance(copy, ast.For | ast.While | ast.FunctionDef):
            copy.body.insert(0, ast.Expr(CHECK_TIME))
        elif isinstance(copy, ast.comprehension):
            copy.ifs.insert(0, CHECK_TIME)
        return copy

    names = {**answer.__globals__, "_in_time": in_time}
    try:
        program = compile(ast.fix_missing_locations(rebuilt(tree)), "edited", "exec")
        exec(program, names)
    except Exception:
        return None
    return names.get(answer.__name__)
