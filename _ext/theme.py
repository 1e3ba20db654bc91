"""Small repairs to the stock theme."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

# Jupyter Book adds Thebe, toggle buttons and Sphinx Design. Plain notebooks cannot use them, and
# their files would hold up the first paint.
UNUSED = re.compile(r"thebe|toggle(button|Hint|Open)|sphinx-design|design-tabs", re.IGNORECASE)


def drop_unused_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if not UNUSED.search(f"{asset.filename}{asset.attributes.get('body', '')}")
        ]


def mend_article(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    # A fold's own words name it better than this label does.
    body = context.get("body", "").replace(' aria-label="Toggle hidden content"', "")
    # A line may otherwise break between a formula and its full stop.
    formula_then_stop = r'<span class="math[^>]*>(?:(?!</span>).)*</span>[.,;:?)]+'
    context["body"] = re.sub(formula_then_stop, r'<span class="text-nowrap">\g<0></span>', body)


def write_root_page(app: Sphinx, error: Exception | None) -> None:
    """Lead from the site's root to the front page. The stock page names no icon, so one 404s."""
    if error:
        return
    front = f"{app.config.root_doc}.html"
    Path(app.outdir, "index.html").write_text(
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Logit Lab</title>'
        '<link rel="icon" href="_static/logo.svg">'
        f'<meta http-equiv="refresh" content="0; url={front}">'
        f'<a href="{front}">Logit Lab</a></html>',
        encoding="utf-8",
    )
