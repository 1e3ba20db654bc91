"""What `fit` is timed against. Each takes a tolerance and returns weights, bias first."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression

from logitlab.functions import Floats

Peer = Callable[..., Floats]  # (X, y, tol)


def scikit_learn(solver: str, X: Any, y: Any, tol: float) -> Floats:
    model = LogisticRegression(C=np.inf, solver=solver, tol=tol, max_iter=300).fit(X, y)
    return np.append(model.intercept_, model.coef_)


def statsmodels(X: Any, y: Any, tol: float) -> Floats:
    model = sm.Logit(y, sm.add_constant(X), check_rank=False)
    return np.asarray(model.fit(tol=tol, disp=False).params)


def glum(X: Any, y: Any, tol: float) -> Floats:
    model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tol).fit(X, y)
    return np.append(model.intercept_, model.coef_)


PEERS: dict[str, Peer] = {
    "lbfgs": partial(scikit_learn, "lbfgs"),
    "newton-cholesky": partial(scikit_learn, "newton-cholesky"),
    "statsmodels": statsmodels,
    "glum": glum,
}
