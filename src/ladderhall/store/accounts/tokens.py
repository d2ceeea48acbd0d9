"""Players' tokens, by their digests."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, select, update

from ladderhall.store.database import locks
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import tokens


class Token(NamedTuple):
    digest: str
    player: str
    expires_at: int
    wake_at: int | None


_ADD = Insertion(tokens, *Token._fields, "created_at", "renewed_at")


def add(db: Db, new: Sequence[Token], now: int) -> None:
    locks.take(db, "player", [token.player for token in new])
    _ADD.run(db, [(*token, now, now) for token in new])


def renew(db: Db, digest: str, now: int, expires_at: int) -> None:
    db.execute(update(tokens).filter_by(digest=digest).values(renewed_at=now, expires_at=expires_at))


def of_player(db: Db, player: str) -> list[str]:
    """The most recently renewed first."""
    locks.take_one(db, "player", player)
    query = select(tokens.c.digest).filter_by(player=player)
    return list(db.scalars(query.order_by(tokens.c.renewed_at.desc(), tokens.c.digest)))


def remove(db: Db, digests: list[str]) -> None:
    db.execute(delete(tokens).where(tokens.c.digest.in_(digests)))
