"""What moderators read across players and matches."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select

from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import connections, drops, seats


@dataclass(frozen=True, slots=True)
class Conduct:
    """Counts of ended matches among people. `offline` leaves out what was the server's fault."""

    matches: int
    left: int
    forfeited: int
    away: int
    offline: int


def conduct(db: Db, player: str, since: int) -> Conduct:
    s = seats.c
    dropped = select(drops.c.match).where(drops.c.player == player, ~drops.c.excused)
    kinds = (s.outcome == "left", s.forfeited, s.was_away, s.was_offline | s.match.in_(dropped))
    query = select(func.count(), *(func.count().filter(kind) for kind in kinds))
    own = (s.player == player, s.origin != "solo", s.outcome.is_not(None), s.started_at >= since)
    return Conduct(*list(db.execute(query.where(*own)).one()))


def online(db: Db) -> int:
    return db.execute(select(func.count(connections.c.player.distinct()))).scalar_one()


def live_tables(db: Db) -> Counter[str]:
    query = select(seats.c.mode, func.count(seats.c.match.distinct())).where(seats.c.outcome.is_(None))
    return Counter({row[0]: row[1] for row in db.execute(query.group_by(seats.c.mode))})
