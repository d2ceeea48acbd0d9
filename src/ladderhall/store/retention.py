"""Deleting the move logs of matches that ended long ago."""

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Integer,
    Table,
    bindparam,
    delete,
    func,
    select,
    tuple_,
    update,
)

from ladderhall.store.database import Db
from ladderhall.store.schema import log, matches, reports

_EXPIRED = (
    select(matches.c.id)
    .where(
        matches.c.log_closed_at <= bindparam("ended_by", type_=BigInteger),
        matches.c.id.not_in(select(reports.c.match).where(reports.c.open)),
    )
    .order_by(matches.c.log_closed_at)
    .limit(bindparam("most", type_=Integer))
)


def expired(db: Db, ended_by: int, most: int) -> list[str]:
    """Matches that had ended by then, still have a log and are under no open report, oldest first."""
    return list(db.scalars(_EXPIRED, {"ended_by": ended_by, "most": most}))


def prune(db: Db, ids: list[str], most_rows: int, now: int) -> None:
    """If rows are left over, the matches stay expired, but none of them counts as having its log."""
    done = delete_some(db, log, log.c.match.in_(ids), most_rows) < most_rows
    marked = update(matches).where(matches.c.id.in_(ids))
    marked = marked.values(pruned_at=func.coalesce(matches.c.pruned_at, now))
    db.execute(marked.values(log_closed_at=None) if done else marked.where(matches.c.pruned_at.is_(None)))


def is_pruned(db: Db, match: str) -> bool:
    return db.scalar(select(matches.c.pruned_at).where(matches.c.id == match)) is not None


def delete_some(db: Db, table: Table, condition: ColumnElement[bool], most: int) -> int:
    """Gives how many rows went."""
    some = select(*table.primary_key).where(condition).limit(most).correlate(None)
    return db.execute(delete(table).where(tuple_(*table.primary_key).in_(some))).rowcount
