"""Runs inside a notebook's kernel, after its last cell, and works every figure's widget."""

import gc
import itertools
import warnings

from logitlab.figures.frame import drawn
from logitlab.figures.style import PANEL_ID
from logitlab.figures.widget import Explorer


def probe(expected_live):
    explorers = [thing for thing in gc.get_objects() if type(thing) is Explorer]
    assert sum(bool(explorer.sliders) for explorer in explorers) == expected_live
    with warnings.catch_warnings(action="error"):
        faults = [f"{e.draw.__name__}: {fault}" for e in explorers for fault in faults_of(e)]
    assert not faults, "\n".join(dict.fromkeys(faults))


def faults_of(explorer):
    if len(explorer.alt) < 40:
        yield "needs a docstring that describes the picture: it is the alt text"
    first = (explorer.picture.value, explorer.readout.value)
    explorer.redraw()
    if (explorer.picture.value, explorer.readout.value) != first:
        yield "reads a name that a later cell changes, so after Run All it draws something else"

    sliders = list(explorer.sliders.values())
    for name, slider in explorer.sliders.items():
        start, pictures = slider.index, set()
        for slider.index in (0, len(slider.options) - 1):  # noqa: B020
            pictures.add(bytes(explorer.picture.value))
        slider.index = start
        if len(pictures) == 1:
            yield f"looks the same at both ends of {name}"

    limits = set()
    for corner in itertools.product(*((s.options[0][1], s.options[-1][1]) for s in sliders)):
        with drawn(explorer.draw, dict(zip(explorer.sliders, corner, strict=True))) as frame:
            yield from (f"{fault} at {corner}" for fault in layout_faults(frame.figure))
            limits.add(tuple((ax.get_xlim(), ax.get_ylim()) for ax in frame.figure.axes))
    if len(limits) > 1:
        yield "its axes move between frames"


def layout_faults(figure):
    width = figure.bbox.width / len(figure.axes)
    for index, ax in enumerate(figure.axes):
        if ax.get_gid() != f"{PANEL_ID}-{index}" or figure.texts or figure.legends:
            yield "something is drawn outside panels()"
        box = ax.get_tightbbox()
        across = index * width - 1 <= box.x0 and box.x1 <= (index + 1) * width + 1
        if not (across and -1 <= box.y0 and box.y1 <= figure.bbox.height + 1):
            yield f"text runs over the edge of panel {index}"
        if ax.axison and not (ax.get_xlabel() or ax.get_ylabel()):
            yield f"panel {index} has no axis label"
