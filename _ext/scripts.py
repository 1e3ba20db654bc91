"""Put all that the exercises load into one folder, whose name changes whenever any of it does.

A page therefore gets the files of its own build or none, whatever a browser has cached.
"""

import json
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from _ext.execution import digest
from _ext.exercises import write_names
from _ext.runtime import write_runtime
from tools.paths import ROOT

MODULES = ROOT / "_static" / "exercises"


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("logitlab_scripts", "", "html")
    app.connect("config-inited", name_folder, priority=600)  # after execution.configure
    app.connect("html-page-context", add_import_map)
    app.connect("build-finished", write_folder)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def name_folder(app: Sphinx, config: Config) -> None:
    files = [*sorted(MODULES.glob("*.mjs")), ROOT / "_toc.yml"]
    version = digest(files, config.logitlab_library, config.logitlab_generators)
    config.logitlab_scripts = f"exercises-{version}"


def add_import_map(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    static = f"./{context['pathto']('_static', resource=True)}"
    imports = {f"{static}/exercises/": f"{static}/{app.config.logitlab_scripts}/"}
    app.add_js_file(None, body=json.dumps({"imports": imports}), type="importmap", priority=0)


def write_folder(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    static = Path(app.outdir, "_static")
    for old in [static / "exercises", *static.glob("exercises-*")]:
        shutil.rmtree(old, ignore_errors=True)  # Windows keeps a file that is being served
    folder = static / app.config.logitlab_scripts
    shutil.copytree(MODULES, folder, dirs_exist_ok=True)
    write_names(app, folder)
    write_runtime(folder, Path(app.doctreedir).parent)
