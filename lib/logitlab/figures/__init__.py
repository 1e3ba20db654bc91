"""Figures that move in Jupyter and on the static site. Needs matplotlib and ipywidgets."""

from logitlab.figures import colours
from logitlab.figures.controls import Slider
from logitlab.figures.display import explore, still
from logitlab.figures.plots import (
    draw_arrow,
    draw_boundary,
    draw_classes,
    draw_contours,
    draw_flights,
    draw_point,
    draw_tangent,
    label,
)
from logitlab.figures.style import BASELINE, COMPARISON, GUIDE, SHADE, panels

__all__ = [
    "BASELINE",
    "COMPARISON",
    "GUIDE",
    "SHADE",
    "Slider",
    "colours",
    "draw_arrow",
    "draw_boundary",
    "draw_classes",
    "draw_contours",
    "draw_flights",
    "draw_point",
    "draw_tangent",
    "explore",
    "label",
    "panels",
    "still",
]
