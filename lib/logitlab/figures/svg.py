"""Turn a frame into SVG that can sit in a web page beside other frames."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

from logitlab.figures import colours
from logitlab.figures.frame import Frame
from logitlab.figures.style import AXIS_MARGIN, PANEL_ID

POINTS_PER_INCH = 72
GEOMETRY = {"d", "x", "y", "width", "height"}
LONG_DECIMAL = re.compile(r"-?\d+\.\d{2,}")


@dataclass(frozen=True)
class Panel:
    """A window on the figure, and the mark-up of each thing drawn in it."""

    view_box: tuple[float, float, float, float]
    parts: list[str]


def split_into_panels(frame: Frame, prefix: str) -> list[Panel]:
    """Return one `Panel` for each of `panels()`'s axes, or a single one for any other figure.

    Every id gets `prefix`, because all the figures of a page share one set of ids.
    """
    root = ElementTree.fromstring(frame.save("svg", facecolor="none"))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    drawing = root.findall("g")[0]
    groups = list(drawing)[1:]  # the first is the background
    width, height = (float(inches) * POINTS_PER_INCH for inches in frame.figure.get_size_inches())
    if not all(group.get("id", "").startswith(PANEL_ID) for group in groups):
        groups = [drawing]
    elif not any(ax.axison for ax in frame.figure.axes):
        height -= AXIS_MARGIN * POINTS_PER_INCH
    # The first <defs> is a style rule for `*`, which would reach the whole page.
    clips = [clip for defs in root.findall("defs")[1:] for clip in defs]
    _tidy(root, prefix)

    width /= len(groups)
    return [
        Panel(
            (index * width, 0, width, height),
            [_markup(part) for part in [*(clips if index == 0 else []), *group]],
        )
        for index, group in enumerate(groups)
    ]


def _tidy(root: ElementTree.Element, prefix: str) -> None:
    for element in root.iter():
        attributes = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
        if element.tag == "g":
            attributes.pop("id", None)  # counters, which would make equal parts differ
        for key, value in attributes.items():
            if key in GEOMETRY:
                value = LONG_DECIMAL.sub(lambda number: f"{float(number[0]):.1f}", value)
                attributes[key] = " ".join(value.split())
            elif key == "id":
                attributes[key] = prefix + value
            elif key == "clip-path" or (key == "href" and value.startswith("#")):
                attributes[key] = value.replace("#", f"#{prefix}")
            elif key == "style":
                attributes[key] = _themed(value).replace("url(#", f"url(#{prefix}")
        element.attrib = attributes
        element.tail = None
        if len(element):
            element.text = None


def _themed(style: str) -> str:
    for name, colour in colours.THEMED.items():
        style = style.replace(colour, f"var(--plot-{name})")
    return style.replace("'DejaVu Sans'", "var(--plot-font)")


def _markup(element: ElementTree.Element) -> str:
    return ElementTree.tostring(element, encoding="unicode")
