"""Reads what a game's earlier versions stored, for the engine and for the test kit."""

from typing import Any, Literal

import msgspec
from msgspec import Raw

from ladderhall.game import Game


def reaches(game: Game[Any, Any, Any], version: int) -> bool:
    """Whether it is that version, or has every upgrade from it."""
    return version <= game.version and all(step in game.upgrades for step in range(version, game.version))


def upgraded(
    game: Game[Any, Any, Any], part: Literal["state", "move"], stored: Raw, version: int, to: int
) -> Raw:
    for step in range(version, to):
        if change := getattr(game.upgrades[step], part):
            # Through JSON each time, since that is what the next version would have been given.
            stored = Raw(msgspec.json.encode(change(msgspec.json.decode(stored))))
    return stored


def replayer(game: Game[Any, Any, Any], version: int) -> Game[Any, Any, Any]:
    """The rules that replay a move of that version: the earliest that were kept since, or today's."""
    return next(filter(None, (game.upgrades[step].rules for step in range(version, game.version))), game)
