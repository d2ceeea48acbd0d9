"""Generates the manual's reference pages from the code."""

from collections.abc import Callable, Iterable
from pathlib import Path

from tools.reference import commands, refusals, rulebook

FOLDER = Path(__file__).parents[2] / "docs" / "reference"
PAGES: dict[str, Callable[[], Iterable[str]]] = {
    "commands.md": commands.paragraphs,
    "refusals.md": refusals.paragraphs,
    "rulebook.md": rulebook.paragraphs,
}
_NOTE = "<!-- Do not edit. `make generate` writes this page with tools/reference. -->"


def generate(name: str) -> str:
    return "\n\n".join([_NOTE, *PAGES[name]()]) + "\n"
