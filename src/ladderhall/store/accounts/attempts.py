"""Counts of recent sign-in attempts and new guests."""

from typing import NamedTuple

from sqlalchemy import delete, select

from ladderhall.store.database import locks
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import attempts


class Count(NamedTuple):
    tries: int
    until: int


def find(db: Db, digest: str) -> Count | None:
    locks.take_one(db, "name", digest)
    row = db.execute(select(attempts.c.tries, attempts.c.until).filter_by(digest=digest)).first()
    return Count(*row) if row else None


def save(db: Db, digest: str, counted: Count) -> None:
    locks.take_one(db, "name", digest)
    put(db, attempts, {"digest": digest, **counted._asdict()})


def remove(db: Db, digest: str) -> None:
    locks.take_one(db, "name", digest)
    db.execute(delete(attempts).filter_by(digest=digest))


def remove_lapsed(db: Db, now: int) -> None:
    """Any that another write has in hand are left to it."""
    lapsed = select(attempts.c.digest).where(attempts.c.until <= now).with_for_update(skip_locked=True)
    db.execute(delete(attempts).where(attempts.c.digest.in_(lapsed.correlate(None))))
