"""Made-up tables to time solvers on."""

import numpy as np

from logitlab import sigmoid
from logitlab.functions import Floats

KINDS = ("independent", "correlated", "unscaled")


def make_table(n: int, d: int, kind: str, seed: int = 0) -> tuple[Floats, Floats]:
    """Return X and 0/1 labels. The true scores have mean −0.5 and standard deviation 1.5."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    if kind == "correlated":  # each column has correlation 0.9 with the one before
        for j in range(1, d):
            X[:, j] = 0.9 * X[:, j - 1] + np.sqrt(1 - 0.9**2) * X[:, j]
    z = X @ rng.normal(size=d)
    y = rng.random(n) < sigmoid(1.5 * z / z.std() - 0.5)
    if kind == "unscaled":  # spreads from 0.01 to 1000, with means up to 5 spreads from zero
        X = (X + rng.uniform(-5, 5, d)) * 10 ** rng.uniform(-2, 3, d)
    return X, y.astype(float)
