"""The notebooks in a real JupyterLab."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time

import pytest

from tests.pages import ROOT, cells, each_notebook

SETTINGS = {
    # Draw every cell, not only those in view.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@pytest.fixture(scope="module")
def open_in_lab(browser, tmp_path_factory):
    home, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    shutil.copytree(ROOT / "chapters", home / "chapters")
    for name, values in SETTINGS.items():
        file = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    folders = {
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", "chapters", "--no-browser", "--allow-root"]
        + ["--ip=127.0.0.1", "--port=0", "--LabApp.extension_manager=readonly"],
        cwd=home,
        env={
            **os.environ,
            "JUPYTER_TOKEN": token,
            **{k: str(home / v) for k, v in folders.items()},
        },
    )
    context = browser.new_context(viewport={"width": 1300, "height": 900})
    try:
        deadline = time.monotonic() + 90
        while not list(home.glob("runtime/jpserver-*-open.html")):
            assert server.poll() is None and time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.2)
        port = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())["port"]

        def open_notebook(name):
            for page in context.pages:
                page.close()
            page = context.new_page()
            page.set_default_timeout(90_000)
            page.goto(f"http://127.0.0.1:{port}/doc/tree/{name}?token={token}")
            return page

        yield open_notebook
    finally:
        context.close()
        server.terminate()
        server.wait(60)


def test_run_all_then_move_a_slider(open_in_lab):
    page = open_in_lab("01-gradient-descent.ipynb")
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    last = len(cells(ROOT / "chapters" / "01-gradient-descent.ipynb", "code"))
    figure = page.locator(".widget-vbox", has_text="The error is multiplied")
    figure.wait_for()
    page.locator(".jp-InputPrompt", has_text=f"[{last}]").wait_for()
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0

    before = figure.locator("img").screenshot()
    figure.get_by_role("slider").press("End")
    figure.get_by_text("overshoots further each time").wait_for()
    page.wait_for_function("(image) => image.complete", arg=figure.locator("img").element_handle())
    assert figure.locator("img").screenshot() != before


@each_notebook
def test_no_mark_up_shows(open_in_lab, path):
    page = open_in_lab(path.name)
    rendered = page.locator(".jp-MarkdownCell .jp-RenderedMarkdown")
    rendered.nth(len(cells(path, "markdown")) - 1).wait_for(state="attached")
    texts = """() => [...document.querySelectorAll(".jp-RenderedMarkdown")].map((cell) => {
      const copy = cell.cloneNode(true);
      copy.querySelectorAll("code, mjx-container").forEach((part) => part.remove());
      return copy.textContent;
    })"""
    page.wait_for_function(f"({texts})().every((text) => text && !text.includes('$'))")
    assert (
        re.findall(
            r".{0,30}(?:\*\*|<!--|</?details|\\[a-z]{3}|\]\(|\|--).{0,30}",
            "\n".join(page.evaluate(texts)),
        )
        == []
    )
    assert page.locator("mjx-merror").count() == 0
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
