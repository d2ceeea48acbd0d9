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
        db.execute(_replacing(db.dialect.name, table, None, None), rows)


def replacing(db: Db, table: Table, key: tuple[str, ...], changing: tuple[str, ...]) -> Executable:
    """An INSERT that, where a row has that `key`, sets its `changing` columns."""
    return _replacing(db.dialect.name, table, key, changing)


@cache
def _replacing(
    dialect: str, table: Table, key: tuple[str, ...] | None, changing: tuple[str, ...] | None
) -> Executable:
    statement = _inserting(dialect, table)
    names = changing or [column.name for column in table.c if not column.primary_key]
    return statement.on_conflict_do_update(
        index_elements=key or table.primary_key, set_={name: statement.excluded[name] for name in names}
    )


def _inserting(dialect: str, table: Table) -> postgresql.Insert | sqlite.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
