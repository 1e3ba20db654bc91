"""Where Newton's method starts. This file only saves time: any start leads to the same minimum.

A Hessian costs several times as much as a gradient. So on a large table we fit a sample, reuse its
Hessian for cheap steps on all the rows, and leave Newton's method one exact Hessian to compute.
"""

from dataclasses import replace

import numpy as np

from logitlab.fitting.newton import Minimum, NoMinimum, newton
from logitlab.fitting.objective import Objective
from logitlab.fitting.scaling import spread_out_rows
from logitlab.functions import Floats

# The Hessian is taken one step before the end. If that step moves no score by more than this, the
# standard errors are off by at most half as much, and the weights by far less.
LARGE_TOLERANCE = 1e-4
SMALL_TABLE = 3000  # rows; below this a sample saves less than it costs


def minimise(objective: Objective) -> Minimum:
    plain = plain_start(objective)
    if len(objective.X) < SMALL_TABLE:
        return newton(objective, plain)
    if (near := _head_start(objective, plain)) is not None:
        try:
            return newton(objective, near, LARGE_TOLERANCE)
        except NoMinimum as failure:  # only proof is believed: a sample can mislead
            if objective.is_separated_by(failure.step, objective.effect_of(failure.step, near)):
                raise
    return newton(objective, plain, LARGE_TOLERANCE)


def plain_start(objective: Objective) -> Floats:
    """Return the best weights that ignore X: zeros, and a bias equal to the log-odds."""
    sides = (objective.signs > 0, objective.signs < 0)
    counts = objective.counts
    yes, no = (np.count_nonzero(s) if counts is None else counts.sum(where=s) for s in sides)
    return np.array([np.log(yes / no)] + [0.0] * objective.X.shape[1])


def _head_start(objective: Objective, plain: Floats) -> Floats | None:
    n, d = objective.X.shape
    # About as many rows as weights, and more when one class is rare.
    rarer = min(np.count_nonzero(objective.signs > 0), np.count_nonzero(objective.signs < 0))
    least = (d + 1) * n // (2 * rarer)
    size = min(max(n // 16, 50 * least, 1000), n // 4)
    if size < 8 * least:
        return None
    sample = _sample(objective, size)
    try:
        rough = newton(sample, plain, tolerance=1.0)
    except NoMinimum:
        return None
    # The last factor is there because the inverse of a noisy matrix is too large on average.
    inverse = rough.root @ rough.root.T * (sample.total / objective.total * (1 - least / size))
    return _quasi_newton(objective, sample, rough.w, inverse)


def _sample(objective: Objective, size: int) -> Objective:
    rows = spread_out_rows(len(objective.X), size)
    counts = None if objective.counts is None else objective.counts[rows]
    sample = replace(objective, X=objective.X[rows], signs=objective.signs[rows], counts=counts)
    # A sample can be separated or collinear when the table is not, so it gets a slight penalty.
    slight = 0.01 * sample.total / size * np.append(0, objective.scaling.spread**2)
    return replace(sample, penalty=objective.penalty * sample.total / objective.total + slight)


def _quasi_newton(
    objective: Objective, sample: Objective, w: Floats, inverse: Floats
) -> Floats | None:
    """Step with an approximate inverse Hessian, improving it from each change in the gradient."""
    gradient = objective.gradient(w)
    step = -inverse @ gradient
    movement = sample.effect_of(step, w, negligible=np.inf).movement
    if not movement < 1000:  # some row outside the sample is nothing like those in it
        return None
    for _ in range(20):
        next_gradient = objective.gradient(w + step)
        if not abs(next_gradient @ step) < abs(gradient @ step):
            break  # the sample has misled us
        inverse = _bfgs_update(inverse, step, next_gradient - gradient)
        next_step = -inverse @ next_gradient
        shrinkage = np.sqrt(next_gradient @ next_step / (gradient @ step))
        w, gradient, step, movement = w + step, next_gradient, next_step, movement * shrinkage
        if movement * shrinkage < LARGE_TOLERANCE / 2:  # the step after this should be short enough
            return w + step
    return w


def _bfgs_update(inverse: Floats, step: Floats, change: Floats) -> Floats:
    """Correct `inverse` so that it maps this change in the gradient to this step."""
    curvature, guess = step @ change, inverse @ change
    half = np.outer(step / curvature, (1 + change @ guess / curvature) / 2 * step - guess)
    return inverse + half + half.T
