// Phones hide their scrollbars, so mark each box that has more to its right. See sideways.css.
document.addEventListener("DOMContentLoaded", () => {
  function mark({ target: box }) {
    box.classList.toggle("more-to-the-right", box.scrollWidth - box.scrollLeft > box.clientWidth + 1);
  }
  const watcher = new ResizeObserver((entries) => entries.forEach(mark));
  for (const box of document.querySelectorAll(".bd-article :is(pre, .pst-scrollable-table-container)")) {
    watcher.observe(box);
    box.addEventListener("scroll", mark);
  }
});
