"""Time each notebook, and each built page and its sliders in Chromium.

python -m benchmarks.pages
"""

import gzip
import time

import nbformat
from nbclient import NotebookClient

from tools.browser import SITE, chromium, served
from tools.refresh import CHAPTERS

# From the input event until the frame after it has been painted, for every slider on the page.
SLIDER_TIMES = """async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const medians = [];
  for (const slider of document.querySelectorAll(".explore input")) {
    slider.scrollIntoView({ block: "end", behavior: "instant" });
    await painted();
    const times = [];
    for (let move = 0; move < 9; move++) {
      const began = performance.now();
      slider.value = (slider.valueAsNumber + 1) % (Number(slider.max) + 1);
      slider.dispatchEvent(new Event("input"));
      await painted();
      times.push(performance.now() - began);
    }
    medians.push(times.sort((a, b) => a - b)[4]);
  }
  return medians;
}"""


def main() -> None:
    print("| Page | Run All | Gzipped | Load, with maths | Slowest slider |\n|---|--:|--:|--:|--:|")
    with chromium() as browser, served() as site:
        page = browser.new_page(viewport={"width": 1300, "height": 900})
        for path in sorted(CHAPTERS.glob("*.ipynb")):
            began = time.perf_counter()
            NotebookClient(nbformat.read(path, as_version=4)).execute()
            ran = time.perf_counter()
            page.goto(f"{site}chapters/{path.stem}.html")
            page.evaluate("window.MathJax?.startup?.promise")
            loaded = time.perf_counter()
            weight = len(gzip.compress((SITE / "chapters" / f"{path.stem}.html").read_bytes()))
            moves = page.evaluate(SLIDER_TIMES)
            slowest = f"{max(moves):.0f} ms" if moves else ""
            print(
                f"| {path.stem} | {ran - began:.1f} s | {weight / 1000:.0f} KB "
                f"| {loaded - ran:.1f} s | {slowest} |"
            )


if __name__ == "__main__":
    main()
