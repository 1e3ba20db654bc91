"""Read the assertions in a piece of code, and tell which of them could never fail."""

import ast
import builtins

# With these alone, an assertion is arithmetic on its own literals, and says nothing of the book.
CALCULATOR = {*dir(builtins), "np", "math"}
COMPARERS = {"isclose", "allclose", "array_equal", "equal"}


def assertions(tree):
    found = [node for node in ast.walk(tree) if isinstance(node, ast.Assert)]
    return sorted(found, key=lambda node: node.lineno)


def names_read(node):
    return _names(node, ast.Load)


def names_bound(node):
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    return _names(node, ast.Store)


def _names(node, use):
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def cannot_fail(test):
    """Is this condition, or any part of an `and` or an `or`, true whatever the book computes?"""
    if isinstance(test, ast.BoolOp):
        return any(map(cannot_fail, test.values))
    on_literals_alone = names_read(test) - names_bound(test) <= CALCULATOR
    return on_literals_alone or isinstance(test, ast.Tuple) or _compares_with_itself(test)


def _compares_with_itself(test):
    sides = []
    if isinstance(test, ast.Compare):
        sides = [test.left, *test.comparators]
    elif isinstance(test, ast.Call) and getattr(test.func, "attr", None) in COMPARERS:
        sides = test.args[:2]
    return len(sides) > 1 and len({ast.dump(side) for side in sides}) == 1


def with_its_working(assertion, source):
    """Return an assertion's statement in a cell, after those that make the values it reads."""
    needed, kept = set(), []
    for statement in reversed(ast.parse(source).body):
        holds_it = statement.lineno <= assertion.lineno <= statement.end_lineno
        if holds_it or names_bound(statement) & needed:
            needed |= names_read(statement)
            kept.insert(0, ast.get_source_segment(source, statement))
    return "\n".join(kept)


def idle_assertions(source):
    return [ast.unparse(node) for node in assertions(ast.parse(source)) if cannot_fail(node.test)]
