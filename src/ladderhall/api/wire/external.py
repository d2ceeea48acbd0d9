"""Replies to a game's own server: tokens and receipts."""

from dataclasses import dataclass
from datetime import datetime

from ladderhall.api.wire.ladders import Entry, Standing
from ladderhall.api.wire.matches import RatingChange


@dataclass(slots=True)
class MintedToken:
    token: str
    expires_at: datetime


@dataclass(slots=True)
class PlayerRatingChange(RatingChange):
    player: str


@dataclass(slots=True)
class Receipt:
    """What a report or a result added to the ledger, and each player's standing just after, by seat.

    `ratings` explains each change on a ladder with ratings.
    """

    entries: list[Entry]
    standings: list[Standing]
    ratings: list[PlayerRatingChange]
