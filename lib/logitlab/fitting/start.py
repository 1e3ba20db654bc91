"""Where Newton's method starts. This file only saves time: any start leads to the same minimum.

A Hessian costs several times as much as a gradient. So on a large table we fit a sample, reuse its
Hessian for cheap steps on all the rows, and leave Newton's method one exact Hessian to compute.
"""

from dataclasses import replace

import numpy as np

from logitlab.fitting.newton import NoMinimum, Start, newton
from logitlab.fitting.objective import Objective
from logitlab.fitting.scaling import spread_out_rows
from logitlab.functions import Floats

# The Hessian is taken one step before the end. If that step moves no score by more than this, the
# standard errors are off by at most half as much, and the weights by far less.
TOLERANCE = 1e-4
SMALL_TABLE = 3000  # rows; below this a sample saves less than it costs


def find_start(objective: Objective) -> Start:
    n, d = objective.X.shape
    w = plain_start(objective)
    if n < SMALL_TABLE:
        return Start(w)
    # About as many rows as weights, and more when one class is rare.
    rarer = min(np.count_nonzero(objective.signs > 0), np.count_nonzero(objective.signs < 0))
    least = (d + 1) * n // (2 * rarer)
    size = min(max(n // 16, 50 * least, 1000), n // 4)
    if size < 8 * least:
        return Start(w, TOLERANCE, np.float32)

    sample = _sample(objective, size)
    try:
        rough = newton(sample, Start(w, tolerance=1.0, precision=np.float32))
    except NoMinimum:
        return Start(w, TOLERANCE)
    # The last factor is there because the inverse of a noisy matrix is too large on average.
    inverse = rough.inverse_hessian * (sample.total / objective.total * (1 - least / size))
    return Start(_quasi_newton(objective, sample, rough.w, inverse), TOLERANCE, rough.precision)


def plain_start(objective: Objective) -> Floats:
    """Return the best weights that ignore X: zeros, and a bias equal to the log-odds."""
    sides = (objective.signs > 0, objective.signs < 0)
    counts = objective.counts
    yes, no = (np.count_nonzero(s) if counts is None else counts.sum(where=s) for s in sides)
    return np.array([np.log(yes / no)] + [0.0] * objective.X.shape[1])


def _sample(objective: Objective, size: int) -> Objective:
    rows = spread_out_rows(len(objective.X), size)
    counts = None if objective.counts is None else objective.counts[rows]
    sample = replace(objective, X=objective.X[rows], signs=objective.signs[rows], counts=counts)
    # A sample can be separated or collinear when the table is not, so it gets a slight penalty.
    slight = 0.01 * sample.total / size * np.append(0, objective.scaling.spread**2)
    return replace(sample, penalty=objective.penalty * sample.total / objective.total + slight)


def _quasi_newton(objective: Objective, sample: Objective, w: Floats, inverse: Floats) -> Floats:
    """Step with an approximate inverse Hessian, improving it from each change in the gradient."""
    gradient = objective.gradient(w)
    step = -inverse @ gradient
    movement = np.abs(sample.margin_range(step)).max()
    for _ in range(20):
        next_gradient = objective.gradient(w + step)
        if not abs(next_gradient @ step) < abs(gradient @ step):
            break  # the sample has misled us
        inverse = _bfgs_update(inverse, step, next_gradient - gradient)
        next_step = -inverse @ next_gradient
        shrinkage = np.sqrt(next_gradient @ next_step / (gradient @ step))
        w, gradient, step, movement = w + step, next_gradient, next_step, movement * shrinkage
        if movement * shrinkage < TOLERANCE / 2:  # the step after this one should be short enough
            return w + step
    return w


def _bfgs_update(inverse: Floats, step: Floats, change: Floats) -> Floats:
    """Correct `inverse` so that it maps this change in the gradient to this step."""
    curvature, guess = step @ change, inverse @ change
    half = np.outer(step / curvature, (1 + change @ guess / curvature) / 2 * step - guess)
    return inverse + half + half.T
