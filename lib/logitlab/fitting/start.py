"""Where Newton's method starts. This file only saves time: any start leads to the same minimum.

A Hessian costs several times as much as a gradient. So on a large table we fit a sample, reuse its
Hessian for cheap steps on all the rows, and leave Newton's method one exact Hessian to compute.
"""

from dataclasses import replace

import numpy as np

from logitlab.fitting.inverse import inverse_root
from logitlab.fitting.newton import TOLERANCE, Minimum, NoMinimum, newton
from logitlab.fitting.objective import Objective
from logitlab.fitting.scaling import spread_out_rows
from logitlab.functions import Floats

# The Hessian is taken one step before the end. If that step moves no score by more than this, the
# standard errors are off by at most half as much, and the weights by far less.
LARGE_TOLERANCE = 1e-4
SMALL_TABLE = 3000  # rows; below this a sample saves less than it costs


def minimise(objective: Objective) -> Minimum:
    plain, is_small = plain_start(objective), len(objective.X) < SMALL_TABLE
    tolerance = TOLERANCE if is_small else LARGE_TOLERANCE
    near = _long_first_step(objective, plain) if is_small else _from_a_sample(objective, plain)
    if near is not plain:
        try:
            return newton(objective, near, tolerance)
        except NoMinimum as failure:  # a short cut must never be the reason for a failure
            if objective.is_separated_by(failure.step, objective.effect_of(failure.step, near)):
                raise
    return newton(objective, plain, tolerance)


def plain_start(objective: Objective) -> Floats:
    """Return the best weights that ignore X: zeros, and a bias equal to the log-odds."""
    sides = (objective.signs > 0, objective.signs < 0)
    counts = objective.counts
    yes, no = (np.count_nonzero(s) if counts is None else counts.sum(where=s) for s in sides)
    return np.array([np.log(yes / no)] + [0.0] * objective.X.shape[1])


def _long_first_step(objective: Objective, plain: Floats) -> Floats:
    """From the plain start the loss flattens out ahead, and Newton's step falls short."""
    _, gradient, hessian = objective.bowl_at(plain)
    if (root := inverse_root(hessian)) is None:
        return plain
    step = -root @ (gradient @ root)
    return plain + step / max(1 + float(gradient @ step) / objective.total, 0.5)


def _from_a_sample(objective: Objective, plain: Floats) -> Floats:
    n, d = objective.X.shape
    # About as many rows as weights, and more when one class is rare.
    rarer = min(np.count_nonzero(objective.signs > 0), np.count_nonzero(objective.signs < 0))
    least = (d + 1) * n // (2 * rarer)
    size = min(max(n // 16, 50 * least, 1000), n // 4)
    if size < 8 * least:
        return plain
    sample = _sample(objective, size)
    try:
        rough = newton(sample, _long_first_step(sample, plain), tolerance=1.0)
    except NoMinimum:
        return plain
    # The last factor is there because the inverse of a noisy matrix is too large on average.
    inverse = rough.root @ rough.root.T * (sample.total / objective.total * (1 - least / size))
    near = _quasi_newton(objective, sample, rough.w, inverse)
    return plain if near is None else near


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
        shrinkage = float(np.sqrt(next_gradient @ next_step / (gradient @ step)))
        w, gradient, step, movement = w + step, next_gradient, next_step, movement * shrinkage
        if movement * shrinkage < LARGE_TOLERANCE / 2:  # the step after this should be short enough
            return w + step
    return w


def _bfgs_update(inverse: Floats, step: Floats, change: Floats) -> Floats:
    """Correct `inverse` so that it maps this change in the gradient to this step."""
    curvature, guess = step @ change, inverse @ change
    half = np.outer(step / curvature, (1 + change @ guess / curvature) / 2 * step - guess)
    return inverse + half + half.T
