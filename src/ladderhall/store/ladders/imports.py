"""Staging an import's rows beside a ladder's own, publishing them, and deleting the old."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Table, bindparam, delete, func, insert, select, tuple_, update

from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions, rank_counts
from ladderhall.store.ladders.rank_counts import RankKey
from ladderhall.store.schema import (
    entries,
    imported_matches,
    imports,
    ladder_rules,
    players,
    ratings,
    standings,
)

_ROWS_AT_ONCE = 2000
# Asked for the highest id of edition 0, PostgreSQL may walk back through every staged entry.
_LAST_LIVE = (
    select(entries.c.id)
    .where(entries.c.ladder == bindparam("ladder"), entries.c.edition <= 0)
    .order_by(entries.c.edition.desc(), entries.c.id.desc())
    .limit(1)
)
_STATE = select(imports.c.state).filter_by(id=bindparam("edition"))


class Import(NamedTuple):
    id: int
    digest: str
    after_entry: int


class EntryRow(NamedTuple):
    """An entry, less its ladder, match and time. `lifetime` is what it adds to the count of rated matches."""

    player: str
    season: str
    round: int
    reason: str
    change: int
    rounds: int
    matches: int
    score: int
    rating: float | None = None
    deviation: float | None = None
    volatility: float | None = None
    lifetime: int = 0


class StandingRow(NamedTuple):
    season: str
    player: str
    start: int
    score: int
    rounds: int
    matches: int
    lifetime: int
    placed: bool


class RatingRow(NamedTuple):
    player: str
    value: float
    matches: int
    deviation: float
    volatility: float


class Leftover(NamedTuple):
    table: str
    edition: int


def published(db: Db, ladder: str) -> list[Import]:
    query = select(imports.c.id, imports.c.digest, imports.c.after_entry).order_by(imports.c.id)
    return [Import(*row) for row in db.execute(query.filter_by(ladder=ladder, state="published"))]


def last_live_entry(db: Db, ladder: str) -> int:
    return db.scalar(_LAST_LIVE, {"ladder": ladder}) or 0


def last_time(db: Db, ladder: str, edition: int) -> int | None:
    """Of an import's entries, or of the live ones for 0."""
    at: int | None = db.scalar(select(func.max(entries.c.at)).filter_by(ladder=ladder, edition=edition))
    return at


def bodies(db: Db, edition: int) -> Iterator[str]:
    query = select(imported_matches.c.body).filter_by(edition=edition).order_by(imported_matches.c.first)
    return iter(db.scalars(query.execution_options(yield_per=10)))


def all_standings(db: Db, ladder: str) -> Iterator[StandingRow]:
    return (StandingRow(*row) for row in _all(db, standings, StandingRow._fields, ladder))


def all_ratings(db: Db, ladder: str) -> Iterator[RatingRow]:
    return (RatingRow(*row) for row in _all(db, ratings, RatingRow._fields, ladder))


def ladder_names(db: Db) -> list[str]:
    """Those whose rules are stored, by serving them or by an import."""
    return list(db.scalars(select(ladder_rules.c.ladder).distinct().order_by(ladder_rules.c.ladder)))


def player_ids(db: Db) -> Iterator[str]:
    return iter(db.scalars(select(players.c.id).execution_options(yield_per=_ROWS_AT_ONCE)))


def begin(db: Db, ladder: str, digest: str, after_entry: int, now: int) -> int:
    """Takes over from any other import into the ladder, since a killed one looks like a running one."""
    db.execute(update(imports).filter_by(ladder=ladder, state="staging").values(state="dropped"))
    row = {"ladder": ladder, "state": "staging", "digest": digest, "after_entry": after_entry}
    edition: int = db.execute(insert(imports).returning(imports.c.id), row | {"created_at": now}).scalar_one()
    return edition


def state(db: Db, edition: int) -> str:
    found: str = db.execute(_STATE, {"edition": edition}).scalar_one()
    return found


def publish(db: Db, ladder: str, edition: int, alone: bool) -> None:
    if alone:
        db.execute(update(imports).filter_by(ladder=ladder, state="published").values(state="dropped"))
    db.execute(update(imports).filter_by(id=edition).values(state="published"))


def drop(db: Db, edition: int) -> None:
    db.execute(update(imports).filter_by(id=edition, state="staging").values(state="dropped"))


def add_players(db: Db, people: Sequence[tuple[str, str, bool]], now: int) -> None:
    """Each is an id, a name and whether the account was deleted. Those already here stay as they are."""
    rows = [(id_, name, False, "deleted" if gone else id_, gone, now) for id_, name, gone in people]
    columns = ("id", "name", "simulated", "avatar", "deleted", "created_at")
    _insert(db, players, columns, rows, "ON CONFLICT DO NOTHING")


def add_matches(db: Db, edition: int, first: int, body: str) -> None:
    db.execute(insert(imported_matches), {"edition": edition, "first": first, "body": body})


def add_entries(db: Db, ladder: str, edition: int, entry_rows: Sequence[tuple[str, int, EntryRow]]) -> None:
    """Each comes with its match and time."""
    rows = [(ladder, edition, match, at, *entry_row) for match, at, entry_row in entry_rows]
    _insert(db, entries, ("ladder", "edition", "match", "at", *EntryRow._fields), rows)


def add_ratings(db: Db, ladder: str, edition: int, rows: Sequence[RatingRow]) -> None:
    _insert(db, ratings, ("ladder", "edition", *RatingRow._fields), [(ladder, edition, *row) for row in rows])


def add_standings(
    db: Db, ladder: str, edition: int, rows: Sequence[StandingRow], closed: Collection[str]
) -> None:
    """With their rank counts, so that an account's deletion finds the two in step whenever it comes."""
    named = players.c.id.in_({row.player for row in rows})
    deleted = set(db.scalars(select(players.c.id).where(named, players.c.deleted)))
    rows = [r._replace(placed=False) if r.player in deleted and r.season not in closed else r for r in rows]
    _insert(db, standings, ("ladder", "edition", *StandingRow._fields), [(ladder, edition, *r) for r in rows])
    rank_counts.change(
        db, Counter(RankKey(ladder, edition, r.season, r.score, r.rounds) for r in rows if r.placed)
    )


def leftovers(db: Db, ladder: str) -> list[Leftover]:
    """Rows that can never count again: those of a dropped import, and the standings of an older edition."""
    rows = db.execute(select(imports.c.id, imports.c.state).filter_by(ladder=ladder)).all()
    dropped = [row.id for row in rows if row.state == "dropped"]
    older = {0, *(row.id for row in rows if row.state != "staging")} - {editions.number(db, ladder)}
    possible = [Leftover(table.name, e) for table in (entries, imported_matches) for e in dropped]
    rewritten = (standings, *(counts.table for counts in rank_counts.COUNT_TABLES), ratings)
    possible += [Leftover(table.name, e) for table in rewritten for e in sorted(older)]
    return [left for left in possible if db.execute(_keys(ladder, left).limit(1)).first()]


def clear(db: Db, ladder: str, left: Leftover, most: int) -> int:
    """Gives how many rows it deleted."""
    table = entries.metadata.tables[left.table]
    most = 1 if table is imported_matches else most
    return db.execute(
        delete(table).where(tuple_(*table.primary_key).in_(_keys(ladder, left).limit(most)))
    ).rowcount


def _keys(ladder: str, left: Leftover) -> Any:
    table = entries.metadata.tables[left.table]
    query = select(*table.primary_key).where(table.c.edition == left.edition).correlate(None)
    return query if table is imported_matches else query.where(table.c.ladder == ladder)


def _all(db: Db, table: Table, columns: Sequence[str], ladder: str) -> Iterator[Sequence[Any]]:
    query = select(*(table.c[name] for name in columns)).where(editions.of(table, ladder))
    return iter(db.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)))


def _insert(db: Db, table: Table, columns: Sequence[str], rows: list[Any], on_conflict: str = "") -> None:
    """Straight to the driver, as SQLAlchemy's work on each row would be done while the lock is held."""
    names = ", ".join(f'"{name}"' for name in columns)
    marks = ", ".join(["?" if db.dialect.name == "sqlite" else "%s"] * len(columns))
    if rows:
        db.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES ({marks}) {on_conflict}", rows)
