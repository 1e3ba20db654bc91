"""Figures that move in Jupyter and on the static site. Needs matplotlib and ipywidgets."""

from logitlab.figures import colours
from logitlab.figures.controls import Slider
from logitlab.figures.display import explore, still
from logitlab.figures.plots import draw_boundary, draw_classes, draw_contours, draw_flights, label
from logitlab.figures.style import panels

__all__ = [
    "Slider",
    "colours",
    "draw_boundary",
    "draw_classes",
    "draw_contours",
    "draw_flights",
    "explore",
    "label",
    "panels",
    "still",
]
