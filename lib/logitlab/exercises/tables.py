"""Test inputs that several chapters' exercises share."""

import numpy as np

from logitlab.functions import Floats, add_bias


def random_table(rng: np.random.Generator, n: int, features: int) -> tuple[Floats, Floats]:
    """Return X with its ones column, and labels of which every third is 1."""
    return add_bias(rng.normal(size=(n, features))), (np.arange(n) % 3 == 0).astype(float)
