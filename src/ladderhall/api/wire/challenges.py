"""Challenges."""

from dataclasses import dataclass
from datetime import datetime

from ladderhall.api.wire.accounts import Player
from ladderhall.core.matchmaking.challenges import ChallengeState


@dataclass(slots=True)
class Challenge:
    """A `link` is for anyone who has its id, and has no `to` until it is accepted.

    `seat` is the challenger's, or null if it is drawn. Only its players and keys are shown `to` and `match`.
    """

    id: str
    mode: str
    challenger: Player
    to: Player | None
    link: bool
    rated: bool
    seat: int | None
    state: ChallengeState
    match: str | None
    created_at: datetime
    expires_at: datetime


@dataclass(slots=True)
class Challenges:
    challenges: list[Challenge]
