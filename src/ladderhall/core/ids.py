"""Ids that the hall makes start with `lh_`. All others are chosen by the game's server."""

from typing import Literal

from ladderhall.core.refusal import Refusal

PREFIX = "lh_"


def ours(id_: str) -> bool:
    return id_.startswith(PREFIX)


def require_theirs(id_: str, kind: Literal["player", "match"]) -> None:
    """Refuses to create a player or a match under an id that only the hall may make."""
    if ours(id_):
        raise Refusal("invalid_request.reserved_id", kind=kind, id=id_)
