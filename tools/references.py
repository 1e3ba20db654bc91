"""Links that name a section, a figure or an exercise, and take their number and address from it.

    [Exercise](stable-sigmoid)
    [Figure](02-sigmoid.ipynb#draw_tangent)
    [chapter 2](02-sigmoid.ipynb#odds-and-log-odds)

`numbered` writes each as JupyterLab needs it, and `for_site` as the site does.
"""

import re

from nbformat import NotebookNode

from tools import places
from tools.places import Place

LINK = re.compile(
    r"\[(?P<text>[^\[\]]+)\]\((?P<page>[\w-]+)\.ipynb#(?P<fragment>[^()\s]+)\)"
    r"|\[(?P<word>[Ee]xercise[\s\d.]*)\]\((?P<exercise>[\w-]+)\)"
)
# The number that begins a link's text, as in "chapter 2", "Figure 2.2", "2" or a bare "Exercise".
NUMBERED = re.compile(
    r"^(?P<word>chapter|figure|exercise)(\s+[\d.]*\d|$)|^[\d.]*\d$", re.IGNORECASE
)
CAPTION = re.compile(r"^\*\*Figure[ \d.]*\*\*")
TYPED_NUMBER = re.compile(r"\b(?:exercise|figure)s?\s+\d+\.\d+", re.IGNORECASE)


def numbered(markdown: str) -> str:
    """Give each link its present number and address. An unknown name is a `ValueError`."""
    return _rewritten(markdown, "[{text}]({place.page}.ipynb#{place.in_notebook})")


def for_site(markdown: str) -> str:
    """Write each link as HTML, because Sphinx knows only the ids of its own headings."""
    link = '<a class="reference internal" href="{place.page}.html#{place.on_site}">{text}</a>'
    return _rewritten(markdown, link)


def number_lesson(cells: list[NotebookNode], page: str) -> None:
    """Bring a lesson's links, its figures' ids and their captions' numbers up to date."""
    figures: list[str] = []
    for cell in cells:
        if cell.cell_type == "markdown":
            caption = f"**Figure {places.figure_number(page, len(figures))}.**"
            cell.source = CAPTION.sub(caption, numbered(cell.source))
        elif name := places.figure_id(cell):
            if name in figures:
                raise ValueError(f"Two figures would be called {name!r}. Rename one's function.")
            cell.id = name
            figures.append(name)


def typed_numbers(markdown: str) -> list[str]:
    """Return each "Figure 2.2" or "Exercise 2.7" that is no link, and so would go out of date."""
    return TYPED_NUMBER.findall(LINK.sub("", CAPTION.sub("", markdown)))


def _rewritten(markdown: str, form: str) -> str:
    def rewrite(link: re.Match[str]) -> str:
        place, text = _place(link), link["text"] or link["word"].strip()
        if place.number:
            text = NUMBERED.sub(lambda old: f"{old['word'] or ''} {place.number}".strip(), text)
        return form.format(text=text, place=place)

    return LINK.sub(rewrite, markdown)


def _place(link: re.Match[str]) -> Place:
    if link["exercise"]:
        return places.exercise(link["exercise"])
    page, fragment = link["page"], link["fragment"]
    if named := re.fullmatch("cell-id=question-(.+)", fragment):
        return places.exercise(named[1])
    if named := re.fullmatch("(?:cell-id=figure-|draw_)(.+)", fragment):
        return places.figure(page, named[1])
    return places.section(page, fragment)
