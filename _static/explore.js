// Swaps in the frames that logitlab.figures drew at build time. There is no maths here.
(() => {
  function bringToLife(figure) {
    const data = JSON.parse(figure.querySelector("script").textContent);
    const sliders = [...figure.querySelectorAll("input[type=range]")];
    const panels = [...figure.querySelectorAll(".panels > svg")];
    const readout = figure.querySelector(".readout > span");

    function show() {
      let frame = 0;
      sliders.forEach((slider, i) => {
        const text = data.texts[i][slider.valueAsNumber];
        slider.setAttribute("aria-valuetext", text);
        slider.nextElementSibling.textContent = text;
        frame = frame * data.texts[i].length + slider.valueAsNumber;
      });
      panels.forEach((panel, i) => {
        panel.innerHTML = data.frames[frame][i].map((part) => data.parts[part]).join("");
      });
      readout.textContent = data.readouts[frame];
    }

    for (const slider of sliders) {
      slider.addEventListener("input", show);
      undoWhenScrolling(slider, show);
      slider.disabled = false;
    }
    if (data.drag) allowDragging(panels[0], data.drag, sliders, show);
  }

  // A slider jumps to a finger at once, before the browser knows that it is starting a swipe.
  function undoWhenScrolling(slider, show) {
    let before;
    slider.addEventListener("pointerdown", () => (before = slider.value));
    slider.addEventListener("pointercancel", () => {
      slider.value = before;
      show();
    });
  }

  function nearest(positions, target) {
    const distances = positions.map((position) => Math.abs(position - target));
    return distances.indexOf(Math.min(...distances));
  }

  function allowDragging(panel, axes, sliders, show) {
    // Each frame replaces the panel's children, so they take no pointer events (see figures.css).
    function follow(event) {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        panel.getScreenCTM().inverse(),
      );
      const before = sliders.map((slider) => slider.value).join();
      [x, y].forEach((target, i) => {
        sliders[axes[i].slider].value = nearest(axes[i].positions, target);
      });
      if (sliders.map((slider) => slider.value).join() !== before) show();
    }
    panel.classList.add("draggable");
    // A finger places the point with a tap, which leaves every swipe to the page.
    panel.addEventListener("click", follow);
    panel.addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "mouse") return;
      panel.setPointerCapture(event.pointerId);
      follow(event);
    });
    panel.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && panel.hasPointerCapture(event.pointerId)) follow(event);
    });
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll(".explore").forEach(bringToLife);
  });
})();
