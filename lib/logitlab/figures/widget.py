"""A figure's face in Jupyter: sliders that call the drawing function."""

import html
from collections.abc import Mapping
from typing import Any

import ipywidgets

from logitlab.figures.controls import Slider
from logitlab.figures.frame import Draw, drawn

# Drawn finer than the screen's 96 dots an inch, and shown at its true size.
DPI = 144


class Explorer(ipywidgets.VBox):
    """A picture, its readout and its sliders. `.sliders` maps each argument to its widget."""

    def __init__(self, draw: Draw, controls: Mapping[str, Slider], alt: str) -> None:
        self.draw, self.controls, self.alt = draw, controls, alt
        self.picture = ipywidgets.Image(format="png")
        self.readout = ipywidgets.HTML()
        self.sliders = {
            name: ipywidgets.SelectionSlider(
                options=list(zip(control.texts, control.values, strict=True)),
                index=control.start,
                description=control.label,
                style={"description_width": "initial"},
                layout={"width": "36em", "max_width": "100%"},
            )
            for name, control in controls.items()
        }
        super().__init__([self.picture, self.readout, *self.sliders.values()])
        self.redraw()
        for slider in self.sliders.values():
            slider.observe(self._moved, "index")

    def redraw(self) -> None:
        values = {
            name: self.controls[name].values[slider.index] for name, slider in self.sliders.items()
        }
        with drawn(self.draw, values) as frame:
            self.picture.value = frame.save("png", dpi=DPI)
            self.picture.layout.width = f"{frame.figure.get_figwidth() * 96:.0f}px"
            self.picture.layout.max_width = "100%"
            self.readout.value = html.escape(frame.readout)

    def _moved(self, change: Any) -> None:
        try:
            self.redraw()
        except Exception as error:
            # Jupyter sends a callback's error to a log that nobody has open.
            self.readout.value = html.escape(f"The figure could not be redrawn: {error!r}")
            raise

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the output and its metadata: the widget, with a still for viewers without one."""
        data: dict[str, Any] = {
            "image/png": bytes(self.picture.value),
            "text/plain": f"{self.alt}\n{html.unescape(self.readout.value)}".strip(),
        }
        if self.sliders:
            view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
            data["application/vnd.jupyter.widget-view+json"] = view
        width = int(self.picture.layout.width.removesuffix("px"))
        return data, {"image/png": {"width": width, "alt": self.alt}}
