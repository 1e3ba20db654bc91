"""The size and look that every figure shares."""

import re
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from logitlab.figures import colours

# Inches. Two panels fill the page's column. Stacked, they must fit on a phone with their sliders,
# so the margins above and below hold one line of title, ticks and label, and nothing more.
TITLE_MARGIN, PLOT_HEIGHT, AXIS_MARGIN = 0.195, 2.5, 0.43
PANEL_WIDTH, PANEL_HEIGHT = 3.8, TITLE_MARGIN + PLOT_HEIGHT + AXIS_MARGIN
PANEL_ID = "panel"

STYLE: Any = {
    "font.size": 11,
    "font.family": "DejaVu Sans",
    "text.color": colours.INK,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.titlepad": 5,
    "axes.labelpad": 2.5,
    "axes.titley": 1.0,  # to place a title by itself, matplotlib lays out every tick twice
    "axes.labelcolor": colours.INK,
    "axes.edgecolor": colours.GREY,
    "axes.facecolor": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": plt.cycler(
        color=[colours.INK, colours.GOLD, colours.BLUE, colours.PINK, colours.GREEN]
    ),
    "axes.formatter.useoffset": False,
    "figure.facecolor": colours.PAPER,
    "grid.color": colours.GREY,
    "grid.alpha": 0.2,
    "legend.borderaxespad": 0.2,
    "legend.fontsize": 10,
    "legend.frameon": False,
    "legend.handlelength": 1.5,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.2,
    "lines.linewidth": 2,
    "patch.edgecolor": colours.INK,
    "xtick.color": colours.INK,
    "ytick.color": colours.INK,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "xtick.major.pad": 2,
    "xtick.minor.visible": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "logitlab",
}

# What lies behind the data, as in ax.axhline(0, **GUIDE).
GUIDE: Any = {"color": colours.GREY, "linestyle": ":", "linewidth": 1}
BASELINE: Any = {"color": colours.GREY, "linewidth": 0.8}
COMPARISON: Any = {"color": colours.GREY, "linestyle": "--", "linewidth": 1.2}
SHADE: Any = {"color": colours.GREY, "alpha": 0.12, "linewidth": 0}


def true_minus(text: str) -> str:
    """Replace the hyphen that Python prints before a negative number by a minus sign."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", text)


def panels(count: int = 1) -> Any:
    """Start a figure of `count` panels in a row, and return the axes (alone, if there is one).

    The margins are fixed, so nothing shifts between frames, and on a narrow screen the site stacks
    the panels. Keep everything inside them: no figure title, twin axes or colour bar.
    """
    figure = plt.figure(figsize=(count * PANEL_WIDTH, PANEL_HEIGHT))
    axes: list[Axes] = []
    bottom, height = AXIS_MARGIN / PANEL_HEIGHT, PLOT_HEIGHT / PANEL_HEIGHT
    for index in range(count):
        ax = figure.add_axes(((index + 0.2) / count, bottom, 0.75 / count, height))
        ax.set_gid(f"{PANEL_ID}-{index}")
        ax.locator_params(nbins=5)
        axes.append(ax)
    return axes[0] if count == 1 else axes
