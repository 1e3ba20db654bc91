"""Newton's method with step halving. It finishes every fit."""

from typing import NamedTuple

import numpy as np

from logitlab.fitting.objective import Objective
from logitlab.functions import Floats

MAX_STEPS = 800  # a step gains about 1 on a row's margin, and exp(−margin) underflows near 745
# Inverting a Hessian multiplies its rounding error by its inflation (see `invert`). Past these,
# too few digits are left.
MAX_INFLATION: dict[type, float] = {np.float32: 30.0, np.float64: 1e13}


class Start(NamedTuple):
    w: Floats
    tolerance: float = 1e-5  # stop when a step would change no score by more than this
    precision: type = np.float64  # of the Hessian; float32 is dropped if it proves too coarse


class Minimum(NamedTuple):
    w: Floats
    loss: float
    inverse_hessian: Floats
    precision: type


class NoMinimum(Exception):
    """Newton's method gave up. `escape` is a direction that separates the classes, if any."""

    def __init__(self, escape: Floats | None = None) -> None:
        self.escape = escape


def newton(objective: Objective, start: Start) -> Minimum:
    w, tolerance, precision = start
    loss, gradient, hessian = objective.expand(w, precision)
    step, last_movement = np.zeros_like(w), np.inf
    for _ in range(MAX_STEPS):
        inverse, inflation = invert(hessian)
        if not inflation < MAX_INFLATION[precision]:
            if precision is np.float64:
                break
            precision = np.float64
            loss, gradient, hessian = objective.expand(w, precision)
            continue

        step = -inverse @ gradient
        gain = -float(gradient @ step)  # twice what the step should take off the loss
        worst, best = objective.margin_range(step)
        movement = max(-worst, best)
        # Small steps shrink very fast, so one that has stopped shrinking is rounding error.
        if movement < tolerance or last_movement / 2 < movement < 0.01:
            if inflation > 1e8 and not objective.penalised:
                inverse = invert_precisely(objective, w + step, hessian)
            return Minimum(w + step, loss - gain / 2, inverse, precision)
        if separates(objective, step, worst, best, slack=1e-11):
            raise NoMinimum(escape=step)
        last_movement = movement

        # Far from the minimum the loss flattens out ahead, and the step falls short. Stretching it
        # saves a round or two, and the stretch fades to 1 as the gradient does.
        stretch = 1 / max(1 - gain / objective.total, 0.5)
        step, movement = stretch * step, stretch * movement
        # A step that moves no score by more than 1 is sure to lower the loss.
        while not (trial := objective.expand(w + step, precision))[0] <= loss and movement > 1:
            step, movement = step / 2, min(movement / 2, 1e30)
        w, (loss, gradient, hessian) = w + step, trial

    # Separation flattens the Hessian, which may give out before the step has quite settled.
    for direction in (step, w):
        if separates(objective, direction, *objective.margin_range(direction), slack=1e-8):
            raise NoMinimum(escape=direction)
    raise NoMinimum()


def separates(objective: Objective, step: Floats, worst: float, best: float, slack: float) -> bool:
    """Say whether `step` helps some row and harms none. If so, the loss falls along it for ever."""
    if not worst > -best / 10 or objective.penalised:
        return False
    return worst >= -slack * np.abs(step[1:] * objective.scaling.spread).max()


def invert(hessian: Floats) -> tuple[Floats, float]:
    """Return the inverse and its inflation: 1 for unrelated columns, huge for collinear ones."""
    size = np.sqrt(hessian.diagonal())
    sizes = size * size[:, None]  # dividing by these takes the columns' units out
    try:
        inverse = np.linalg.inv(hessian / sizes)
    except np.linalg.LinAlgError:
        return hessian, np.inf
    diagonal = inverse.diagonal()
    return inverse / sizes, diagonal.max() if diagonal.min() > 0 else np.inf


def invert_precisely(objective: Objective, w: Floats, rough: Floats) -> Floats:
    """Invert a nearly singular Hessian, by taking it again along axes that make it nearly I."""
    size = np.sqrt(rough.diagonal())[:, None]
    curvatures, axes = np.linalg.eigh(rough / size / size.T)
    axes = axes / size / np.sqrt(np.abs(curvatures))
    return axes @ np.linalg.inv(objective.hessian_along(w, axes)) @ axes.T
