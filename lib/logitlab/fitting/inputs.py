"""Turn a caller's table into an array of numbers, or say what is wrong with it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.functions import Floats

# The Hessian has a row and a column for each column of X, and inverting it takes cubic time.
MAX_COLUMNS = 2000


class Features(NamedTuple):
    values: Floats  # (n, d). It may be the caller's own array, so nothing writes to it.
    names: list[str]
    named: bool  # whether the names are the caller's

    def require_finite(self) -> None:
        if not np.isfinite(self.values).all():
            row, column = divmod(int(np.isfinite(self.values).argmin()), len(self.names))
            raise _missing(f"Column {self.names[column]!r}", row)


def read_features(X: Any, wanted: Sequence[str] | None = None) -> Features:
    """Read `X`. If it has named columns and `wanted` is given, take those, in that order."""
    if hasattr(type(X), "toarray"):
        raise ValueError("X is a sparse matrix. Pass X.toarray().")
    is_series = hasattr(type(X), "to_frame") and getattr(X, "ndim", 1) == 1
    if is_series and wanted and wanted[0] in getattr(X, "index", ()):
        X = X.to_frame().T  # one row of a data frame
    elif is_series and X.name:
        X = X.to_frame()
    if isinstance(X, Mapping):
        columns = {name: [cells] if np.isscalar(cells) else cells for name, cells in X.items()}
        return _read_named(columns, list(X), wanted)
    return _read_named(X, list(X.columns), wanted) if hasattr(X, "columns") else _read_unnamed(X)


def _read_unnamed(X: Any) -> Features:
    table = _array(X, "X")
    table = table[:, None] if table.ndim == 1 else table
    if table.ndim != 2:
        raise ValueError(f"X must have one example a row, shape (n, d), not {table.shape}.")
    _require_size(*table.shape)
    names = [f"x{j}" for j in range(1, table.shape[1] + 1)]
    if table.dtype.kind not in "biuf":
        table = _stack(list(table.T), names)
    return Features(table.astype(float, copy=False), names, named=False)


def _read_named(X: Any, labels: list[Any], wanted: Sequence[str] | None) -> Features:
    keys = {str(label): label for label in labels}
    if len(keys) < len(labels):
        repeated, _ = Counter(map(str, labels)).most_common(1)[0]
        raise ValueError(f"X has more than one column called {repeated!r}. Rename or drop one.")
    names = list(keys if wanted is None else wanted)
    if absent := [name for name in names if name not in keys]:
        raise ValueError(f"X lacks {absent}, which the model was fitted with.")
    _require_size(len(X[labels[0]]) if labels and isinstance(X, dict) else len(X), len(names))
    all_floats = hasattr(X, "to_numpy") and set(np.array(X.dtypes)) == {np.dtype(float)}
    if all_floats and names == list(keys):
        return Features(X.to_numpy(), names, named=True)  # usually without a copy
    return Features(_stack([X[keys[name]] for name in names], names), names, named=True)


def read_counts(sample_weight: NDArray[Any], signs: NDArray[np.int8]) -> Floats:
    counts = _numbers(sample_weight, "sample_weight")
    if not np.isfinite(counts).all():
        raise _missing("sample_weight", int(np.isfinite(counts).argmin()))
    if counts.min() < 0:
        raise ValueError(f"sample_weight is negative in row {np.argmax(counts < 0)}.")
    if not (np.any(counts, where=signs > 0) and np.any(counts, where=signs < 0)):
        raise ValueError("sample_weight is 0 on every row of one class. A fit needs both classes.")
    return counts


def per_row(values: Any, name: str, X: Any, n: int) -> NDArray[Any]:
    """Return `values` as a flat array, once it is clear that they pair off with the rows of `X`."""
    array = _flat(values, name)
    if len(array) != n:
        raise ValueError(f"X has {n} rows but {name} has {len(array)}. The lengths must match.")
    if hasattr(X, "iloc") and hasattr(values, "iloc"):
        if not X.index.equals(values.index) and X.index.isin(values.index).all():
            raise ValueError(
                f"X and {name} have the same index in a different order. Pass "
                f"{name}.loc[X.index] to pair them by index, or {name}.to_numpy() by position."
            )
    return array


def _flat(values: Any, name: str) -> NDArray[Any]:
    array = _array(values, name)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must hold one value for each row, but has shape {array.shape}.")
    return array.reshape(-1)


def is_missing(value: Any) -> bool:
    return value is None or str(value).strip() in ("", "nan", "NaN", "<NA>", "NaT", "inf", "-inf")


def _array(values: Any, name: str) -> NDArray[Any]:
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        return np.where(np.ma.getmaskarray(values), np.nan, values)
    try:
        return values.to_numpy() if hasattr(values, "to_numpy") else np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} have different lengths.") from None


def _stack(columns: list[Any], names: list[str]) -> Floats:
    table = np.empty((len(columns[0]), len(names)), order="F")
    for j, (column, name) in enumerate(zip(columns, names, strict=True)):
        what = f"Column {name!r}"
        if len(column) != len(table):
            raise ValueError(f"{what} has {len(column)} rows, but the first has {len(table)}.")
        table[:, j] = _numbers(_flat(column, what), what)
    return table


def _numbers(column: NDArray[Any], what: str) -> Floats:
    if column.dtype.kind in "biuf":
        return column.astype(float, copy=False)
    if column.dtype.kind not in "OUST":
        raise ValueError(f"{what} holds {column.dtype} values. Convert them to ordinary numbers.")
    numbers = np.empty(len(column))
    for row, value in enumerate(column.tolist()):
        try:
            numbers[row] = float(value)
        except (TypeError, ValueError):
            if is_missing(value):
                raise _missing(what, row) from None
            raise ValueError(
                f"{what} has {value!r} in row {row}, which is not a number. Correct it, or if the "
                "column holds categories, turn it into 0/1 columns (pandas.get_dummies)."
            ) from None
    return numbers


def _require_size(n: int, d: int) -> None:
    if d == 0:
        raise ValueError("X has no columns.")
    if n == 0:
        raise ValueError("X has no rows.")
    if d > MAX_COLUMNS:
        raise ValueError(
            f"X has {d} columns, and fit takes {MAX_COLUMNS} at most, because it inverts a Hessian "
            "with that many rows and columns. Use fewer columns, or gradient descent."
        )


def _missing(what: str, row: int) -> ValueError:
    return ValueError(
        f"{what} has a missing or infinite value in row {row} (counting from 0). "
        "Fill in such values, or drop their rows."
    )
