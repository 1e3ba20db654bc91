// Typesetting maths moves every paragraph, so book.css holds the article back until it is done.
document.documentElement.classList.add("typesetting");

document.addEventListener("DOMContentLoaded", async () => {
  // The theme's labels differ from the words in its buttons, which defeats voice control.
  for (const button of document.querySelectorAll(".search-button-field, .theme-switch-button")) {
    if (button.matches(".theme-switch-button")) {
      button.insertAdjacentHTML("beforeend", '<span class="visually-hidden">Colour mode</span>');
    }
    button.removeAttribute("aria-label");
    button.removeAttribute("title");
  }

  // MathJax's script is deferred, so it has run by now on any page that has maths.
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  document.documentElement.classList.remove("typesetting");

  // A formula that is a little too wide shrinks to fit. Anything else that scrolls sideways must
  // be reachable from the keyboard.
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      // A formula's own width, since accents and italics overhang it and count in scrollWidth.
      const formula = target.matches(".math, mjx-container") && target.querySelector("mjx-math");
      const needed = formula ? formula.offsetWidth : target.scrollWidth;
      if (!target.clientWidth || needed <= target.clientWidth + 1) continue;
      target.tabIndex = 0;
      const share = target.clientWidth / needed;
      if (target.matches(".math") && !target.style.fontSize) {
        requestAnimationFrame(() => (target.style.fontSize = `${Math.max(97 * share, 70)}%`));
      }
    }
  });
  const scrollers = ".chain, .math, mjx-container, pre, .pst-scrollable-table-container, .output";
  for (const element of document.querySelectorAll(`.bd-article :is(${scrollers})`)) {
    watcher.observe(element);
  }
});
