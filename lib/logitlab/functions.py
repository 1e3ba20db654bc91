"""The pieces of the model ŷ = σ(Xw)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def as_floats(values: ArrayLike) -> Floats:
    """Return an array of floats. A masked entry becomes nan, and not the number under the mask."""
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        return np.ma.filled(values.astype(float), np.nan)
    return np.asarray(values, dtype=float)


@np.errstate(under="ignore")
def decay(z: Floats) -> Floats:
    """Return exp(−|z|), the one exponential of a score that cannot overflow."""
    return np.exp(-np.abs(z))


def sigmoid(z: ArrayLike) -> Floats:
    """Turn scores into probabilities: σ(z) = 1 / (1 + exp(−z)), entry by entry.

    The result has the shape of `z`, and no score overflows.
    """
    z = as_floats(z)
    small = decay(z)
    # The top is 1 where z ≥ 0, and exp(z) elsewhere. np.where would say so at twice the cost.
    return np.maximum(small, z >= 0) / (1 + small)


def sigmoid_derivative(z: ArrayLike) -> Floats:
    """Return σ′(z) = σ(z)(1 − σ(z)), entry by entry. It takes scores, not probabilities.

    It stays accurate where σ(z) has rounded to 1.
    """
    small = decay(as_floats(z))
    return small / (1 + small) ** 2


def logit(p: ArrayLike) -> Floats:
    """Turn probabilities into log-odds: log(p / (1 − p)), the inverse of `sigmoid`.

    0 gives −inf and 1 gives +inf. Anything outside that range is a `ValueError`.
    """
    p = as_floats(p)
    outside = ~((p >= 0) & (p <= 1))
    if outside.any():
        raise ValueError(f"logit takes probabilities from 0 to 1, but got {p[outside][0]}.")
    with np.errstate(divide="ignore"):
        return np.log(p / (1 - p))


def add_bias(X: ArrayLike) -> Floats:
    """Put a column of ones in front of `X`, so that `w[0]` is the bias.

    Shape (n, d) becomes (n, d + 1). A flat list counts as one feature.
    """
    X = as_floats(X)
    if X.ndim not in (1, 2):
        raise ValueError(f"X must have one example a row, shape (n, d), but has shape {X.shape}.")
    return np.column_stack([np.ones(len(X)), X])
