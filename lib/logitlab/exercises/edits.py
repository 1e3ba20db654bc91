"""The small edits that undo a slip of the pen, each with words that do not give the edit away."""

import ast
from collections.abc import Iterator
from copy import copy
from typing import Any

BRACKETS = "its brackets. Python does ** first, then *, / and @ from left to right, then + and -"
SIGN = "its signs, and which way round each subtraction goes"
OPERATOR = "what it adds, what it multiplies and what it divides by"
COMPARISON = "its comparison"
COUNTING = "its indexes and whole numbers. One of them is out by 1"
RUNNING = "how it keeps a running total. That is written +="
FUNCTION = "the function that it calls"
NAME = "the names that it uses. One stands where another belongs"

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.Sub],
    ast.FloorDiv: [ast.Div],
    ast.MatMult: [ast.Mult],
}
ORDERS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE]
CONFUSED = [
    ("sum", "mean"),
    ("max", "min"),
    ("argmax", "argmin"),
    ("maximum", "minimum"),
    ("floor", "ceil", "round"),
    ("std", "var"),
    ("exp", "log"),
]


def edits_of(node: Any, names: set[str]) -> Iterator[tuple[str, ast.AST]]:
    """Yield each node that might have been meant in place of `node`, after its kind of slip."""
    match node:
        case ast.BinOp(left, op, right):
            yield from ((BRACKETS, other) for other in _regrouped(left, op, right))
            for other in OPERATORS.get(type(op), []):
                is_sign = {type(op), other} == {ast.Add, ast.Sub}
                yield SIGN if is_sign else OPERATOR, ast.BinOp(left, other(), right)
            if isinstance(op, ast.Sub | ast.Div):
                yield SIGN if isinstance(op, ast.Sub) else OPERATOR, ast.BinOp(right, op, left)
        case ast.UnaryOp(ast.USub(), operand):
            yield SIGN, operand
        case ast.Compare(left, [op], right) if type(op) in ORDERS:
            yield from ((COMPARISON, ast.Compare(left, [other()], right)) for other in ORDERS)
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            yield RUNNING, ast.AugAssign(target, ast.Add(), value)
        case ast.AugAssign(target, ast.Add() | ast.Sub() as op, value):
            yield SIGN, ast.AugAssign(target, OPERATORS[type(op)][0](), value)
        case ast.Constant(int(value)) if abs(value) < 10:
            yield from ((COUNTING, ast.Constant(value + by)) for by in (1, -1))
        case ast.Subscript(value, ast.Name() as index, context):
            yield from ((COUNTING, ast.Subscript(value, i, context)) for i in _neighbours(index))
        case ast.Call(ast.Name("range"), [*first, last]):
            yield from ((COUNTING, ast.Call(node.func, [*first, i], [])) for i in _neighbours(last))
        case ast.Attribute(value, name, ast.Load()):
            for group in (group for group in CONFUSED if name in group):
                yield from ((FUNCTION, ast.Attribute(value, other, ast.Load())) for other in group)
        case ast.Name(name, ast.Load()) if name in names:
            yield from ((NAME, ast.Name(other, ast.Load())) for other in sorted(names - {name}))


def _regrouped(left: ast.expr, op: ast.operator, right: ast.expr) -> Iterator[ast.expr]:
    if isinstance(left, ast.BinOp):
        yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right))
    if isinstance(right, ast.BinOp):
        yield ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right)
    if isinstance(left, ast.Call) and len(left.args) == 1:  # its bracket closed too soon
        wider = copy(left)
        wider.args = [ast.BinOp(left.args[0], op, right)]
        yield wider


def _neighbours(number: ast.expr) -> list[ast.expr]:
    return [ast.BinOp(number, op, ast.Constant(1)) for op in (ast.Add(), ast.Sub())]
