"""The links under each page's title, and the copies of the notebooks that they lead to."""

import shutil
from html import escape
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from tools.notebook_files import write
from tools.readers_copy import for_colab, readers_copy
from tools.repository import Repository

# Colab opens notebooks only from a repository, so the workflow pushes its copies to this branch.
PAGES_BRANCH = "gh-pages"


def configure(app: Sphinx, config: Config) -> None:
    """Copy the address from _config.yml into a setting whose change makes Sphinx reread pages."""
    options = config.html_theme_options
    repository = Repository.as_typed(options.get("repository_url"), options["repository_branch"])
    config.logitlab_repository = [repository.url, repository.branch]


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


def write_readers_copies(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    repository = repository_of(app)
    downloads, colab = Path(app.outdir, "_sources"), Path(app.outdir, "colab")
    for folder in (downloads, colab):
        shutil.rmtree(folder, ignore_errors=True)
    for page in app.env.found_docs:
        source = Path(app.env.doc2path(page))
        notebook = readers_copy(source, repository)
        write(notebook, downloads / f"{page}.ipynb")
        if repository.on_github:
            write(for_colab(notebook, repository), colab / source.name)
