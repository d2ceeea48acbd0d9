"""Rooms, their members, and who has watched a room's match. A closed room leaves no row."""

from collections.abc import Collection

import msgspec
from sqlalchemy import ColumnElement, delete, insert, select, tuple_, update

from ladderhall.core.matchmaking.rooms import Room
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.statements import put, upsert
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import members, rooms, spectators

_ROOMS = msgspec.json.Decoder(Room)
_CODES = Query(select(members).where(among(members.c.player)).order_by(members.c.player))
_REMOVE_MEMBERS = delete(members).where(among(members.c.player))


def save(db: Db, room: Room, wake_at: int | None, came: Collection[str], gone: Collection[str]) -> None:
    locks.take_one(db, "room", room.code)
    locks.take(db, "player", [*came, *gone])
    if gone:
        db.execute(_REMOVE_MEMBERS, {"ids": list(gone)})
    if room.state == "closed":
        db.execute(delete(rooms).filter_by(code=room.code))
        return
    values = {"mode": room.mode, "listed": room.listed, "created_at": room.created_at, "wake_at": wake_at}
    put(db, rooms, {"code": room.code, "body": as_json(room), **values})
    if came:
        db.execute(insert(members), [{"player": player, "room": room.code} for player in came])


def find(db: Db, code: str) -> Room | None:
    locks.take_one(db, "room", code)
    return next(iter(_where(db, rooms.c.code == code)), None)


def of_player(db: Db, player: str) -> Room | None:
    return next((find(db, code) for code in codes_of(db, [player]).values()), None)


def codes_of(db: Db, players: Collection[str]) -> dict[str, str]:
    """Those of these players who are in a room, each with its code."""
    locks.take(db, "player", players)
    return dict(_CODES.run(db, ids=players))


def every(db: Db) -> list[Room]:
    return _where(db)


def listed(db: Db, modes: Collection[str], before: tuple[int, str] | None, limit: int) -> list[Room]:
    """Newest first."""
    earlier = [tuple_(rooms.c.created_at, rooms.c.code) < before] if before else []
    return _where(db, rooms.c.listed, rooms.c.mode.in_(modes), *earlier, limit=limit)


def wake(db: Db, code: str, now: int) -> None:
    locks.take_one(db, "room", code)
    db.execute(update(rooms).filter_by(code=code).values(wake_at=now))


def add_spectators(db: Db, match: str, players: Collection[str]) -> None:
    if players:
        rows = [{"match": match, "player": player} for player in players]
        db.execute(upsert(db, spectators).on_conflict_do_nothing(), rows)


def remove_spectators(db: Db, match: str, players: Collection[str]) -> None:
    if players:
        db.execute(delete(spectators).where(spectators.c.match == match, spectators.c.player.in_(players)))


def watched(db: Db, match: str, player: str) -> bool:
    return db.execute(select(spectators).filter_by(match=match, player=player)).first() is not None


def _where(db: Db, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Room]:
    query = select(rooms.c.body).where(*conditions).order_by(rooms.c.created_at.desc(), rooms.c.code.desc())
    return [_ROOMS.decode(body) for body in db.scalars(query.limit(limit))]
