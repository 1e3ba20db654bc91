// A box that scrolls sideways must be reachable from the keyboard. Phones hide their scrollbars,
// so a listing or table with more to its right is also marked for sideways.css.
document.addEventListener("DOMContentLoaded", () => {
  const SIGNED = "pre, .pst-scrollable-table-container";
  function mark({ target: box }) {
    const hidden = box.scrollWidth - box.clientWidth;
    if (hidden > 1) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
    box.classList.toggle("more-to-the-right", box.matches(SIGNED) && hidden - box.scrollLeft > 1);
  }
  const watcher = new ResizeObserver((entries) => entries.forEach(mark));
  for (const box of document.querySelectorAll(`.bd-article :is(${SIGNED}, .chain, div.math, .output)`)) {
    watcher.observe(box);
    box.addEventListener("scroll", mark);
  }
});
