"""The kinds of value that the benchmark's commands take."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path


def checkout(text: str) -> Path:
    # Python would otherwise find the installed package, and this checkout would be compared with itself.
    if not (Path(text) / "src" / "ladderhall" / "__init__.py").is_file():
        raise ArgumentTypeError(f"{text} has no src/ladderhall")
    return Path(text).resolve()


def installed_checkout(text: str) -> Path:
    if not ((path := checkout(text)) / ".venv" / "bin" / "python").exists():
        raise ArgumentTypeError(f"{text} has no .venv: run `uv sync` there")
    return path


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) < float("inf"):
            raise ArgumentTypeError(f"{text} is not above 0")
        return value

    return number
