"""Ask the package index whether the requirements have wheels for every machine that a reader has.

pip install uv
python tools/wheels.py    # a few minutes; it needs nothing else, and installs nothing
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
MACHINES = {  # uv's name for each, and the version of macOS
    "Windows, x64": ("x86_64-pc-windows-msvc", ""),
    "Windows, ARM": ("aarch64-pc-windows-msvc", ""),
    "macOS 13, Intel": ("x86_64-apple-darwin", "13.0"),
    "macOS 13, ARM": ("aarch64-apple-darwin", "13.0"),
    "macOS 14, ARM": ("aarch64-apple-darwin", "14.0"),
    "Linux, x86-64": ("x86_64-manylinux_2_28", ""),
    "Linux, ARM": ("aarch64-manylinux_2_28", ""),
}
# run.py's messages cover these. The first two have no statsmodels, and the last no PyTorch.
KNOWN_GAPS = {("Windows, ARM", "3.11"), ("Windows, ARM", "3.12"), ("macOS 13, ARM", "3.15")}
MAY_BE_LEFT_OUT = ["torch", "glum", "pyarrow"]


def resolve(machine: str, python: str) -> tuple[bool, str]:
    """Resolve requirements-dev.txt, which includes requirements.txt, and say what came of it."""
    target, macos = MACHINES[machine]
    done = subprocess.run(
        [sys.executable, "-m", "uv", "pip", "compile", "requirements-dev.txt"]
        + [f"--python-platform={target}", f"--python-version={python}"],
        cwd=ROOT,
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": macos},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        return False, " ".join(done.stderr.split("error:")[-1].split())[:200]
    versions = dict(re.findall(r"^([\w-]+)==(\S+)", done.stdout, re.MULTILINE))
    return True, ", ".join(f"{name} {versions.get(name, 'none')}" for name in MAY_BE_LEFT_OUT)


def main() -> None:
    pairs, gaps = list(product(MACHINES, PYTHONS)), set()
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda pair: resolve(*pair), pairs)
        for (machine, python), (resolved, detail) in zip(pairs, results, strict=True):
            print(f"{machine:16} {python}  {'yes' if resolved else 'NO '}  {detail}", flush=True)
            if not resolved:
                gaps.add((machine, python))
    if gaps != KNOWN_GAPS:
        sys.exit(f"These differ from the known gaps: {sorted(gaps ^ KNOWN_GAPS)}")


if __name__ == "__main__":
    main()
