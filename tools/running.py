"""Run notebooks, side by side."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from tools.notebook_files import NotebookError
from tools.paths import shown

# A kernel that has imported PyTorch holds about 400 MB.
MAX_KERNELS = 6
CELL_SECONDS = 600


def run(notebook: NotebookNode, path: Path, **variables: str) -> None:
    """Fill in the outputs, with `variables` added to the kernel's environment."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=CELL_SECONDS,
        # Printed text arrives in pieces that vary from run to run, which would clutter every diff.
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        # The kernels share the cores, so threads of their own would only get in the way.
        client.execute(env={**os.environ, "OMP_NUM_THREADS": "1", **variables})
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise NotebookError(f"{error}\n{shown(path)} did not run to its end.") from None


def side_by_side(job: Callable[[Path], None], paths: list[Path]) -> dict[Path, NotebookError]:
    """Do `job` for every notebook, one to a core, and return the failures."""
    # The largest go first, so that no core is left with a long one at the end.
    queue = sorted(set(paths), key=lambda path: -path.stat().st_size if path.exists() else 0)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_KERNELS))
    failures = {}
    try:
        jobs = {path: pool.submit(job, path) for path in queue}
        for path in paths:
            try:
                jobs[path].result()
            except NotebookError as error:
                failures[path] = error
    finally:
        pool.shutdown(cancel_futures=True)  # after Ctrl+C, start no more
    return failures
