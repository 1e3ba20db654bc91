"""Typeset each formula as MathML while the site is built."""

from typing import Any

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.writers.html5 import HTML5Translator

CONVERTER = LatexToMathML(fancy_error=False)


class BadFormula(SphinxError):
    category = "Bad formula"


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_html_math_renderer("mathml", (write_formula, None), (write_formula, None))
    app.connect("doctree-read", check_formulas)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def typeset(formula: nodes.Element) -> str:
    display = isinstance(formula, nodes.math_block)
    return CONVERTER.convert_with_local_state(formula.astext(), displaystyle=display)


def check_formulas(app: Sphinx, doctree: nodes.document) -> None:
    """Stop the build at a formula that cannot be typeset."""
    for formula in [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]:
        try:
            typeset(formula)
        except LatexError as error:
            tex = formula.astext().strip()
            raise BadFormula(f"{app.env.docname}: cannot typeset ${tex}$\n{error}") from None


def write_formula(writer: HTML5Translator, formula: nodes.Element) -> None:
    tag = "div" if isinstance(formula, nodes.math_block) else "span"
    opening = writer.starttag(formula, tag, "", CLASS="math notranslate")
    writer.body.append(f"{opening}{typeset(formula)}</{tag}>")
    raise nodes.SkipNode
