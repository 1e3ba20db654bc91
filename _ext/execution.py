"""How the site's build runs notebooks, and when it may reuse an earlier run."""

import hashlib
import os
import shutil
from importlib.metadata import distributions
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

import logitlab
from logitlab.figures.display import SITE_BUILD


def configure(app: Sphinx, config: Config) -> None:
    """Ask figures for their static face, and tie the cache of outputs to the library."""
    os.environ[SITE_BUILD] = "1"
    # The cache looks only at a notebook's own code, and would outlive a change to what it imports.
    cache = Path(app.doctreedir).parent / ".outputs" / fingerprint()
    if cache.parent.exists() and not cache.exists():
        shutil.rmtree(cache.parent)
    config.nb_execution_cache_path = str(cache)


def fingerprint() -> str:
    """Hash everything outside a notebook that its page depends on."""
    digest = hashlib.sha256()
    root = Path(__file__).parent.parent
    for folder in (Path(logitlab.__file__).parent, root / "_ext", root / "tools"):
        for path in sorted(folder.rglob("*")):
            if path.suffix in (".py", ".csv"):
                digest.update(path.read_bytes())
    digest.update(str(sorted({f"{d.name}=={d.version}" for d in distributions()})).encode())
    return digest.hexdigest()[:16]
