"""Notifications that wait to be sent. Any write adds them without a lock, and leasing them takes one."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import BigInteger, bindparam, delete, func, select

from ladderhall.core.events import EventType
from ladderhall.store.database import locks
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import notifications

_c = notifications.c


class Notification(NamedTuple):
    """`data` is its event's, as JSON. `wake_at` is its next attempt, or a running one's end of lease."""

    id: int
    subscription: str
    origin: str
    type: EventType
    data: str
    expires_at: int
    wake_at: int
    attempts: int


_NOW = bindparam("now", type_=BigInteger)
_ADD = Insertion(notifications, *Notification._fields[1:])
_DUE = Query(
    select(*(_c[name] for name in Notification._fields))
    .where(_c.wake_at <= _NOW, ~among(_c.origin, "busy"))
    .order_by(_c.wake_at, _c.id)
    .limit(bindparam("most", type_=BigInteger))
)
_LEASES = Query(select(_c.id, _c.wake_at).where(among(_c.id)))
_REMOVE = Query(delete(notifications).where(among(_c.id)))
_NEXT = Query(select(func.min(_c.wake_at)).where(_c.wake_at > _NOW))


def add(db: Db, new: Sequence[Notification]) -> None:
    """The database gives them their ids."""
    _ADD.run(db, [each[1:] for each in new])


def due(db: Db, now: int, busy: Collection[str], most: int) -> list[Notification]:
    """The oldest first, apart from those for the `busy` origins."""
    locks.take_one(db, "feature", "notifications")
    return [Notification(*row) for row in _DUE.run(db, now=now, busy=busy, most=most)]


def next_due(db: Db, now: int) -> int | None:
    at: int | None = _NEXT.run(db, now=now)[0][0]
    return at


def save(db: Db, changed: Sequence[Notification]) -> None:
    locks.take_one(db, "feature", "notifications")
    put(db, notifications, *(each._asdict() for each in changed))


def remove(db: Db, done: Sequence[Notification]) -> set[int]:
    """Gives the ids of those that no other node had leased since."""
    if not done:
        return set()
    locks.take_one(db, "feature", "notifications")
    stored = dict(_LEASES.run(db, ids=[each.id for each in done]))
    _REMOVE.run(db, ids=(unchanged := {each.id for each in done if stored.get(each.id) == each.wake_at}))
    return unchanged
