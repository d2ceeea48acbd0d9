"""The manual's pages, by their paths under docs/ without the suffix, and their fenced blocks."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = {"README": ROOT / "README.md"} | {
    page.relative_to(ROOT / "docs").with_suffix("").as_posix(): page
    for page in sorted(ROOT.glob("docs/**/*.md"))
}
_FENCE = re.compile(
    r"^(?P<skipped> *<!-- not run: .+ -->\n+)?"
    r'(?P<indent> *)```(?P<language>\w+)(?: title="(?P<file>.+)")?\n(?P<text>(?s:.*?))^(?P=indent)```$',
    re.MULTILINE,
)


class Block(NamedTuple):
    language: str
    file: str | None
    """The block's title, which is where the reader is to save it."""
    text: str
    runs: bool


def blocks(page):
    return [
        Block(*found.group("language", "file", "text"), not found["skipped"] and found["language"] != "text")
        for found in _FENCE.finditer(PAGES[page].read_text(encoding="utf-8"))
    ]


def prose(page):
    return _FENCE.sub("", PAGES[page].read_text(encoding="utf-8"))
