"""Index the book with Pagefind, in place of Sphinx's own search."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from _ext.search_records import records

HERE = Path(__file__).parent
LICENCE = HERE / "LICENSE-pagefind.txt"  # Pagefind's wheels hold no copy
INDEX_FILES = ["pagefind-entry.json", "wasm.en.pagefind", "*.pf_meta", "index/*", "fragment/*"]
HIGHLIGHTER = "_static/sphinx_highlight.js"
STOCK_FILES = [HIGHLIGHTER, "_static/searchtools.js", "_static/language_data.js", "searchindex.js"]


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", use_own_page)
    app.connect("builder-inited", turn_off_stock_index)
    app.connect("html-page-context", drop_highlighter)
    app.connect("html-page-context", keep_records, priority=900)  # after all changes to the body
    app.connect("build-finished", remove_stock_files)
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def use_own_page(app: Sphinx, config: Config) -> None:
    config.html_additional_pages = {**config.html_additional_pages, "search": "search.html"}


def turn_off_stock_index(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def drop_highlighter(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    scripts = context["script_files"]
    scripts[:] = [script for script in scripts if script.filename != HIGHLIGHTER]


def remove_stock_files(app: Sphinx, error: Exception | None) -> None:
    for name in STOCK_FILES:
        Path(app.outdir, name).unlink(missing_ok=True)


def keep_records(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Keep a page's records between builds, since Sphinx writes only the pages that changed."""
    if page in app.env.found_docs:
        kept = _records_file(app, page)
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(records(page, context["body"])), encoding="utf-8")


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    kept = (_records_file(app, page).read_bytes() for page in sorted(app.env.found_docs))
    with TemporaryDirectory() as scratch:
        for number, record in enumerate(record for page in kept for record in json.loads(page)):
            Path(scratch, f"{number}.html").write_text(record, encoding="utf-8")
        pagefind = [sys.executable, "-m", "pagefind", "--silent", "--site=.", "--max-fragments=1"]
        subprocess.run(pagefind, cwd=scratch, check=True)
        _publish(Path(scratch, "pagefind"), Path(app.outdir, "pagefind"))


def _publish(bundle: Path, folder: Path) -> None:
    """Copy the part of Pagefind's bundle that the site uses."""
    index = sorted(
        path.relative_to(bundle).as_posix() for files in INDEX_FILES for path in bundle.glob(files)
    )
    shutil.rmtree(folder, ignore_errors=True)
    for name in [*index, "pagefind.js"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(bundle / name, folder / name)
    shutil.copy(LICENCE, folder)
    (folder / "files.json").write_text(json.dumps(index), encoding="utf-8")


def _records_file(app: Sphinx, page: str) -> Path:
    return Path(app.doctreedir, "search", f"{page}.json")
