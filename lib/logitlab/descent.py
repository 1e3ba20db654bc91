"""Gradient descent on any function. It knows nothing of losses."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitlab.functions import Floats

Reason = Literal["small step", "max steps", "diverged"]

# Steps also grow on the way off a hilltop, or into a bounce that stays bounded, so growth alone
# is not divergence. A run has diverged when one step is this many times the scale that it began on,
RUNAWAY = 1e8
# or when it ends on a streak of at least this many growing steps that shows no sign of slowing.
STREAK = 10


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

    It stops after a step shorter than `tol`, or after `max_steps` updates. If the steps keep
    growing it reports "diverged", and cuts the path where that became plain. Read `.stopped` on the
    result before you trust `.final`.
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
        path = np.array(points)
        if stopped == "max steps" and _is_running_away(path):
            stopped = "diverged"
        return DescentPath(_cut_short(path) if stopped == "diverged" else path, stopped)


def _descend(
    gradient: Callable[[Any], ArrayLike], points: list[Floats], lr: float, steps: int, tol: float
) -> Reason:
    """Append one point for each update, and return the reason for stopping."""
    x, scale = points[0], 0.0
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
        if length > RUNAWAY * scale:
            return "diverged"
    return "max steps"


def _is_running_away(path: Floats) -> bool:
    lengths, turned = _strides(path)
    growth = np.diff(lengths) / np.where(lengths, lengths, 1)[:-1]
    streak = _final_streak(growth > 1e-9)
    if streak < STREAK or growth[-1] < 0.999 * growth[-streak // 2]:
        return False
    gone_far = np.linalg.norm(path[-1] - path[0]) > 10 * (1 + np.linalg.norm(path[0]))
    return bool(turned[-1] or gone_far)


def _cut_short(path: Floats) -> Floats:
    """Keep only the first STREAK of the last overshoots, each the longest step so far."""
    lengths, turned = _strides(path)
    overshoots = _final_streak(turned & (lengths[1:] > np.maximum.accumulate(lengths)[:-1]))
    return path[: len(path) - max(overshoots - STREAK, 0)]


def _strides(path: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """Return each step's length, and whether each but the first turned back on the one before."""
    steps = np.diff(path.reshape(len(path), -1), axis=0)
    return np.linalg.norm(steps, axis=1), np.vecdot(steps[1:], steps[:-1]) < 0


def _final_streak(flags: NDArray[np.bool_]) -> int:
    return int(np.logical_and.accumulate(flags[::-1]).sum())
