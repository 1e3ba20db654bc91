// Paper is white, so a page prints in its light colours whatever the screen shows.
(() => {
  const page = document.documentElement.dataset;
  let onScreen = null;

  function setPrinting(printing) {
    onScreen ??= page.theme;
    page.theme = printing ? "light" : onScreen;
    if (!printing) onScreen = null;
  }
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  // A browser's tools show the printed look without those events.
  matchMedia("print").addEventListener("change", (print) => setPrinting(print.matches));
})();
