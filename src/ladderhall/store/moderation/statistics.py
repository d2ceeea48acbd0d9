"""What moderators read across players and matches."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import and_, func, select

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


class Meeting(NamedTuple):
    """`first` has the lower id. The winner is None after a draw."""

    first: str
    second: str
    winner: str | None
    at: int


def conduct(db: Db, player: str, since: int) -> Conduct:
    s = seats.c
    dropped = select(drops.c.match).where(drops.c.player == player, ~drops.c.excused)
    kinds = (s.outcome == "left", s.forfeited, s.was_away, s.was_offline | s.match.in_(dropped))
    query = select(func.count(), *(func.count().filter(kind) for kind in kinds))
    own = (s.player == player, s.origin != "solo", s.outcome.is_not(None), s.started_at >= since)
    return Conduct(*list(db.execute(query.where(*own)).one()))


def meetings(db: Db, since: int, least: int) -> list[Meeting]:
    """The ranked results of each pair that has met at least so often, pair by pair and oldest first."""
    a, b = seats.alias("a"), seats.alias("b")
    opposed = and_(a.c.match == b.c.match, a.c.player < b.c.player, a.c.side != b.c.side)
    met = func.count().over(partition_by=(a.c.player, b.c.player)).label("met")
    columns = (a.c.player.label("one"), b.c.player.label("two"), (b.c.place - a.c.place).label("lead"))
    query = select(*columns, a.c.started_at, a.c.id, met).join_from(a, b, opposed)
    ranked = a.c.origin.in_(["queue", "server", "challenge", "rematch"])
    rows = query.where(ranked, a.c.place.is_not(None), a.c.started_at >= since).subquery()
    found = db.execute(select(rows).where(rows.c.met >= least).order_by(rows.c.one, rows.c.two, rows.c.id))
    return [
        Meeting(r.one, r.two, r.one if r.lead > 0 else r.two if r.lead else None, r.started_at) for r in found
    ]


def online(db: Db) -> int:
    return db.execute(select(func.count(connections.c.player.distinct()))).scalar_one()


def live_tables(db: Db) -> Counter[str]:
    query = select(seats.c.mode, func.count(seats.c.match.distinct())).where(seats.c.outcome.is_(None))
    return Counter({row[0]: row[1] for row in db.execute(query.group_by(seats.c.mode))})


def starts(db: Db, since: int, step: int) -> Counter[tuple[str, int]]:
    """Matches begun, by mode and by the number of steps after `since`."""
    numbered = select(seats.c.mode, ((seats.c.started_at - since) // step).label("step"), seats.c.match)
    rows = numbered.where(seats.c.started_at >= since).subquery()
    query = select(rows.c.mode, rows.c.step, func.count(rows.c.match.distinct())).group_by(
        rows.c.mode, rows.c.step
    )
    return Counter({(mode, int(number)): count for mode, number, count in db.execute(query)})
