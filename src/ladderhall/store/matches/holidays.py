"""The holidays that players have taken from their correspondence matches."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from ladderhall.store.database import locks
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import holidays

_c = holidays.c
_SAVE = Insertion(holidays, existing="replaced")
_RUNNING = Query(select(_c.player, _c.ends_at).where(among(_c.player), _c.ends_at > bindparam("now")))


class Holiday(NamedTuple):
    began_at: int
    ends_at: int


def save(db: Db, player: str, holiday: Holiday) -> None:
    _SAVE.run(db, [(player, *holiday)])


def since(db: Db, player: str, at: int) -> list[Holiday]:
    """Those that began after it, the earliest first."""
    locks.take_one(db, "player", player)
    query = select(_c.began_at, _c.ends_at).where(_c.player == player, _c.began_at > at)
    return [Holiday(*row) for row in db.execute(query.order_by(_c.began_at))]


def forget(db: Db, player: str, began_by: int) -> None:
    db.execute(delete(holidays).where(_c.player == player, _c.began_at <= began_by))


def running(db: Db, players: Collection[str], now: int) -> dict[str, int]:
    """When each one's ends, for those who are on holiday."""
    locks.take(db, "player", players)
    return dict(_RUNNING.run(db, ids=players, now=now))
