"""Moves that no game lists, but that a client could send: a listed one, with one part out of range."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

# Beyond any board or hand, yet harmless to a game that counts up to it.
_FAR = 1000


def illegal_moves(move: Any, move_type: Any) -> Iterator[Any]:
    for value in _altered(msgspec.json.decode(msgspec.json.encode(move))):
        # The server refuses what is not of the type, before the game sees it.
        with suppress(msgspec.ValidationError):
            yield msgspec.json.decode(msgspec.json.encode(value), type=move_type)


def _altered(value: Any) -> Iterator[Any]:
    match value:
        case bool():
            yield not value
        case int() | float():
            yield from (_FAR, -_FAR)
        case str():
            yield from ("", "?")
        case list() if value:
            yield from ([], value * 2)
            for at, part in enumerate(value):
                yield from ([*value[:at], other, *value[at + 1 :]] for other in _altered(part))
        case dict():
            for key, part in value.items():
                yield from (value | {key: other} for other in _altered(part))
        case _:
            pass
