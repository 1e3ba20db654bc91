"""Measure a page's formulas, in any browser."""

from _ext.maths_font import ACCENT_WIDTH

# The text of each formula or chain that does not fit its box.
CUT_FORMULAS = """() => [...document.querySelectorAll("article :is(div.math, .chain)")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
  .map((box) => box.textContent)"""

# Lengths are in ems.
SHAPES = """() => {
  const find = (selector) => document.querySelector(`article ${selector}`);
  const box = (element) => element.getBoundingClientRect();
  const ems = (element, pixels) => pixels / parseFloat(getComputedStyle(element).fontSize);
  const [hatted, fraction, sum] = ["p mover", "div.math mfrac", "div.math munder mo"].map(find);
  return {
    hatWidth: ems(hatted, box(hatted.lastChild).width),
    hattedHeight: ems(hatted, box(hatted).height),
    fractionGap: ems(fraction, box(fraction.lastChild).top - box(fraction.firstChild).bottom),
    sumHeight: ems(sum, box(sum).height),
  };
}"""


def assert_laid_out(evaluate):
    """`evaluate` calls a JavaScript function in a page that has a hat, a fraction and a sum."""
    shapes = evaluate(SHAPES)
    assert abs(shapes["hatWidth"] - ACCENT_WIDTH / 1000) < 0.06, f"another font's hat: {shapes}"
    assert 0.8 < shapes["hattedHeight"] < 1.3, shapes
    assert 0.1 < shapes["fractionGap"] < 1, shapes
    assert shapes["sumHeight"] > 1.3, shapes
    assert not (cut := evaluate(CUT_FORMULAS)), cut
