"""Turn one column, in whatever holds it, into numbers, or say which cell is wrong."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.functions import Floats

AS_DUMMIES = "turn it into 0/1 columns, as pandas.get_dummies(..., drop_first=True) does"


def as_array(values: Any, what: str) -> NDArray[Any]:
    if isinstance(values, np.ndarray) and np.any(getattr(values, "mask", False)):
        return np.where(np.ma.getmaskarray(values), None, values)  # type: ignore[call-overload]
    try:
        return values.to_numpy() if hasattr(type(values), "iloc") else np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {what} have different lengths.") from None
    except (TypeError, RuntimeError) as error:
        raise ValueError(f"{what} cannot be read as an array: {error}") from None


def as_flat(values: Any, what: str) -> NDArray[Any]:
    array = as_array(values, what)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise ValueError(f"{what} must hold one value for each row, but has shape {array.shape}.")
    return array.reshape(-1)


def as_numbers(column: NDArray[Any], what: str) -> Floats:
    if column.dtype.kind in "biuf":
        return column.astype(float, copy=False)
    if column.dtype.kind not in "OUST":
        raise ValueError(f"{what} holds {column.dtype} values. Convert them to ordinary numbers.")
    numbers = np.empty(len(column))
    for row, value in enumerate(column.tolist()):
        try:
            if isinstance(value, str | bytes) and "_" in str(value):
                raise ValueError  # Python would read the code "1_2" as 12
            numbers[row] = float(value)
        except (TypeError, ValueError, OverflowError):
            if is_missing(value):
                raise missing(what, row) from None
            raise ValueError(
                f"{what} has {value!r:.60} in row {row}, which is not a number. Correct it, or if "
                f"the column holds categories, {AS_DUMMIES}."
            ) from None
    return numbers


def require_no_categories(column: Any, cells: NDArray[Any], what: str) -> None:
    """Refuse a column that pandas, Polars or Arrow marks as categories, unless they are 0 and 1."""
    kind = (
        getattr(column, "dtype", None) if hasattr(column, "dtype") else getattr(column, "type", "")
    )
    if isinstance(kind, np.dtype) or not str(kind).lower().startswith(("cat", "enum", "dict")):
        return
    if not all(is_missing(cell) or cell in (0, 1, "0", "1") for cell in cells.tolist()):
        raise ValueError(
            f"{what} holds categories, which one weight would treat as amounts. To give each its "
            f"own weight, {AS_DUMMIES}. If they really are amounts, convert them to numbers."
        )


def rounding_of(array: NDArray[Any]) -> float:
    """Return the share of a value that may be the rounding error of the sums that made it."""
    if array.dtype.kind != "f":
        return 0.0 if array.dtype.kind in "biu" else 1e-13
    return max(4 * float(np.finfo(array.dtype).eps), 1e-13)


def is_missing(value: Any) -> bool:
    gaps = ("", "nan", "NaN", "<NA>", "NaT", "inf", "-inf", "--")
    return value is None or str(value).strip() in gaps


def missing(what: str, row: int) -> ValueError:
    return ValueError(
        f"{what} has a missing or infinite value in row {row} (counting from 0). "
        "Fill in such values, or drop their rows."
    )
