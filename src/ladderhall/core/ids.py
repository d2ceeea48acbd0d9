"""Whose an id is: the hall's own start with `lh_`, and all others are chosen by the game's server."""

from typing import Literal

from ladderhall.core.refusal import Refusal

PREFIX = "lh_"


def ours(id_: str) -> bool:
    return id_.startswith(PREFIX)


def require_theirs(id_: str, kind: Literal["player", "match"]) -> None:
    """For an id that is about to be created."""
    if ours(id_):
        raise Refusal("invalid_request.reserved_id", kind=kind, id=id_)
