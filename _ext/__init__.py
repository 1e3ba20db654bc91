"""The Sphinx extension that turns plain notebooks into the site's pages."""

from typing import Any

from sphinx.application import Sphinx

from _ext import execution, pages, runtime, theme


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", execution.configure)
    app.connect("source-read", pages.rewrite)
    app.connect("html-page-context", theme.drop_unused_assets)
    app.connect("build-finished", runtime.install)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
