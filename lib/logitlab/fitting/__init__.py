"""`fit`: the exact logistic regression for a real table, or an error that says why not."""

import math
from typing import Any

import numpy as np

from logitlab.fitting.diagnosis import SeparationError, explain
from logitlab.fitting.inputs import per_row, read_counts, read_features
from logitlab.fitting.labels import read_labels
from logitlab.fitting.model import FittedModel
from logitlab.fitting.newton import Minimum, NoMinimum, Start, newton
from logitlab.fitting.objective import Objective
from logitlab.fitting.start import find_start, plain_start

__all__ = ["FittedModel", "SeparationError", "fit"]


def fit(
    X: Any, y: Any, *, l2: float = 0.0, sample_weight: Any = None, positive: Any = None
) -> FittedModel:
    """Find the weights that minimise the mean cross-entropy plus (l2 / 2) ‖w[1:]‖².

    `X` is an array, list, data frame or dictionary of columns, in any units and with no bias
    column. `y` holds any two labels. `positive` names the one to predict, and is needed unless they
    are numbers, booleans or yes and no. A `sample_weight` of k counts a row k times.

    If the classes are separated, no best weights exist and this raises `SeparationError`. Any other
    table that cannot be fitted is a `ValueError` that names the cause. The limit is 2,000 columns.
    """
    if not 0 <= l2 < math.inf:
        raise ValueError(f"l2 must be a finite number, 0 or more, not {l2}.")
    features = read_features(X)
    n, counts = len(features.values), None
    signs, classes = read_labels(per_row(y, "y", X, n), positive)
    if sample_weight is not None:
        counts = read_counts(per_row(sample_weight, "sample_weight", X, n), signs)

    with np.errstate(all="ignore"):  # a nan or inf ends in NoMinimum, which is then explained
        objective = Objective.of(features.values, signs, counts, l2)
        try:
            minimum = _minimise(objective)
        except NoMinimum as failure:
            raise explain(failure, objective, features) from None

    weights, standard_errors = objective.scaling.undo(minimum.w, minimum.inverse_hessian)
    return FittedModel(
        weights=weights,
        names=["bias", *features.names],
        classes=classes,
        log_likelihood=objective.penalty_at(minimum.w) - minimum.loss,
        rows=objective.total,
        l2=l2,
        _standard_errors=standard_errors,
        _match_by_name=features.named,
    )


def _minimise(objective: Objective) -> Minimum:
    start = find_start(objective)
    try:
        return newton(objective, start)
    except NoMinimum as failure:
        if failure.escape is not None or not start.w[1:].any():
            raise
    # A start taken from a sample must never be the reason for a failure.
    return newton(objective, Start(plain_start(objective)))
