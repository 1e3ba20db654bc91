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


def draw_point(ax: Axes, x: ArrayLike, y: ArrayLike, marker: str = "o", **options: Any) -> None:
    """Mark the point that the reader moves, or with "s" the start of a run."""
    ax.plot(x, y, marker, **{"color": colours.STEP, "markersize": 8, **options})


def draw_tangent(ax: Axes, x: float, height: float, slope: float, reach: float) -> None:
    """Mark a point of a curve, and draw its tangent for `reach` to either side."""
    run = np.array([-reach, reach])
    ax.plot(x + run, height + slope * run, color=colours.STEP)
    draw_point(ax, x, height)


def draw_arrow(ax: Axes, start: Any, end: Any, colour: str, **options: Any) -> None:
    """Draw an arrow whose ends are exactly the two data points."""
    look = {"arrowstyle": "->", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops={**look, **options})


def draw_classes(
    ax: Axes, X: Floats, y: ArrayLike, names: Sequence[str] = ("class 0", "class 1"), **options: Any
) -> None:
    """Scatter the two columns of `X`, with each class's colour, marker and legend name."""
    options = {"markersize": 4.5, "alpha": 0.7, "mew": 0, **options}
    for index, name in enumerate(names):
        colour, marker = CLASS_STYLES[index]
        rows = X[np.asarray(y) == index]
        ax.plot(*rows.T, marker, color=colour, label=name, **options)


def draw_flights(ax: Axes) -> None:
    """Plot the 23 flights against temperature. Flights that coincide stack away from the middle."""
    temperature, damaged = load_challenger()
    flights = list(zip(temperature, damaged, strict=True))
    repeats = np.array([flights[:index].count(flight) for index, flight in enumerate(flights)])
    height = damaged + 0.045 * repeats * (2 * damaged - 1)
    places = np.column_stack([temperature, height])
    draw_classes(ax, places, damaged, ("no damage", "damage"), markersize=6, alpha=0.9)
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
