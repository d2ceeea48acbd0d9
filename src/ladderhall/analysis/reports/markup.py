"""Builds HTML in which every string is escaped unless it was built here."""

from collections.abc import Iterable
from html import escape


class Markup(str):
    __slots__ = ()


def tag(name: str, /, *children: str | Iterable[str], **attributes: object) -> Markup:
    """In an attribute's name, `_` stands for `-`, and one at its end is dropped. None leaves it out."""
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    parts = (part for child in children for part in ([child] if isinstance(child, str) else child))
    inside = "".join(part if isinstance(part, Markup) else escape(part) for part in parts)
    return Markup(f"<{name}{listed}>" + ("" if name == "meta" else f"{inside}</{name}>"))
