"""Links to exercises, which name the exercise and take their number from it.

An author writes [Exercise](stable-sigmoid), and `numbered` makes it a link that JupyterLab follows:
[Exercise 2.7](02-sigmoid.ipynb#cell-id=question-stable-sigmoid).
"""

import re

from logitlab.exercises.catalogue import chapters, find
from tools.paths import CHAPTERS

LINK = re.compile(
    r"\[(?P<word>[Ee]xercise)[\s\d.]*\]\((?:[^()#]*#cell-id=question-)?(?P<name>[\w-]+)\)"
)
TYPED_NUMBER = re.compile(r"\b[Ee]xercises?\s+\d+\.\d+")


def numbered(markdown: str) -> str:
    """Give each link its exercise's present number and page. An unknown name is a `ValueError`."""
    return _rewritten(markdown, "[{word} {number}]({page}.ipynb#cell-id=question-{name})")


def for_site(markdown: str) -> str:
    """Write each link as HTML, because Sphinx can link only to the ids of its own headings."""
    return _rewritten(
        markdown,
        '<a class="reference internal" href="{page}.html#exercise-{name}">{word} {number}</a>',
    )


def typed_numbers(markdown: str) -> list[str]:
    """Return each "Exercise 2.7" that is no link, and so would not follow its exercise."""
    return TYPED_NUMBER.findall(LINK.sub("", markdown))


def _rewritten(markdown: str, form: str) -> str:
    return LINK.sub(lambda link: form.format(**link.groupdict(), **_place(link["name"])), markdown)


def _place(name: str) -> dict[str, str]:
    find(name)  # refuses an unknown name, and suggests the nearest
    chapter, index = next(
        (chapter, index)
        for chapter, exercises in chapters().items()
        for index, exercise in enumerate(exercises, start=1)
        if exercise.name == name
    )
    page = next(CHAPTERS.glob(f"{chapter:02}-*.ipynb"))
    return {"number": f"{chapter}.{index}", "page": page.stem}
