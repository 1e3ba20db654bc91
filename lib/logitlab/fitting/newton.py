"""Newton's method with step halving, as in chapter 7. It finishes every fit."""

from typing import NamedTuple

import numpy as np

from logitlab.fitting.inverse import inverse_root
from logitlab.fitting.objective import Bowl, Objective
from logitlab.functions import Floats

MAX_STEPS = 120  # ten are usual; a value 10ᵏ times the rest of its column adds about 2k
TOLERANCE = 1e-5


class Minimum(NamedTuple):
    w: Floats
    loss: float
    hessian: Floats
    root: Floats  # root @ root.T is the inverse Hessian


class NoMinimum(Exception):
    """Newton's method gave up at `w`. `step` is the last one that it worked out."""

    def __init__(self, w: Floats, step: Floats) -> None:
        self.w, self.step = w, step


def newton(objective: Objective, w: Floats, tolerance: float = TOLERANCE) -> Minimum:
    """Step from `w` until the next step would move no score by more than `tolerance`."""
    bowl, step = objective.bowl_at(w), np.zeros_like(w)
    for _ in range(MAX_STEPS):
        root = inverse_root(bowl.hessian)
        if root is None:  # the bowl is flat in some direction, so it has no one lowest point
            break
        step = -root @ (bowl.gradient @ root)
        effect = objective.effect_of(step, w, tolerance)
        if effect.movement < tolerance:
            loss = bowl.loss + float(bowl.gradient @ step) / 2  # at the bottom of the bowl
            return Minimum(w + step, loss, bowl.hessian, root)
        if objective.is_separated_by(step, effect):
            break
        share = effect.safe_share
        w, bowl = halve_until_downhill(objective, w, bowl, share * step, share * effect.movement)
    raise NoMinimum(w, step)


def halve_until_downhill(
    objective: Objective, w: Floats, bowl: Bowl, step: Floats, movement: float
) -> tuple[Floats, Bowl]:
    """Return where the step lands, and the bowl there."""
    landing = objective.bowl_at(w + step)
    # A step that moves no score by more than 1 is sure to lower the loss.
    while 1 < movement < np.inf and not landing.loss <= bowl.loss:
        step, movement = step / 2, movement / 2
        landing = objective.bowl_at(w + step)
    return w + step, landing
