"""Put Python for the browser into the site: Pyodide, NumPy and logitlab."""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging

import logitlab

PYODIDE = "314.0.8"
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
NUMPY = "numpy==2.6.0"
NUMPY_TARGET = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
CDN = {"pyodide": f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/", "numpy": "numpy"}

logger = logging.getLogger(__name__)


def install(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.format == "html":
        write_runtime(Path(app.outdir) / "_static" / "python", Path(app.doctreedir).parent)


def write_runtime(folder: Path, downloads: Path) -> None:
    """Fill `folder` with what _static/exercises/worker.mjs loads, and runtime.json to find it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    _zip_library(folder / "logitlab.zip")
    kept = downloads / f".pyodide-{PYODIDE}-{NUMPY.replace('==', '-')}"
    if not kept.exists() and (npm := shutil.which("npm")):
        try:
            _download(npm, kept)
        except subprocess.CalledProcessError as failure:
            logger.info(f"Could not download Python for the browser:\n{failure.stderr}")
    if kept.exists():
        shutil.copytree(kept, folder / PYODIDE)
        sources: Mapping[str, object] = {
            "pyodide": f"{PYODIDE}/",
            "numpy": f"{PYODIDE}/{next(kept.glob('*.whl')).name}",
            # The worker shows its progress by these, and knows a cut file by them.
            "sizes": {f"{PYODIDE}/{path.name}": path.stat().st_size for path in kept.iterdir()},
        }
    else:
        logger.info(
            "The site has no copy of Pyodide, which needs npm and a network to fetch. "
            "Its exercises will load Python from Pyodide's public CDN."
        )
        sources = CDN
    (folder / "runtime.json").write_text(json.dumps(sources), encoding="utf-8")


def _download(npm: str, kept: Path) -> None:
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        files = Path(scratch, "files")
        pip = [sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--dest=files"]
        for command in ([npm, "pack", f"pyodide@{PYODIDE}"], [*pip, *NUMPY_TARGET, NUMPY]):
            subprocess.run(command, cwd=scratch, check=True, capture_output=True, text=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            for name in PYODIDE_FILES:
                member = package.extractfile(f"package/{name}")
                assert member
                (files / name).write_bytes(member.read())
        files.rename(kept)  # last, so that a broken-off download is never taken for a whole one


def _zip_library(target: Path) -> None:
    package = Path(logitlab.__file__).parent
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(package.rglob("*")):
            inside = path.relative_to(package.parent)
            if path.suffix in (".py", ".csv") and "figures" not in inside.parts:
                archive.write(path, inside)
