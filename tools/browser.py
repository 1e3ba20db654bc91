"""Drive Chromium with Playwright, and serve the built site to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tools.chromium import find_chromium
from tools.paths import SITE

# The site has to work below a host's root, as it does on GitHub Pages.
SUB_PATH = "/some/course/"


@contextmanager
def chromium() -> Iterator[Browser]:
    program = find_chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "outside-the-site")

    def log_message(self, *arguments: Any) -> None:
        pass


@contextmanager
def served(folder: Path = SITE) -> Iterator[str]:
    """Serve `folder` on a free local port, and yield its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()
