import gzip
from urllib.parse import unquote, urldefrag, urljoin

from bs4 import BeautifulSoup

from tests.pages import each_notebook, prose, read
from tools.paths import SITE
from tools.readers_copy import readers_copy
from tools.repository import Repository


@each_notebook
def test_maths_is_rendered(visit, path):
    page = visit(path.stem)
    formulas = page.locator("article .math")
    assert bool(formulas.count()) == ("$" in prose(path))
    assert page.locator("article .math:has(math)").count() == formulas.count()
    page.locator("article code, article .math").evaluate_all(
        "(all) => all.forEach((e) => e.remove())"
    )
    for raw in ("$", "\\frac", "**", "<details"):
        assert not [text for text in page.locator("article p").all_text_contents() if raw in text]


@each_notebook
def test_the_download_is_the_readers_copy(visit, path):
    page = visit(path.stem)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this notebook").click()
    assert download.value.suggested_filename == path.name
    assert read(download.value.path()) == readers_copy(path, Repository.configured())


@each_notebook
def test_the_page_is_light(site, path):
    assert len(gzip.compress((SITE / "chapters" / f"{path.stem}.html").read_bytes())) < 500_000


def test_no_link_is_broken(site):
    files = [*SITE.glob("*.html"), *SITE.glob("chapters/*.html")]
    pages = {
        site + file.relative_to(SITE).as_posix(): BeautifulSoup(file.read_bytes(), "html.parser")
        for file in files
    }
    ids = {address: {tag["id"] for tag in page.select("[id]")} for address, page in pages.items()}
    for address, page in pages.items():
        for tag in page.select("a[href], link[href], img[src], script[src]"):
            link = tag.get("href", tag.get("src"))
            if link.startswith("https://") and tag.name == "a":
                continue
            target, fragment = urldefrag(urljoin(address, link))
            assert target.startswith(site), (address, link)
            assert (SITE / unquote(target.removeprefix(site).split("?")[0])).is_file(), link
            assert not fragment or unquote(fragment) in ids[target], (address, link)


def test_the_root_leads_to_the_front_page(visit, site):
    page = visit("index")
    page.goto(site)
    page.wait_for_url("**/chapters/index.html")
