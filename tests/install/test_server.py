"""The server behind `site --serve` and the browser tests."""

import mimetypes
from urllib.request import ProxyHandler, build_opener

import pytest

from tools import server


def test_a_registry_cannot_change_the_types_that_browsers_insist_on(tmp_path, monkeypatch):
    mimetypes.init()
    types = {".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm"}
    with server.Server(tmp_path).running() as running:
        for suffix, expected in types.items():
            monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
            (tmp_path / f"file{suffix}").touch()
            with build_opener(ProxyHandler({})).open(f"{running.address}file{suffix}") as reply:
                assert reply.headers["Content-Type"] == expected


def test_a_port_in_use_is_explained(tmp_path):
    with server.Server(tmp_path) as first, pytest.raises(SystemExit, match="another with --port"):
        server.main(first.server_port)
