"""The solver that chapter 4 builds: gradient descent on the cross-entropy."""

import numpy as np
from numpy.typing import ArrayLike

from logitlab.descent import gradient_descent
from logitlab.fitting.cells import as_array, is_missing
from logitlab.fitting.inputs import require_same_index
from logitlab.functions import Floats, add_bias
from logitlab.losses import bce_gradient, bce_loss


def fit_logistic_regression(X: ArrayLike, y: ArrayLike, lr: float, epochs: int) -> Floats:
    """Take `epochs` steps of gradient descent from zeros, and return the weights, bias first.

    `X` is (n, d) without a bias column and `y` holds 0s and 1s. A run that diverges, or ends with
    a higher loss than it began with, is a `ValueError`. Too few epochs is not: you get the
    weights as they stand.
    """
    require_same_index(X, y=y)
    X, y = add_bias(X), as_array(y, "y")
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        raise ValueError(f"X has a missing or infinite value in row {row}, column {column - 1}.")
    for label in y.ravel().tolist():
        if is_missing(label) or label not in (0, 1):
            raise ValueError(f"The labels in y must be 0 or 1, but one is {label!r}.")

    start = np.zeros(X.shape[1])
    before = bce_loss(start, X, y)
    path = gradient_descent(lambda w: bce_gradient(w, X, y), start, lr=lr, max_steps=epochs, tol=0)
    after = bce_loss(path.final, X, y)
    if path.stopped == "diverged" or not after <= before + 1e-12:
        failure = "diverged" if path.stopped == "diverged" else "made the loss worse"
        raise ValueError(
            f"Training {failure}: the loss went from {before:.2g} to {after:.2g}. "
            f"Standardise the columns of X, or use a learning rate below {lr:g}."
        )
    return path.final.copy()
