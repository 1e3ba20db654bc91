"""Call a drawing function once, in the book's style, and clean up after it."""

import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from logitlab.figures.style import STYLE, true_minus

Draw = Callable[..., Any]


@dataclass(frozen=True)
class Frame:
    """One picture, and the sentence that the drawing function returned about it."""

    figure: Figure
    readout: str

    def save(self, format: str, **options: Any) -> bytes:
        buffer = io.BytesIO()
        self.figure.savefig(buffer, format=format, **options)
        return buffer.getvalue()


@contextmanager
def drawn(draw: Draw, values: Mapping[str, Any]) -> Iterator[Frame]:
    # This starts the back end. Started inside rc_context, it would lose its settings at the end,
    # and Jupyter would no longer show the reader's own plots.
    plt.draw_if_interactive()
    before = set(plt.get_fignums())
    try:
        with plt.rc_context(STYLE), plt.ioff():
            result = draw(**values)
            if not isinstance(result, Figure) and set(plt.get_fignums()) <= before:
                raise ValueError(
                    "The function left no new figure. Start one with panels() or plt.subplots(), "
                    "and do not call plt.show()."
                )
            figure = result if isinstance(result, Figure) else plt.gcf()
            yield Frame(figure, true_minus(result) if isinstance(result, str) else "")
    finally:
        for number in set(plt.get_fignums()) - before:
            plt.close(number)
