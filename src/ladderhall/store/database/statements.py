"""The statements that the two databases spell differently, or that are worth building only once."""

from collections.abc import Mapping
from functools import cache

from sqlalchemy import Executable, Table
from sqlalchemy.dialects import postgresql, sqlite

from ladderhall.store.database.transactions import Db


def upsert(db: Db, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes ON CONFLICT."""
    return _inserting(db.dialect.name, table)


def put(db: Db, table: Table, *rows: Mapping[str, object]) -> None:
    """Inserts whole rows, or replaces those with their primary keys."""
    if rows:
        db.execute(_replacing(db.dialect.name, table), rows)


@cache
def _replacing(dialect: str, table: Table) -> Executable:
    statement = _inserting(dialect, table)
    changing = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=changing)


def _inserting(dialect: str, table: Table) -> postgresql.Insert | sqlite.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
