"""Build, test or open Logit Lab. Needs Python 3.11 or later and nothing else."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
SITE = ROOT / "_build" / "html"


def python(*arguments: str) -> None:
    """Run the environment's Python, and stop if it fails."""
    # Jupyter starts its kernels with the first "python" on the PATH.
    path = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    environment = {**os.environ, "PATH": path, "PYTHONUTF8": "1"}
    status = subprocess.call([str(PYTHON), *arguments], cwd=ROOT, env=environment)
    if status:
        sys.exit(status)


def set_up(requirements: str) -> None:
    """Make .venv and install into it, unless that is already done."""
    # This file exists while .venv is being changed. If it is left behind, start again.
    unfinished = VENV / "unfinished"
    if unfinished.exists() or not PYTHON.exists():
        print("Making .venv", flush=True)
        shutil.rmtree(VENV, ignore_errors=True)
        VENV.mkdir(exist_ok=True)
        unfinished.touch()
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")

    stamp = VENV / f"{requirements}.stamp"
    if stamp.exists() and stamp.read_bytes() == fingerprint(requirements):
        return
    print(f"Installing {requirements}. The first time takes a few minutes.", flush=True)
    unfinished.touch()
    try:
        python("-m", "pip", "install", "--quiet", "-r", requirements)
    except SystemExit as failure:
        if failure.code == 1:  # pip gave up by itself, and what was installed still works
            unfinished.unlink()
        raise
    for name in {requirements, "requirements.txt"}:  # the longer list includes the shorter
        (VENV / f"{name}.stamp").write_bytes(fingerprint(name))
    unfinished.unlink()


def fingerprint(requirements: str) -> bytes:
    files = [ROOT / name for name in ("pyproject.toml", "requirements.txt", requirements)]
    # The library is installed by its path, so a moved folder needs installing again.
    return hashlib.sha256(os.fsencode(ROOT) + b"".join(map(Path.read_bytes, files))).digest()


def build_site() -> None:
    program = "from jupyter_book.cli.main import main; main()"
    python("-c", program, "build", ".", "--warningiserror", "--nitpick", "--keep-going")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    site = commands.add_parser("site", help="run every notebook and build _build/html")
    site.add_argument("--serve", action="store_true", help="then serve it on localhost")
    site.add_argument("--port", default="8000", help="the port for --serve (default: 8000)")
    commands.add_parser("test", help="run ruff, mypy, the site build, pytest and nbval")
    lab = commands.add_parser("lab", help="open your own copies, in work/, in JupyterLab")
    lab.add_argument("--source", action="store_true", help="open chapters/, to edit the book")
    commands.add_parser("handouts", help="write a PDF and student notebooks to _build/handouts")
    refresh = commands.add_parser("refresh", help="rewrite notebooks' exercises and outputs")
    refresh.add_argument("notebooks", nargs="*", type=Path, help="default: all of them")
    options = parser.parse_args()

    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before anything checks
        sys.exit(f"Logit Lab needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    set_up("requirements-dev.txt" if options.command == "test" else "requirements.txt")

    if options.command == "site":
        build_site()
        if options.serve:
            python("-m", "http.server", options.port, "-b", "127.0.0.1", "-d", str(SITE))
    elif options.command == "test":
        python("-m", "ruff", "check", ".")
        python("-m", "mypy")
        build_site()
        python("-m", "pytest", "--numprocesses=2", "--dist=loadfile")
    elif options.command == "lab":
        if not options.source:
            python("-m", "tools.work")
        # Most containers run as root.
        python("-m", "jupyterlab", "chapters" if options.source else "work", "--allow-root")
    elif options.command == "handouts":
        build_site()
        python("-m", "tools.handouts")
    elif options.command == "refresh":
        python("-m", "tools.refresh", *(str(path.resolve()) for path in options.notebooks))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
