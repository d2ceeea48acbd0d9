"""The nodes that share this database, and each one's last heartbeat."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select, update

from ladderhall.store.database import locks
from ladderhall.store.database.queries import Query
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import nodes

_others = nodes.alias("others")
_EARLIEST_OTHER = select(func.min(_others.c.beat_at)).where(_others.c.id != bindparam("node"))
_ALIVE = Query(
    select(_EARLIEST_OTHER.scalar_subquery())
    .select_from(nodes)
    .where(nodes.c.id == bindparam("node"), nodes.c.gone_since.is_(None))
)


class MarkedDead(Exception):
    """The other nodes have marked this one dead, because it missed its heartbeats."""


class NodeRow(NamedTuple):
    id: str
    beat_at: int
    gone_since: int | None


def add(db: Db, node: str, now: int) -> None:
    db.execute(insert(nodes).values(id=node, beat_at=now))


def beat(db: Db, node: str, now: int) -> None:
    db.execute(update(nodes).filter_by(id=node).values(beat_at=now))


def every(db: Db) -> list[NodeRow]:
    return [NodeRow(*row) for row in db.execute(select(nodes).order_by(nodes.c.id))]


def earliest_beat(db: Db, apart_from: str) -> int | None:
    at: int | None = db.scalar(_EARLIEST_OTHER, {"node": apart_from})
    return at


def require_alive(db: Db, node: str) -> int | None:
    """Gives the others' earliest beat. While a write shares a node's lock, nobody marks it dead."""
    if not (rows := _ALIVE.run(db, node=node)):
        raise MarkedDead
    at: int | None = rows[0][0]
    return at


def mark_dead(db: Db, node: str, since: int) -> None:
    locks.take_one(db, "node", node)
    db.execute(update(nodes).filter_by(id=node, gone_since=None).values(gone_since=since))


def remove(db: Db, node: str) -> None:
    db.execute(delete(nodes).filter_by(id=node))


def remove_all(db: Db) -> None:
    db.execute(delete(nodes))
