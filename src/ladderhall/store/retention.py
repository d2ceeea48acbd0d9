"""Deleting what serves nothing any more: old move logs, and rows that have been stale for a while."""

from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Delete,
    Integer,
    Select,
    Table,
    bindparam,
    delete,
    exists,
    func,
    select,
    true,
    tuple_,
    update,
)

from ladderhall.store.database.transactions import Db
from ladderhall.store.matches.tables import LIVE
from ladderhall.store.schema import (
    challenges,
    drops,
    log,
    matches,
    notices,
    reports,
    seats,
    strikes,
    tickets,
    tokens,
)


class Limits(NamedTuple):
    """The instants up to which rows are stale."""

    stale_by: int
    struck_by: int


class _Stale(NamedTuple):
    """`since` is an indexed instant. Few rows may fail `unneeded`, since each check passes over them."""

    since: Column[int]
    unneeded: ColumnElement[bool]
    limit: str = "stale_by"
    """Its field of `Limits`."""

    def oldest(self, *columns: ColumnElement[Any]) -> Select[Any]:
        old = self.since <= bindparam(self.limit, type_=BigInteger)
        return select(*columns).where(old, self.unneeded).order_by(self.since)


def _in_play(match: ColumnElement[str]) -> ColumnElement[bool]:
    return exists().where(matches.c.id == match, LIVE)


_STALE = {
    # An excused drop is refunded if it has been charged, and may yet be charged while its match is on.
    drops: _Stale(drops.c.at, ~(drops.c.excused & (drops.c.charged | _in_play(drops.c.match)))),
    # SQLite would give the newest one's id to the next.
    notices: _Stale(
        notices.c.stale_at, notices.c.id < select(func.max(notices.alias().c.id)).scalar_subquery()
    ),
    # A match that fails to start puts its tickets back.
    tickets: _Stale(tickets.c.closed_at, ~_in_play(tickets.c.match)),
    challenges: _Stale(challenges.c.closed_at, true()),
    strikes: _Stale(strikes.c.at, true(), "struck_by"),
    tokens: _Stale(tokens.c.expires_at, true()),
}
_OLDEST = select(*(stale.oldest(stale.since).limit(1).scalar_subquery() for stale in _STALE.values()))
_WAS_OFFLINE = (
    update(seats).filter_by(match=bindparam("at_match"), player=bindparam("who")).values(was_offline=True)
)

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


def first_stale(db: Db, limits: Limits) -> Table | None:
    """A table with rows that were stale by then."""
    oldest = db.execute(_OLDEST, limits._asdict()).one()
    return next((table for table, since in zip(_STALE, oldest, strict=True) if since is not None), None)


def prune_stale(db: Db, table: Table, limits: Limits, most: int) -> None:
    some = (stale := _STALE[table]).oldest(*table.primary_key).limit(most)
    gone = db.execute(
        _deleting(table, some).returning(table), {stale.limit: getattr(limits, stale.limit)}
    ).all()
    # A player's conduct counts these for all time.
    if faults := [{"at_match": r.match, "who": r.player} for r in gone if table is drops and not r.excused]:
        db.execute(_WAS_OFFLINE, faults)


def delete_some(db: Db, table: Table, condition: ColumnElement[bool], most: int) -> int:
    """Gives how many rows went."""
    return db.execute(_deleting(table, select(*table.primary_key).where(condition).limit(most))).rowcount


def _deleting(table: Table, keys: Select[Any]) -> Delete:
    return delete(table).where(tuple_(*table.primary_key).in_(keys.correlate(None)))
