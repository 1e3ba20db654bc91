"""The address of this copy of the project, from _config.yml."""

import re
from dataclasses import dataclass

import yaml

from tools.paths import ROOT

GITHUB = re.compile(r"https://github\.com/([\w.-]+/[\w.-]+)")


@dataclass(frozen=True)
class Repository:
    url: str
    branch: str

    @classmethod
    def as_typed(cls, url: str | None, branch: str) -> "Repository":
        url = (url or "").strip().rstrip("/").removesuffix(".git")
        if url and not url.startswith("https://"):
            raise ValueError(f"repository.url in _config.yml must begin https://, but is {url!r}.")
        return cls(url, branch)

    @classmethod
    def configured(cls) -> "Repository":
        config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
        return cls.as_typed(config["repository"]["url"], config["repository"]["branch"])

    @property
    def on_github(self) -> str | None:
        """Its "owner/name", if it is on GitHub."""
        found = GITHUB.fullmatch(self.url)
        return found[1] if found else None

    @property
    def for_pip(self) -> str:
        return f"git+{self.url}@{self.branch}"
