"""Compare and print the things that answers return."""

from typing import Any

import numpy as np

from logitlab.functions import Floats

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]


def as_numbers(value: Any) -> Floats | None:
    """Return a number, list, array or tensor as an array, and anything else as `None`."""
    try:
        array = np.asarray(_without_tensors(value))
        if array.dtype.kind in "biuf" or (array.dtype == object and None not in array):
            return array.astype(float)
    except (TypeError, ValueError, OverflowError, RecursionError):
        pass
    return None


def _without_tensors(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_without_tensors(part) for part in value]
    return value.detach().cpu().numpy() if hasattr(value, "detach") else value


def same(actual: Any, expected: Any, rtol: float = 0, atol: float = 0) -> bool:
    """Say whether two results agree in shape and value, whatever containers hold them."""
    ours, theirs = as_numbers(actual), as_numbers(expected)
    if ours is not None and theirs is not None:
        return ours.shape == theirs.shape and np.allclose(ours, theirs, rtol, atol, equal_nan=True)
    if isinstance(expected, list | tuple):
        return (
            (isinstance(actual, list | tuple) or getattr(actual, "ndim", 0) > 0)
            and len(actual) == len(expected)
            and all(same(a, e, rtol, atol) for a, e in zip(actual, expected, strict=True))
        )
    if isinstance(expected, str):
        return isinstance(actual, str) and actual == expected
    return actual is expected


def show(value: Any) -> str:
    """Write a value briefly, as a learner would type it."""
    if isinstance(value, tuple):
        return f"({', '.join(map(show, value[:10]))}{', ...' * (len(value) > 10)})"
    if isinstance(value, list) and any(isinstance(part, tuple | np.ndarray) for part in value):
        return f"[{show(tuple(value))[1:-1]}]"
    if as_numbers(value) is not None:
        array = np.asarray(_without_tensors(value))
        digits: Any = {"float_kind": lambda number: f"{number:.8g}"}
        return np.array2string(array, 70, separator=", ", formatter=digits, threshold=24)
    if callable(value) and hasattr(value, "__name__"):
        return f"the function {value.__name__}"
    try:
        return repr(value)[:300]
    except Exception:  # as for an integer of thousands of digits
        return f"a value of type {type(value).__name__} that cannot be printed"
