"""Rows that can never count again: those of a dropped edition, and the standings of an older one."""

from typing import Any, NamedTuple

from sqlalchemy import Select, Table, delete, literal_column, select, tuple_

from ladderhall.core.ladders.record import import_prefix
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions, imported_players
from ladderhall.store.schema import editions as edition_rows
from ladderhall.store.schema import entries, rank_counts, ratings, recent_results, results, standings
from ladderhall.store.schema import imported_players as imported_rows


class Leftover(NamedTuple):
    table: Table
    edition: int


def find(db: Db, ladder: str) -> list[Leftover]:
    rows = db.execute(select(edition_rows.c.id, edition_rows.c.state).filter_by(ladder=ladder)).all()
    older = {0, *(row.id for row in rows if row.state != "staging")} - {editions.head(db, ladder).edition}
    rewritten = (ratings, standings, rank_counts, recent_results)
    possible = [Leftover(table, edition) for table in rewritten for edition in sorted(older)]
    dropped = [row.id for row in rows if row.state == "dropped"]
    # Players go last, since the rest refers to them.
    possible += [
        Leftover(table, edition) for table in (entries, results, imported_rows) for edition in dropped
    ]
    return [left for left in possible if db.execute(_keys(ladder, left).limit(1)).first()]


def clear(db: Db, ladder: str, left: Leftover, most: int) -> int:
    """Gives how many rows it deleted."""
    keys = _keys(ladder, left).limit(most)
    if left.table is imported_rows:
        return imported_players.remove(db, left.edition, list(db.scalars(keys)))
    return db.execute(delete(left.table).where(tuple_(*left.table.primary_key).in_(keys))).rowcount


def _keys(ladder: str, left: Leftover) -> Select[Any]:
    c = left.table.c
    query = select(*left.table.primary_key).correlate(None)
    if left.table is results:
        # An import's ids are a range of the index.
        prefix = import_prefix(left.edition)
        return query.where(c.ladder == ladder, c.id > prefix, c.id < f"{prefix}~")
    if left.table in (entries, imported_rows):
        return query.where(c.edition == left.edition, c.edition > literal_column("0"))
    return query.where(c.ladder == ladder, c.edition == left.edition)
