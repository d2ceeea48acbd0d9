"""Players' tokens, by their digests."""

from sqlalchemy import delete, insert, select, update

from ladderhall.store.database import locks
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import tokens


def add(db: Db, digest: str, player: str, now: int, expires_at: int, wake_at: int | None = None) -> None:
    locks.take_one(db, "player", player)
    times = {"wake_at": wake_at, "created_at": now, "renewed_at": now, "expires_at": expires_at}
    db.execute(insert(tokens), {"digest": digest, "player": player, **times})


def renew(db: Db, digest: str, now: int, expires_at: int) -> None:
    db.execute(update(tokens).filter_by(digest=digest).values(renewed_at=now, expires_at=expires_at))


def of_player(db: Db, player: str) -> list[str]:
    """The most recently renewed first."""
    locks.take_one(db, "player", player)
    query = select(tokens.c.digest).filter_by(player=player)
    return list(db.scalars(query.order_by(tokens.c.renewed_at.desc(), tokens.c.digest)))


def remove(db: Db, digests: list[str]) -> None:
    db.execute(delete(tokens).where(tokens.c.digest.in_(digests)))
