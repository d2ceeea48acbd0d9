"""Pieces of Markdown that read the same in the repository and on the site."""

import re
from collections.abc import Iterable, Sequence


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def escaped(text: str) -> str:
    return re.sub(r"[*|]", r"\\\g<0>", text).replace("<", "&lt;")


def described(meaning: str, *facts: str) -> str:
    """A cell with its facts on a second line, since a phone has no room for a column each."""
    stated = " ".join(f"{fact[0].upper()}{fact[1:]}." for fact in facts if fact)
    return f"{meaning}<br>*{stated}*" if stated else meaning


def one_of(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def bounds(least: float | None, most: float | None) -> str:
    """The words that follow "a number", with their leading space."""
    if least is None:
        return "" if most is None else f" up to {most:,}"
    return f" from {least:,}" + ("" if most is None else f" to {most:,}")
