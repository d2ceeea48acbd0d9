"""The short codes by which people join a room or a team."""

import unicodedata

from ladderhall.game import Rng

# Without 0, 1, I, L and O, which get misread.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH = 6


def new(rng: Rng) -> str:
    return "".join(rng.choice(_LETTERS) for _ in range(_LENGTH))


def read(typed: str) -> str:
    """Case, spaces and dashes do not matter."""
    return "".join(letter for letter in unicodedata.normalize("NFKC", typed).upper() if letter.isalnum())
