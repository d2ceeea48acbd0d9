"""The recovery codes that are waiting to be used, by their digests. A player has one at most."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, select

from ladderhall.store.database import locks
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import keys, recoveries


class Recovery(NamedTuple):
    """`key` made it. The key from the settings has no row, and so no `key_name`."""

    player: str
    key: str
    key_name: str | None


def save(db: Db, player: str, digest: str, key: str, expires_at: int) -> None:
    locks.take_one(db, "player", player)
    put(db, recoveries, {"player": player, "digest": digest, "key": key, "expires_at": expires_at})


def find(db: Db, digests: Collection[str], now: int) -> Recovery | None:
    query = (
        select(recoveries.c.player, recoveries.c.key, keys.c.name)
        .outerjoin(keys, keys.c.id == recoveries.c.key)
        .where(recoveries.c.digest.in_(digests), recoveries.c.expires_at > now)
    )
    row = locks.found(
        db, "player", lambda: db.execute(query).first(), lambda row: [row.player] if row else []
    )
    return Recovery(*row) if row else None


def remove(db: Db, player: str) -> None:
    locks.take_one(db, "player", player)
    db.execute(delete(recoveries).filter_by(player=player))


def remove_made_by(db: Db, key: str) -> None:
    locks.take_one(db, "feature", "keys")
    db.execute(delete(recoveries).filter_by(key=key))
