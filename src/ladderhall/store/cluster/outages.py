"""The heartbeat, the gaps in it, and the connections that players lost at tables."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import bindparam, func, insert, select, text, update

from ladderhall.store.database import locks
from ladderhall.store.database.queries import Query
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import drops, heartbeat, outages

_LAST_BEAT = select(heartbeat.c.at)
_NEWEST = Query(select(func.max(outages.c.id)))
_LENGTHS = Query(
    select(outages.c.id, outages.c.ended_at - outages.c.began_at)
    .where(outages.c.id > bindparam("number"))
    .order_by(outages.c.id)
)
_ADD_DROP = text("""
    INSERT INTO drops (match, player, at, excused, charged) VALUES (:match, :player, :at, :excused, false)
    ON CONFLICT (match, player, at) DO UPDATE SET excused = excluded.excused
""")
_TABLES_DROPPED = select(func.count(drops.c.match.distinct())).where(drops.c.at >= bindparam("since"))
_EXCUSE = (
    update(drops)
    .where(drops.c.at >= bindparam("since"), ~drops.c.excused)
    .values(excused=True)
    .returning(drops.c.match, drops.c.player, drops.c.at)
)
_TAKE_OWED = (
    update(drops)
    .filter_by(excused=True, charged=True)
    .values(charged=False)
    .returning(drops.c.match, drops.c.player, drops.c.at)
)


@dataclass(frozen=True, slots=True)
class Drop:
    match: str
    player: str
    at: int


def last_beat(db: Db) -> int | None:
    at: int | None = db.scalar(_LAST_BEAT)
    return at


def test_time(db: Db) -> int | None:
    """Where the test clock stands, if the hall was last served on it."""
    at: int | None = db.scalar(select(heartbeat.c.at).where(heartbeat.c.test_clock))
    return at


def beat(db: Db, now: int, test_clock: bool) -> None:
    put(db, heartbeat, {"id": 1, "at": now, "test_clock": test_clock})


def add_outage(db: Db, began_at: int, ended_at: int) -> None:
    db.execute(insert(outages).values(began_at=began_at, ended_at=ended_at))


def ended_after(db: Db, at: int) -> list[tuple[int, int]]:
    """When each began and ended, the earliest first. A clock that was set back is no downtime."""
    query = select(outages.c.began_at, outages.c.ended_at).order_by(outages.c.began_at)
    later = query.where(outages.c.ended_at > at, outages.c.ended_at > outages.c.began_at)
    return [(began_at, ended_at) for began_at, ended_at in db.execute(later)]


def newest(db: Db) -> int:
    """Its number, or 0 before the first."""
    return int(_NEWEST.run(db)[0][0] or 0)


def lengths_after(db: Db, number: int) -> list[tuple[int, int]]:
    """Each later one's number and length, in order. The length is below 0 if the clock was set back."""
    return list(_LENGTHS.run(db, number=number))


def add_drops(db: Db, lost: Sequence[Drop], excused: bool) -> None:
    """Of a seat's drops in one instant, as on the test clock, the latest counts."""
    if lost:
        locks.take_one(db, "feature", "drops")
        db.execute(_ADD_DROP, [asdict(drop) | {"excused": excused} for drop in lost])


def tables_dropped_since(db: Db, since: int) -> int:
    return db.execute(_TABLES_DROPPED, {"since": since}).scalar_one()


def excuse_since(db: Db, since: int) -> list[Drop]:
    """Gives those that were not excused before."""
    return [Drop(*row) for row in sorted(db.execute(_EXCUSE, {"since": since}))]


def excused_in(db: Db, match: str) -> list[Drop]:
    query = select(drops.c.match, drops.c.player, drops.c.at).filter_by(match=match, excused=True)
    return [Drop(*row) for row in db.execute(query)]


def charge(db: Db, drop: Drop) -> None:
    locks.take_one(db, "feature", "drops")
    db.execute(update(drops).filter_by(**asdict(drop)).values(charged=True))


def forgive(db: Db, match: str) -> None:
    """Its penalties have been reversed, so none is to be refunded as well."""
    locks.take_one(db, "feature", "drops")
    db.execute(update(drops).filter_by(match=match).values(charged=False))


def take_owed(db: Db) -> list[Drop]:
    """The excused drops that were charged. Each is given once."""
    locks.take_one(db, "feature", "drops")
    return [Drop(*row) for row in sorted(db.execute(_TAKE_OWED))]
