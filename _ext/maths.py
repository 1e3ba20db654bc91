"""Typeset each formula as MathML while the site is built."""

import html
from pathlib import Path
from typing import Any

from docutils import nodes
from math_core import LatexError
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.writers.html5 import HTML5Translator

from _ext import maths_font
from _ext.mathml import to_mathml


class BadFormula(SphinxError):
    category = "Bad formula"


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_html_math_renderer("mathml", (write_formula, None), (write_formula, None))
    app.connect("doctree-read", note_characters)
    app.connect("env-updated", write_font)
    app.add_css_file(maths_font.STYLE_SHEET)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def typeset(formula: nodes.Element) -> str:
    return to_mathml(formula.astext(), display=isinstance(formula, nodes.math_block))


def note_characters(app: Sphinx, doctree: nodes.document) -> None:
    """Note what the page needs from the font, and stop at a formula that cannot be typeset."""
    characters: set[str] = set()
    for formula in [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]:
        try:
            characters.update(html.unescape(typeset(formula)))
        except LatexError as error:
            tex = formula.astext().strip()
            raise BadFormula(f"{app.env.docname}: cannot typeset ${tex}$\n{error}") from None
    app.env.metadata[app.env.docname]["maths_characters"] = "".join(sorted(characters))


def write_font(app: Sphinx, env: BuildEnvironment) -> None:
    characters = "".join(env.metadata[page]["maths_characters"] for page in env.found_docs)
    maths_font.write_font(characters, Path(app.outdir, "_static"))


def write_formula(writer: HTML5Translator, formula: nodes.Element) -> None:
    tag = "div" if isinstance(formula, nodes.math_block) else "span"
    opening = writer.starttag(formula, tag, "", CLASS="math notranslate")
    writer.body.append(f"{opening}{typeset(formula)}</{tag}>")
    raise nodes.SkipNode
