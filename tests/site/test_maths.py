"""Formulas, from TeX to the screen."""

import base64
import io
import re

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from _ext.mathml import to_mathml
from _ext.maths import BadFormula
from _ext.maths_font import STYLE_SHEET
from tests.site.formulas import assert_laid_out


def build(folder, markdown):
    (folder / "lesson.md").write_text(markdown, encoding="utf-8")
    settings = {
        "extensions": ["myst_parser", "_ext.maths"],
        "myst_enable_extensions": ["dollarmath"],
        "root_doc": "lesson",
    }
    with docutils_namespace():
        Sphinx(folder, None, folder / "html", folder / "trees", "html", settings, None).build()
    return folder / "html"


def test_a_bad_formula_stops_the_build_and_is_named(tmp_path):
    with pytest.raises(BadFormula, match=r"lesson: cannot typeset \$1 \+ \\sigmoid z\$"):
        build(tmp_path, r"Good: $x$. Bad: $1 + \sigmoid z$.")


def test_the_font_gains_the_symbols_that_an_author_adds(tmp_path):
    sheet = build(tmp_path, r"# On $\mathbb{R} \otimes \mathbf{y}$") / "_static" / STYLE_SHEET
    font = TTFont(io.BytesIO(base64.b64decode(re.search(r"base64,(.*)\)", sheet.read_text())[1])))
    symbols = set(map(chr, font.getBestCmap()))
    assert set("ℝ⊗𝐲") <= symbols and "ℚ" not in symbols
    assert "GUST Font License" in sheet.with_name("LICENCE.txt").read_text()


@pytest.mark.parametrize(
    "tex, lines",
    [
        ("a = b + c", ["a=b+c"]),
        ("a + b + c + d + e = f + g + h + i + j", ["a+b+c+d+e", "=f+g+h+i+j"]),
        ("(a + b + c + d + e)^2 - (f + g + h + i + j)", ["(a+b+c+d+e)2", "−(f+g+h+i+j)"]),
        (r"abcdefghijklmnop \cdot -qrstuvwxyzabcdef", ["abcdefghijklmnop", "⋅−qrstuvwxyzabcdef"]),
        (r"a = b + c + d, \qquad e = f + g + h + i", ["a=b+c+d,", "e=f+g+h+i"]),
    ],
)
def test_only_a_long_formula_is_cut_and_at_its_loosest_joint(tex, lines):
    pieces = BeautifulSoup(to_mathml(tex, display=True), "html.parser").select("math")
    assert [piece.text for piece in pieces] == lines


def test_formulas_need_no_script_and_reach_screen_readers(visit):
    page = visit("04-cross-entropy", java_script_enabled=False)
    assert_laid_out(page.evaluate)
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    roles = [node["role"]["value"] for node in tree if not node["ignored"]]
    assert roles.count("MathMLMath") == page.locator("math:visible").count() > 100


def test_a_formula_that_cannot_fit_is_marked_and_can_be_scrolled_by_keyboard(visit):
    page = visit("03-mse-gradient", viewport={"width": 240, "height": 800})
    wide = page.locator("div.math", has_text="⊙")
    page.locator("div.math[tabindex='0']", has_text="⊙").wait_for()
    assert wide.evaluate("(box) => getComputedStyle(box).boxShadow") != "none"
    page.set_viewport_size({"width": 800, "height": 800})
    wide.and_(page.locator(":not([tabindex])")).wait_for()
