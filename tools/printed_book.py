"""Join the built site's pages into one document, and have Chromium print it."""

import os
import subprocess
import tempfile
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from tools.chromium import find_chromium
from tools.paths import SITE, listed_pages

SCREEN_ONLY = (
    "script, .page-links, .headerlink, details.hide, .exercise-toolbar, .exercise-how-to, "
    ".exercise :is(.actions, [role=status], .versions), .toctree-wrapper, .explore input"
)


def write_pdf(target: Path) -> None:
    program = find_chromium()
    target.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        document = Path(scratch, "book.html")
        document.write_text(joined_pages(), encoding="utf-8")
        flags = [
            "--headless",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-first-run",
            "--allow-file-access-from-files",  # for the maths fonts
            "--no-pdf-header-footer",
            "--generate-pdf-document-outline",
            "--virtual-time-budget=600000",  # wait for the maths
            f"--user-data-dir={scratch}/profile",
            f"--print-to-pdf={target}",
        ]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium will not start as root with one
        run = subprocess.run([program, *flags, document.as_uri()], capture_output=True, timeout=600)
    if not target.exists():
        raise RuntimeError(f"Chromium printed nothing:\n{run.stderr.decode(errors='replace')}")


def joined_pages() -> str:
    pages = {
        Path(file).name: BeautifulSoup((SITE / f"{file}.html").read_bytes(), "html.parser")
        for file in listed_pages()
    }
    # Every asset that some page needs to look right, and MathJax but no other script.
    assets = dict.fromkeys(
        str(_absolute(tag))
        for page in pages.values()
        for tag in page.select("link[rel=stylesheet], script")
        if tag.name == "link" or "mathjax" in str(tag).lower()[:300]
    )
    articles = {name: _for_print(name, page) for name, page in pages.items()}
    contents = "".join(
        f'<li><a href="#page-{name}">{article.select("h1")[0].get_text()}</a></li>'
        for name, article in articles.items()
    )
    return (
        '<!doctype html><html lang="en" data-theme="light"><meta charset="utf-8">'
        f"<title>Logit Lab</title>{''.join(assets)}"
        f"<style>{Path(__file__).with_name('print.css').read_text(encoding='utf-8')}</style>"
        f'<div class="cover"><img src="{(SITE / "_static/logo.svg").as_uri()}" alt="">'
        f"<p>Logit Lab</p><ul>{contents}</ul></div>{''.join(map(str, articles.values()))}</html>"
    )


def _absolute(tag: Tag) -> Tag:
    for attribute in ("href", "src"):
        if tag.has_attr(attribute):
            tag[attribute] = f"{SITE.as_uri()}/chapters/{tag[attribute]}"
    return tag


def _for_print(name: str, page: BeautifulSoup) -> Tag:
    article = page.select("article")[0]
    article["id"] = f"page-{name}"
    for tag in article.select(SCREEN_ONLY):
        tag.extract()
    for folded in article.select("details"):
        folded["open"] = ""
    for editor in article.select(".editor"):
        editor.name, editor.string = "pre", editor.select("textarea")[0].get_text()
    for link in article.select("a.internal"):
        link["href"] = f"#page-{Path(str(link['href']).partition('#')[0] or name).stem}"
    return article
