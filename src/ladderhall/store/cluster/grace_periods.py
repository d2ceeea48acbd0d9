"""Players who were connected when the server failed, and until when being offline is not their fault."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, select, update

from ladderhall.store.database import locks
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import among
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import grace_periods

_SAVE = Insertion(grace_periods, "player", "until", existing="replaced")
_REMOVE = delete(grace_periods).where(among(grace_periods.c.player))
_OF = (
    select(grace_periods)
    .where(among(grace_periods.c.player), grace_periods.c.until > bindparam("now"))
    .order_by(grace_periods.c.player)
)


def add(db: Db, players: Collection[str], until: int) -> None:
    locks.take(db, "player", players)
    _SAVE.run(db, [(player, until) for player in dict.fromkeys(players)])


def remove(db: Db, players: Collection[str]) -> None:
    locks.take(db, "player", players)
    db.execute(_REMOVE, {"ids": list(players)})


def of(db: Db, players: Collection[str], now: int) -> dict[str, int]:
    locks.take(db, "player", players)
    return dict(db.execute(_OF, {"ids": list(players), "now": now}).all()) if players else {}


def forget(db: Db, ended_by: int) -> None:
    db.execute(delete(grace_periods).where(grace_periods.c.until <= ended_by))


def extend(db: Db, by: int) -> None:
    db.execute(update(grace_periods).values(until=grace_periods.c.until + by))
