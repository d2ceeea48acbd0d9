"""What the routes take and give, field for field as in /openapi.json.

A newer hall causes no error: fields that it adds are ignored, and a word such as a state is a plain `str`.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct


class _Shape(Struct, frozen=True, omit_defaults=True):
    pass


class Side(_Shape, frozen=True):
    """A side of a result or of a start. None among `players` is a bot."""

    players: Sequence[str | None]
    place: int | None = None


class Round(_Shape, frozen=True):
    """`points` has a number per side. In a result, `missed` names those for whom it does not count."""

    points: Sequence[int]
    ended_at: datetime | None = None
    missed: Sequence[str] | None = None


class Player(_Shape, frozen=True):
    id: str
    name: str
    simulated: bool
    avatar: str
    plate: str | None


class SignedIn(_Shape, frozen=True):
    player: Player
    token: str


class MintedToken(_Shape, frozen=True):
    token: str
    expires_at: datetime


class RecoveryCode(_Shape, frozen=True):
    code: str
    expires_at: datetime


class Notice(_Shape, frozen=True):
    id: str
    kind: str
    at: datetime
    match: str | None
    tournament: str | None
    ladder: str | None
    season: str | None
    place: int | None
    change: int | None


class Restriction(_Shape, frozen=True):
    id: str
    player: str
    kind: str
    seconds: int
    reason: str
    report: str | None
    created_at: datetime
    ends_at: datetime | None
    lifted_at: datetime | None
    holds: bool


class Me(_Shape, frozen=True):
    player: Player
    ticket: str | None
    match: str | None
    matches: list[str]
    room: str | None
    tournaments: list[str]
    locked: list[str]
    notices: list[Notice]
    restrictions: list[Restriction]


class Ticket(_Shape, frozen=True):
    id: str
    mode: str
    state: str
    seq: int
    now: datetime
    created_at: datetime
    waiting: int
    score: int
    range: int | None
    starts_at: datetime | None
    expires_at: datetime | None
    match: str | None


class Turn(_Shape, frozen=True):
    move_seconds: float
    move_ends_at: datetime
    deadline: datetime


class Seat(_Shape, frozen=True):
    seat: int
    side: int
    player: str | None
    name: str
    bot: bool
    simulated: bool
    avatar: str | None
    plate: str | None
    level: str | None
    presence: str
    forfeited: bool
    forfeits_at: datetime | None
    bank_seconds: float
    turn: Turn | None


class External(_Shape, frozen=True):
    expires_at: datetime | None
    url: str | None
    options: dict[str, Any]


class Change(_Shape, frozen=True):
    round: int | None
    reason: str
    change: int


class RatingChange(_Shape, frozen=True):
    before: int
    after: int
    opponents: int
    expected: float
    result: float
    k: int | None
    placement_left: int
    tier_before: str | None
    tier: str | None


class You(_Shape, frozen=True):
    seat: int
    ask: int
    moves: list[Any]
    deadline: datetime | None
    changes: list[Change]
    leave: str
    leave_change: int
    rating: RatingChange | None


class Match(_Shape, frozen=True):
    id: str
    mode: str
    game: str
    ladder: str | None
    room: str | None
    tournament: str | None
    state: str
    seq: int
    now: datetime
    round: int
    first_to: int | None
    round_count: int | None
    deciding: bool
    totals: list[int]
    round_wins: list[int]
    rounds: list[Round]
    seats: list[Seat]
    next_round_at: datetime | None
    paused: bool
    decides_at: datetime | None
    places: list[int] | None
    ended_by: str | None
    external: External | None
    you: You | None
    view: Any


class RankFrame(_Shape, frozen=True):
    up_to: int
    look: str


class Standing(_Shape, frozen=True):
    player: Player
    score: int
    rank: int | None
    matches: int
    rounds: int
    rounds_needed: int
    tier: str | None
    placement: bool
    placement_left: int
    frame: RankFrame | None


class Board(_Shape, frozen=True):
    season: str | None
    rows: list[Standing]
    next: str | None


class Entry(_Shape, frozen=True):
    id: str
    at: datetime
    player: str
    ladder: str
    season: str | None
    match: str
    round: int | None
    reason: str
    change: int


class Entries(_Shape, frozen=True):
    entries: list[Entry]
    next: str | None


class PlayerRatingChange(RatingChange, frozen=True):
    player: str


class Receipt(_Shape, frozen=True):
    entries: list[Entry]
    standings: list[Standing]
    ratings: list[PlayerRatingChange]


class PastSeat(_Shape, frozen=True):
    seat: int
    side: int
    player: str | None
    name: str
    bot: bool
    simulated: bool
    avatar: str | None


class PastMatch(_Shape, frozen=True):
    id: str
    mode: str
    ladder: str | None
    external: bool
    ended_at: datetime
    seat: int
    seats: list[PastSeat]
    totals: list[int]
    places: list[int] | None
    ended_by: str | None
    outcome: str
    was_away: bool
    change: int | None


class PastMatches(_Shape, frozen=True):
    matches: list[PastMatch]
    next: str | None


class Wallet(_Shape, frozen=True):
    coins: int
    giftable: int


class RoomSeat(_Shape, frozen=True):
    seat: int
    side: int
    player: Player | None
    online: bool
    bot: bool
    level: str | None


class Room(_Shape, frozen=True):
    code: str
    mode: str
    state: str
    seq: int
    listed: bool
    options: dict[str, str | int | bool]
    host: str
    seats: list[RoomSeat]
    spectators: list[Player]
    max_spectators: int
    match: str | None
    spectator_count: int


class Spectators(_Shape, frozen=True):
    spectators: list[Player]
    next: str | None


class Rooms(_Shape, frozen=True):
    rooms: list[Room]
    next: str | None


class Entrant(_Shape, frozen=True):
    number: int
    players: list[Player]
    checked_in: bool
    withdrawn: bool


class Pairing(_Shape, frozen=True):
    entrants: list[int | None]
    due_at: datetime | None
    no_show_at: datetime | None
    match: str | None
    decision: str | None
    winner: int | None


class Registration(_Shape, frozen=True):
    entrant: Entrant
    checked_in: bool
    team: str | None
    contending: bool
    pairing: Pairing | None


class Tournament(_Shape, frozen=True):
    id: str
    title: str
    mode: str
    state: str
    seq: int
    now: datetime
    check_in_at: datetime
    starts_at: datetime
    team_size: int
    entrants: int
    max_entrants: int
    champion: Entrant | None
    you: Registration | None


class Tournaments(_Shape, frozen=True):
    tournaments: list[Tournament]
    next: str | None
