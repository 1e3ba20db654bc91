"""Where things are in the project."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHAPTERS = ROOT / "chapters"
SITE = ROOT / "_build" / "html"
HANDOUTS = ROOT / "_build" / "handouts"
