"""The links under each page's title, and the copies of the notebooks that Colab opens."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config

# Colab opens notebooks only from a repository, so it reads its copies from the published branch.
PAGES_BRANCH = "gh-pages"
GITHUB = re.compile(r"https://github\.com/([\w.-]+/[\w.-]+)")


@dataclass(frozen=True)
class Repository:
    url: str
    branch: str

    @property
    def on_github(self) -> str | None:
        """Its "owner/name", if it is on GitHub."""
        found = GITHUB.fullmatch(self.url)
        return found[1] if found else None


def configure(app: Sphinx, config: Config) -> None:
    """Copy the address from _config.yml into a setting whose change makes Sphinx reread pages."""
    options = config.html_theme_options
    url = (options.get("repository_url") or "").strip().rstrip("/").removesuffix(".git")
    if url and not url.startswith("https://"):
        raise ValueError(f"repository.url in _config.yml must begin https://, but is {url!r}.")
    config.logitlab_repository = [url, options["repository_branch"]]


def repository_of(app: Sphinx) -> Repository:
    return Repository(*app.config.logitlab_repository)


def page_links(page: str, repository: Repository) -> str:
    download = "../" * page.count("/") + f"_sources/{page}.ipynb"
    links = [f'<a href="{download}" download>Download this notebook</a>']
    if name := repository.on_github:
        colab = f"https://colab.research.google.com/github/{name}/blob/{PAGES_BRANCH}/colab"
        links.append(f'<a href="{colab}/{Path(page).name}.ipynb">Open in Colab</a>')
    if repository.url:
        path = f"/blob/{repository.branch}/{page}.ipynb" if repository.on_github else ""
        links.append(f'<a href="{escape(repository.url + path)}">View the source</a>')
    return f'<p class="page-links">{" ".join(links)}</p>\n'


def write_colab_copies(app: Sphinx, error: Exception | None) -> None:
    repository, folder = repository_of(app), Path(app.outdir) / "colab"
    if error or not repository.on_github:
        return
    folder.mkdir(exist_ok=True)
    for page in app.env.found_docs:
        notebook = nbformat.read(app.env.doc2path(page), as_version=4)
        # Colab already has everything that the notebooks import but the library.
        install = f"%pip install --quiet git+{repository.url}@{repository.branch}"
        notebook.cells.insert(0, nbformat.v4.new_code_cell(install, id="install"))
        nbformat.write(notebook, folder / f"{Path(page).name}.ipynb")
