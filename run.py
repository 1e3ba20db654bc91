"""Build, test or open Logit Lab. Needs Python 3.11 or later and nothing else."""

import argparse
import hashlib
import os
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
    """Make .venv and install into it. Each stamp is written last, so a broken-off step reruns."""
    made, place = VENV / "made.stamp", f"{ROOT} {sys.version_info[:2]}"
    if not (PYTHON.exists() and stamped(made, place)):
        print("Making .venv", flush=True)
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        made.write_text(place, encoding="utf-8")

    sources = dict.fromkeys(["pyproject.toml", "requirements.txt", requirements])
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in sources)).hexdigest()
    installed = VENV / f"{requirements}.stamp"
    if not stamped(installed, wanted):
        print(f"Installing {requirements}. The first time takes a few minutes.", flush=True)
        python("-m", "pip", "install", "--quiet", "-r", requirements)
        installed.write_text(wanted, encoding="utf-8")


def stamped(stamp: Path, text: str) -> bool:
    return stamp.exists() and stamp.read_text(encoding="utf-8") == text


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
    commands.add_parser("lab", help="open the chapters in JupyterLab")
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
        python("-m", "jupyterlab", "chapters")
    elif options.command == "refresh":
        python("-m", "tools.refresh", *(str(path.resolve()) for path in options.notebooks))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
