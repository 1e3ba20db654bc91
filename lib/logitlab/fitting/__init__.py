"""`fit`: the exact logistic regression for a real table, or an error that says why not."""

import math
from numbers import Real
from typing import Any

import numpy as np

from logitlab.fitting.diagnosis import SeparationError, explain, require_fittable
from logitlab.fitting.inputs import read_features, require_same_index
from logitlab.fitting.inverse import sharpened
from logitlab.fitting.labels import are_whole, read_counts, read_labels
from logitlab.fitting.model import FittedModel
from logitlab.fitting.newton import NoMinimum
from logitlab.fitting.objective import Objective
from logitlab.fitting.scaling import Scaling
from logitlab.fitting.start import minimise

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
    if not (isinstance(l2, Real) and 0 <= float(l2) < math.inf):
        raise ValueError(f"l2 must be a finite number, and 0 for no penalty, not {l2!r}.")
    features = read_features(X)
    signs, classes = read_labels(y, len(features.values), positive)
    counts = None if sample_weight is None else read_counts(sample_weight, signs)
    require_same_index(X, y=y, sample_weight=sample_weight)

    with np.errstate(all="ignore"):  # a nan or inf ends in NoMinimum, which is then explained
        scaling = Scaling.of(features.values, counts, features.rounding)
        objective = Objective.of(features.values, signs, counts, l2, scaling)
        if not l2:
            require_fittable(objective, features)
        try:
            w, loss, hessian, root = minimise(objective)
        except NoMinimum as failure:
            raise explain(failure, objective, features) from None
        weights, standard_errors = scaling.undo(w, sharpened(objective, w, hessian, root))

    counted = counts is None or are_whole(counts)
    return FittedModel(
        weights=weights,
        names=["bias", *features.names],
        classes=classes,
        log_likelihood=objective.penalty_at(w) - loss,
        rows=objective.total if counted else len(signs),
        l2=l2,
        _standard_errors=standard_errors,
        _counted=counted,
        _named=features.named,
    )
