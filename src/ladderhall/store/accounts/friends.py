"""Friendships and requests, stored once for each side."""

from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import delete, select

from ladderhall.store.database import locks
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import friendships

State: TypeAlias = Literal["friend", "sent", "received"]

_MIRRORED: dict[State, State] = {"friend": "friend", "sent": "received", "received": "sent"}


class Friendship(NamedTuple):
    state: State
    since: int


def of_player(db: Db, player: str) -> dict[str, Friendship]:
    """By the other player, the newest first."""
    locks.take_one(db, "player", player)
    query = select(friendships).filter_by(player=player)
    rows = db.execute(query.order_by(friendships.c.since.desc(), friendships.c.other))
    return {row.other: Friendship(row.state, row.since) for row in rows}


def save(db: Db, player: str, other: str, state: State, now: int, mirrored: bool = True) -> None:
    locks.take(db, "player", [player, other])
    put(db, friendships, {"player": player, "other": other, "state": state, "since": now})
    if mirrored:
        put(db, friendships, {"player": other, "other": player, "state": _MIRRORED[state], "since": now})


def remove(db: Db, player: str, other: str) -> None:
    locks.take(db, "player", [player, other])
    db.execute(delete(friendships).filter_by(player=player, other=other))
    db.execute(delete(friendships).filter_by(player=other, other=player))
