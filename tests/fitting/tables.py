"""Made-up tables, and the independent answers that `fit` is held to."""

import numpy as np
import statsmodels.api as sm
from scipy.optimize import linprog
from scipy.special import expit

X6 = np.arange(1.0, 7.0)
Y6 = np.array([0, 0, 1, 0, 1, 1])


def table(n, d, seed=0, bias=-0.5, strength=1.5):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    z = X @ rng.normal(size=d) * strength / np.sqrt(d) + bias
    return X, (rng.random(n) < expit(z)).astype(int)


def heart_study(n=462):
    """Skewed measurements in mixed units, and one yes-or-no column."""
    rng = np.random.default_rng(1)
    age = rng.uniform(15, 64, n).round()
    pressure = (115 + 0.5 * age + rng.gamma(4, 4, n)).round()
    tobacco = rng.gamma(0.7, age / 8).round(2)
    X = np.column_stack([pressure, tobacco, rng.random(n) < 0.4, rng.gamma(0.5, 34, n), age])
    return X, (rng.random(n) < expit(X @ [0.006, 0.08, 0.9, 0, 0.04] - 4)).astype(int)


def tumour_study(n=79):
    """A marker in the first column that only ever appears in class 1."""
    X, y = table(n, 2, seed=2)
    marker = y * (np.random.default_rng(2).random(n) < 0.4)
    return np.column_stack([marker, 17 + 10 * X[:, 0], 1.6 + 0.6 * X[:, 1]]), y


def assert_agrees_with_statsmodels(model, X, y):
    reference = sm.Logit(y, sm.add_constant(X)).fit(disp=False, tol=1e-12, maxiter=200)
    np.testing.assert_allclose(model.weights, reference.params, rtol=1e-6)
    np.testing.assert_allclose(model.standard_errors, reference.bse, rtol=1e-4)
    np.testing.assert_allclose(model.log_likelihood, reference.llf, rtol=1e-9)


def is_separable(X, y):
    """Ask a linear programme for a direction that helps some row and harms none."""
    A = (2 * y - 1)[:, None] * sm.add_constant((X - X.mean(0)) / X.std(0))
    best = linprog(-A.sum(0), A_ub=-A, b_ub=np.zeros(len(y)), bounds=(-1, 1))
    return -best.fun > 1e-7
