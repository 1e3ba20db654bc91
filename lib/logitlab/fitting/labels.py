"""Find the two classes in `y`, and which of them is positive."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.fitting.inputs import is_missing

NO_AND_YES = [("no", "yes"), ("n", "y"), ("false", "true")]


def read_labels(labels: NDArray[Any], positive: Any) -> tuple[NDArray[np.int8], NDArray[Any]]:
    """Return +1 or −1 for each row, and the two labels with the positive one last."""
    try:
        is_first = labels == labels[0]
        classes = labels[[0, is_first.argmin()]]
        only_two = (is_first ^ (labels == classes[1])).all()
    except TypeError:  # pandas' NA cannot be compared
        only_two = False
    if not only_two or any(map(is_missing, classes.tolist())):
        raise _not_two_classes(labels.tolist())

    first, second = classes.tolist()
    if positive is None:
        positive = _natural_positive(first, second)
    if positive not in (first, second):
        raise ValueError(f"positive={positive!r} is not a label: y holds {first!r} and {second!r}.")
    is_positive = is_first if positive == first else ~is_first
    return 2 * is_positive.view(np.int8) - 1, classes[::-1] if positive == first else classes


def _natural_positive(*pair: Any) -> Any:
    if all(isinstance(label, Real | np.bool_) for label in pair):
        return max(pair)
    words = {str(label).strip().lower(): label for label in pair}
    for no, yes in [*NO_AND_YES, ("0", "1")]:
        if words.keys() == {no, yes}:
            return words[yes]
    raise ValueError(
        f"y holds {pair[0]!r} and {pair[1]!r}, and neither is plainly the outcome to predict. "
        f"Pass positive={pair[0]!r} or positive={pair[1]!r}."
    )


def _not_two_classes(labels: list[Any]) -> ValueError:
    for row, label in enumerate(labels):
        if is_missing(label):
            return ValueError(
                f"y has a missing or infinite value in row {row} (counting from 0). Drop such rows."
            )
    distinct = list(dict.fromkeys(labels))
    if len(distinct) == 1:
        return ValueError(f"y has only one class, {distinct[0]!r}. A fit needs examples of two.")
    shown = ", ".join(map(repr, distinct[:5])) + ", ..." * (len(distinct) > 5)
    return ValueError(
        f"y has {len(distinct)} classes ({shown}), and fit takes two. "
        f"To predict one against the rest, pass y == {distinct[0]!r}."
    )
