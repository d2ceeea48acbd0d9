"""Challenges. One is changed under the locks of both its players, so either lock is enough to read it."""

from collections.abc import Collection

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, or_, select

from ladderhall.core.matchmaking.challenges import Challenge
from ladderhall.store.database import locks
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import challenges

_c = challenges.c
_ALL = select(*(_c[name] for name in Challenge.__struct_fields__)).order_by(_c.created_at, _c.id)
_OPEN = Query(
    _ALL.where(
        or_(*(among(column, column.name) & _c.closed_at.is_(None) for column in (_c.challenger, _c.opponent)))
    )
)


def save(db: Db, challenge: Challenge) -> None:
    locks.take(db, "player", challenge.players)
    wake_at = challenge.expires_at if challenge.state == "open" else None
    put(db, challenges, asdict(challenge) | {"wake_at": wake_at})


def find(db: Db, id_: str) -> Challenge | None:
    found = locks.found(
        db, "player", lambda: _where(db, _c.id == id_), lambda rows: [row.challenger for row in rows]
    )
    return next(iter(found), None)


def open_among(db: Db, players: Collection[str]) -> list[Challenge]:
    """Those that they have sent or been sent, hidden ones too, the oldest first."""
    locks.take(db, "player", players)
    return [Challenge(*row) for row in _OPEN.run(db, challenger=players, opponent=players)]


def by_request(db: Db, challenger: str, request: str) -> Challenge | None:
    locks.take_one(db, "player", challenger)
    return next(iter(_where(db, _c.challenger == challenger, _c.request == request)), None)


def unaccepted(db: Db, challenger: str, after: int) -> list[Challenge]:
    locks.take_one(db, "player", challenger)
    return _where(db, _c.challenger == challenger, _c.created_at > after, _c.state != "accepted")


def _where(db: Db, *conditions: ColumnElement[bool]) -> list[Challenge]:
    return [Challenge(*row) for row in db.execute(_ALL.where(*conditions))]
