"""Serve the built site to this machine alone.

python -m tools.server PORT
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any, Self

from tools.paths import SITE


class Handler(SimpleHTTPRequestHandler):
    # Browsers insist on these. Python would ask Windows' registry, which any program may alter.
    extensions_map = {
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader left the page
            super().handle()

    def log_message(self, *arguments: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    # A page asks for many files at once, and Windows and macOS refuse those that do not fit.
    request_queue_size = 128
    # On Windows this would let two servers share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, folder: Path, port: int = 0, handler: type[Handler] = Handler) -> None:
        super().__init__(("127.0.0.1", port), partial(handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/"

    @contextmanager
    def running(self) -> Iterator[Self]:
        """Serve in the background."""
        with self:
            Thread(target=self.serve_forever, daemon=True).start()
            try:
                yield self
            finally:
                self.shutdown()


def main(port: int) -> None:
    try:
        server = Server(SITE, port)
    except (OSError, OverflowError) as error:
        sys.exit(f"Port {port} cannot be used ({error}). Choose another with --port.")
    print(f"The site is at {server.address} (Ctrl+C stops it)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main(int(sys.argv[1]))
