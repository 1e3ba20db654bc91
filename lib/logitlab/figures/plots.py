"""Plots that several chapters draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from logitlab.datasets import load_challenger
from logitlab.figures import colours
from logitlab.figures.style import true_minus
from logitlab.functions import Floats

CLASS_STYLES = [(colours.CLASS_0, "o"), (colours.CLASS_1, "^"), (colours.CLASS_2, "s")]


def label(
    ax: Axes,
    text: str,
    at: tuple[float, float],
    colour: str = colours.INK,
    offset: tuple[float, float] = (0, 0),
    **options: Any,
) -> None:
    """Write `text` beside the data point `at`, moved by `offset` points, readable over lines."""
    backing = {"facecolor": colours.PAPER, "edgecolor": "none", "alpha": 0.75, "pad": 1}
    options = {"fontsize": 10, "bbox": backing, **options}
    text = text if "$" in text else true_minus(text)
    ax.annotate(text, at, xytext=offset, textcoords="offset points", color=colour, **options)


def draw_classes(
    ax: Axes, X: Floats, y: ArrayLike, names: Sequence[str] = ("class 0", "class 1")
) -> None:
    """Scatter the two columns of `X`, with each class's colour, marker and legend name."""
    for index, name in enumerate(names):
        colour, marker = CLASS_STYLES[index]
        rows = X[np.asarray(y) == index]
        ax.plot(*rows.T, marker, color=colour, markersize=4.5, alpha=0.7, mew=0, label=name)


def draw_flights(ax: Axes) -> None:
    """Plot the 23 flights against temperature. Flights that coincide stack away from the middle."""
    temperature, damaged = load_challenger()
    flights = list(zip(temperature, damaged, strict=True))
    repeats = np.array([flights[:index].count(flight) for index, flight in enumerate(flights)])
    height = damaged + 0.045 * repeats * (2 * damaged - 1)
    draw_classes(ax, np.column_stack([temperature, height]), damaged, ("no damage", "damage"))
    for line in ax.lines[-2:]:
        line.set(markersize=6, alpha=0.9)
    ax.set(xlabel="launch temperature (°F)", ylim=(-0.15, 1.12), yticks=[0, 0.25, 0.5, 0.75, 1])


def draw_boundary(ax: Axes, w: ArrayLike, *, shade: bool = True, **line: Any) -> None:
    """Draw the line w₀ + w₁x₁ + w₂x₂ = 0, and tint each side with the class that it predicts.

    Set the axis limits first. Any weights work, w₂ = 0 included.
    """
    w = np.asarray(w, dtype=float)
    x1, x2 = np.meshgrid(ax.get_xlim(), ax.get_ylim())
    z = w[0] + w[1] * x1 + w[2] * x2
    if shade:
        reach = np.abs(z).max() + 1
        tints = [colours.CLASS_0, colours.CLASS_1]
        ax.contourf(x1, x2, z, levels=[-reach, -1e-300, reach], colors=tints, alpha=0.1)
    if z.min() < 0 < z.max():
        ax.contour(x1, x2, z, levels=[0], **{"colors": colours.INK, **line})


def draw_contours(ax: Axes, xs: Floats, ys: Floats, heights: Floats, levels: ArrayLike) -> None:
    """Draw thin lines of equal height. `heights[i, j]` is the height at `(xs[j], ys[i])`."""
    ax.contour(xs, ys, heights, levels=levels, colors=colours.GREY, linewidths=0.8, alpha=0.6)
