"""Other people's work in the site comes with its licence."""

from bs4 import BeautifulSoup

from tools.paths import SITE


def test_every_footer_leads_to_the_list(site):
    for file in [*SITE.glob("chapters/*.html"), SITE / "search.html"]:
        link = BeautifulSoup(file.read_bytes(), "html.parser").find("a", string="Licences")
        assert link.find_parent("footer"), file.name
        assert (file.parent / link["href"]).samefile(SITE / "licences.html")


def test_the_list_links_every_text_and_each_is_a_licence(visit, site):
    page = visit("index")
    page.get_by_role("link", name="Licences").click()
    page.get_by_role("heading", name="Licences").wait_for()
    links = page.locator("article a[href$='.txt']").evaluate_all("(all) => all.map((a) => a.href)")
    listed = {SITE / link.removeprefix(site) for link in links}
    # The theme's two *.js.LICENSE.txt files only name a licence.
    assert listed == {file for file in SITE.rglob("*.txt") if ".js." not in file.name}
    for file in listed:
        text = file.read_text(encoding="utf-8").lower()
        assert ("copyright" in text or "(c)" in text) and len(text) > 900, file.name
