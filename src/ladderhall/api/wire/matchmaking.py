"""Tickets and rooms."""

from dataclasses import dataclass
from datetime import datetime

from ladderhall.api.wire.accounts import Player
from ladderhall.core.matchmaking.rooms import RoomState
from ladderhall.core.matchmaking.tickets import TicketState
from ladderhall.rulebook.rooms import Choice


@dataclass(slots=True)
class Ticket:
    """Of two copies, the higher `seq` is the newer. `range` is how far from `score` it looks; null is any.

    While it is `proposed`, its `players` must accept by `accept_by`. `accepted` has those of them who have,
    and `group_accepted` counts all who have, of the `waiting` people in its group.

    `expected_wait` is how many seconds after `created_at` its group is likely to be found. It is null unless
    the ticket is `waiting` and there is something to go by. A `correspondence` ticket needs no socket.
    """

    id: str
    mode: str
    state: TicketState
    seq: int
    now: datetime
    created_at: datetime
    waiting: int
    score: int
    range: int | None
    starts_at: datetime | None
    expires_at: datetime | None
    match: str | None
    players: list[str]
    attributes: dict[str, str]
    accept_by: datetime | None
    accepted: list[str]
    group_accepted: int
    expected_wait: float | None
    correspondence: bool


@dataclass(slots=True)
class QueueActivity:
    """`searching` and `playing` count people, and no bots.

    `expected_wait` is in seconds. It is null unless one of the last 40 searches found a match, within the
    hour.
    """

    searching: int
    playing: int
    expected_wait: float | None


@dataclass(slots=True)
class Block:
    player: Player
    since: datetime


@dataclass(slots=True)
class Blocks:
    blocks: list[Block]
    max_blocks: int


@dataclass(slots=True)
class RoomSeat:
    """The seat is free if it has neither a player nor a bot."""

    seat: int
    side: int
    player: Player | None
    online: bool
    bot: bool
    level: str | None


@dataclass(slots=True)
class Room:
    """`match` is the match in play, or else the last one. A player who leaves gets one last push.

    `spectators` has the first 50 to arrive, and also the host and the caller if they are watching.
    """

    code: str
    mode: str
    state: RoomState
    seq: int
    listed: bool
    options: dict[str, Choice]
    host: str
    seats: list[RoomSeat]
    spectators: list[Player]
    max_spectators: int
    match: str | None
    spectator_count: int


@dataclass(slots=True)
class Spectators:
    spectators: list[Player]
    next: str | None


@dataclass(slots=True)
class Rooms:
    rooms: list[Room]
    next: str | None
