"""Find a Chromium-based browser."""

import os
import shutil

NAMES = [
    # Chrome is first because, where Ubuntu has both, only Chrome may start its sandbox.
    "google-chrome",
    "chromium",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]


class NoBrowser(RuntimeError):
    """Chromium is not on this machine."""


def find_chromium() -> str:
    """Return the program named by $CHROMIUM, or else the first of the usual ones."""
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else NAMES
    if program := next(filter(None, map(shutil.which, names)), None):
        return program
    raise NoBrowser("Chromium was not found. Install it or Chrome, or set CHROMIUM to its path.")
