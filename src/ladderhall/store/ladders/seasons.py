"""A row for each season in which anyone has played live. Once it is closed, it takes no new results."""

import msgspec
from sqlalchemy import select, text, update

from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import seasons

_BEGIN = text("""
    INSERT INTO seasons (id, ladder, season, ends_at, wake_at)
    VALUES (:id, :ladder, :season, :ends_at, :wake_at) ON CONFLICT DO NOTHING
""")


def begin(db: Db, ladder: str, season: str, ends_at: int, closes_at: int) -> None:
    locks.take_one(db, "ladder", ladder)
    row = {
        "id": f"{ladder}/{season}",
        "ladder": ladder,
        "season": season,
        "ends_at": ends_at,
        "wake_at": closes_at,
    }
    db.execute(_BEGIN, row)


def ended(db: Db, ladder: str, now: int) -> list[tuple[str, int]]:
    """The seasons that have ended and are not closed, oldest first, each with its end."""
    locks.take_one(db, "ladder", ladder)
    query = select(seasons.c.season, seasons.c.ends_at).filter_by(ladder=ladder, closed_at=None)
    query = query.where(seasons.c.ends_at <= now).order_by(seasons.c.ends_at)
    return [(season, ends_at) for season, ends_at in db.execute(query)]


def move_end(db: Db, ladder: str, season: str, ends_at: int, closes_at: int) -> None:
    locks.take_one(db, "ladder", ladder)
    moved = update(seasons).filter_by(ladder=ladder, season=season)
    db.execute(moved.values(ends_at=ends_at, wake_at=closes_at))


def put_off(db: Db, ladder: str, season: str, until: int) -> None:
    db.execute(update(seasons).filter_by(ladder=ladder, season=season).values(wake_at=until))


def close(db: Db, ladder: str, season: str, min_rounds: int, now: int) -> None:
    closing = update(seasons).filter_by(ladder=ladder, season=season)
    db.execute(closing.values(closed_at=now, min_rounds=min_rounds, wake_at=None))


def kept_winners(db: Db, ladder: str, season: str) -> list[str] | None:
    locks.take_one(db, "ladder", ladder)
    kept = db.scalar(select(seasons.c.winners).filter_by(ladder=ladder, season=season))
    return None if kept is None else msgspec.json.decode(kept, type=list[str])


def keep_winners(db: Db, ladder: str, season: str, winners: list[str]) -> None:
    db.execute(update(seasons).filter_by(ladder=ladder, season=season).values(winners=as_json(winners)))


def closed_at(db: Db, ladder: str, season: str) -> int | None:
    locks.take_one(db, "ladder", ladder)
    at: int | None = db.scalar(select(seasons.c.closed_at).filter_by(ladder=ladder, season=season))
    return at


def begun(db: Db, ladder: str) -> set[str]:
    return set(db.scalars(select(seasons.c.season).filter_by(ladder=ladder)))


def closed(db: Db, ladder: str) -> dict[str, int]:
    """Each with the rounds that a place needed then."""
    query = select(seasons.c.season, seasons.c.min_rounds).filter_by(ladder=ladder)
    return {row.season: row.min_rounds for row in db.execute(query.where(seasons.c.closed_at.is_not(None)))}


def is_open(db: Db, ladder: str, season: str) -> bool | None:
    """None if nobody has played in it."""
    locks.take_one(db, "ladder", ladder)
    found: bool | None = db.scalar(
        select(seasons.c.closed_at.is_(None)).filter_by(ladder=ladder, season=season)
    )
    return found
