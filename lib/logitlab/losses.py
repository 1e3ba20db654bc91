"""Two losses and their derivatives, all of them means over the examples.

`X` is (n, d) and already holds the bias column, `w` is (d,), and `y` is (n,) or (n, 1).
Everything is computed from the scores z = Xw, so it stays accurate when ŷ rounds to 0 or 1.
"""

import numpy as np
from numpy.typing import ArrayLike

from logitlab.functions import Floats, as_floats, decay, sigmoid_derivative


def mse_loss(w: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """Return the mean squared error, the mean of (ŷ − y)²."""
    z, X, y = _scores(w, X, y)
    return float(np.mean(residuals(z, y) ** 2))


def mse_gradient(w: ArrayLike, X: ArrayLike, y: ArrayLike) -> Floats:
    """Return the gradient of `mse_loss`, (2/n) Xᵀ[(ŷ − y) ŷ (1 − ŷ)], with shape (d,)."""
    z, X, y = _scores(w, X, y)
    return 2 * X.T @ (residuals(z, y) * sigmoid_derivative(z)) / len(y)


def bce_loss(w: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """Return the binary cross-entropy, the mean of −y log ŷ − (1 − y) log(1 − ŷ)."""
    z, X, y = _scores(w, X, y)
    return float(np.mean(cross_entropies(z, y)))


def bce_gradient(w: ArrayLike, X: ArrayLike, y: ArrayLike) -> Floats:
    """Return the gradient of `bce_loss`, Xᵀ(ŷ − y) / n, with shape (d,)."""
    z, X, y = _scores(w, X, y)
    return X.T @ residuals(z, y) / len(y)


def bce_hessian(w: ArrayLike, X: ArrayLike, y: ArrayLike) -> Floats:
    """Return the Hessian of `bce_loss`, Xᵀ diag(ŷ (1 − ŷ)) X / n, with shape (d, d)."""
    z, X, y = _scores(w, X, y)
    return (X.T * sigmoid_derivative(z)) @ X / len(y)


def residuals(z: Floats, y: Floats) -> Floats:
    """Return ŷ − y for each example, without subtracting two numbers that are both near 1."""
    small = decay(z)
    return np.where(z >= 0, (1 - y) - y * small, (1 - y) * small - y) / (1 + small)


def cross_entropies(z: Floats, y: Floats | float) -> Floats:
    """Return each example's loss, log(1 + exp(z)) − yz, in a form that cannot overflow."""
    return ((z > 0) - y) * z + np.log1p(decay(z))


def _scores(w: ArrayLike, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """Check that the three fit together, and return Xw, X and a flat y."""
    w, X, y = as_floats(w), as_floats(X), as_floats(y)
    if X.ndim != 2 or len(X) == 0:
        raise ValueError(f"X must have shape (n, d) with at least one row, but has {X.shape}.")
    n, d = X.shape
    if w.shape != (d,):
        advice = " Did you forget add_bias(X)?" if w.shape == (d + 1,) else ""
        raise ValueError(f"X has {d} columns, so w must have shape ({d},), not {w.shape}.{advice}")
    if y.shape not in ((n,), (n, 1)):
        raise ValueError(f"X has {n} rows, so y must have shape ({n},), not {y.shape}.")
    if not 0 <= y.min() <= y.max() <= 1:
        raise ValueError(f"y must lie between 0 and 1, but runs from {y.min():g} to {y.max():g}.")
    return X @ w, X, y.reshape(n)
