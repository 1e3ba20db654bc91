"""Gradient descent on any function. It knows nothing of losses."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from logitlab.functions import Floats

Reason = Literal["small step", "max steps", "diverged"]

# Steps also grow on the way off a plateau, so growth alone is not divergence. A run has diverged
# after this many overshoots in a row, each the longest step so far...
OVERSHOOTS = 10
# ...or when one step is this many times the scale that the run began on.
RUNAWAY = 1e8


@dataclass(frozen=True, eq=False)
class DescentPath:
    """Where gradient descent went, and why it stopped.

    `points` holds the start and the point after each update, one to a row. `stopped` is
    "small step" (which is no proof of a minimum), "max steps" or "diverged".
    """

    points: Floats
    stopped: Reason

    @property
    def final(self) -> Any:
        """The last point, with the shape of the start."""
        return self.points[-1]

    @property
    def steps(self) -> int:
        """The number of updates made."""
        return len(self.points) - 1


def gradient_descent(
    gradient: Callable[[Any], ArrayLike],
    start: ArrayLike,
    *,
    lr: float,
    max_steps: int = 1000,
    tol: float = 1e-9,
) -> DescentPath:
    """Repeat x ← x − lr · gradient(x) from `start`, a number, a vector or a matrix.

    It stops after a step shorter than `tol`, after `max_steps` updates, or when the steps keep
    growing. Read `.stopped` on the result before you trust `.final`.
    """
    if not 0 < lr < math.inf:
        raise ValueError(f"The learning rate lr must be a positive number, not {lr}.")
    if not isinstance(max_steps, Integral) or max_steps < 0:
        raise ValueError(f"The number of steps must be an integer, 0 or more, not {max_steps}.")
    if not tol >= 0:
        raise ValueError(f"tol must be 0 or more, not {tol}.")
    points = [np.array(start, dtype=float)]
    if not np.isfinite(points[0]).all():
        raise ValueError(f"The start must be finite, not {start}.")
    with np.errstate(over="ignore", invalid="ignore"):  # reported as "diverged" instead
        stopped = _descend(gradient, points, lr, max_steps, tol)
    return DescentPath(np.array(points), stopped)


def _descend(
    gradient: Callable[[Any], ArrayLike], points: list[Floats], lr: float, steps: int, tol: float
) -> Reason:
    """Append one point for each update, and return the reason for stopping."""
    x = points[0]
    previous, longest, overshoots, scale = np.zeros_like(x), 0.0, 0, 0.0
    for _ in range(steps):
        # The copy keeps the path safe from a gradient that changes its argument.
        step = -lr * np.asarray(gradient(x.copy()[()]), dtype=float)
        if step.shape != x.shape:
            raise ValueError(f"The gradient has shape {step.shape}, but the point has {x.shape}.")
        length = math.sqrt(np.vdot(step, step))
        if not math.isfinite(length):
            return "diverged"
        x = x + step
        points.append(x)
        if length < tol:
            return "small step"
        scale = scale or 1 + float(np.linalg.norm(points[0])) + length
        overshot = length > longest * (1 + 1e-9) and np.vdot(step, previous) < 0
        overshoots = overshoots + 1 if overshot else 0
        if overshoots == OVERSHOOTS or length > RUNAWAY * scale:
            return "diverged"
        previous, longest = step, max(longest, length)
    return "max steps"
