"""Small repairs to the stock theme."""

from typing import Any

from sphinx.application import Sphinx


def drop_unused_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Remove Thebe, which the book does not use and whose set-up script throws an error."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename}{asset.attributes.get('body', '')}".lower()
        ]
