"""The keys of operators and their servers."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Literal, TypeAlias

from sqlalchemy import bindparam, delete, insert, select, update

from ladderhall.store.database import locks
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import keys

Role: TypeAlias = Literal["server", "moderator", "admin"]


@dataclass(frozen=True, slots=True)
class Key:
    id: str
    name: str
    role: Role
    created_at: int
    expires_at: int | None = None


_KEYS = select(keys.c.id, keys.c.name, keys.c.role, keys.c.created_at, keys.c.expires_at)
_UNEXPIRED = _KEYS.where(keys.c.expires_at.is_(None) | (keys.c.expires_at > bindparam("now")))
_BY_DIGESTS = Query(_UNEXPIRED.add_columns(keys.c.digest).where(among(keys.c.digest)))


COMMAND = Key("command", "The command line", "admin", 0)
"""Whom the audit log names for what a command does."""


def add(db: Db, key: Key, digest: str) -> None:
    locks.take_one(db, "feature", "keys")
    db.execute(insert(keys).values(digest=digest, **asdict(key)))


def change_digest(db: Db, key: str, digest: str) -> Key | None:
    locks.take_one(db, "feature", "keys")
    changing = update(keys).where(keys.c.id == key).values(digest=digest)
    row = db.execute(changing.returning(*_KEYS.selected_columns)).first()
    return Key(*row) if row else None


def by_digests(db: Db, digests: Collection[str], now: int) -> dict[str, Key]:
    return {row[-1]: Key(*row[:-1]) for row in _BY_DIGESTS.run(db, ids=digests, now=now)}


def admins(db: Db, now: int, limit: int) -> list[str]:
    locks.take_one(db, "feature", "keys")
    return list(db.scalars(_UNEXPIRED.where(keys.c.role == "admin").limit(limit), {"now": now}))


def page(db: Db, after: str, limit: int) -> list[Key]:
    locks.take_one(db, "feature", "keys")
    return [Key(*row) for row in db.execute(_KEYS.where(keys.c.id > after).order_by(keys.c.id).limit(limit))]


def remove(db: Db, key: str) -> str | None:
    """Gives its name, if it was there."""
    locks.take_one(db, "feature", "keys")
    name: str | None = db.scalar(delete(keys).where(keys.c.id == key).returning(keys.c.name))
    return name
