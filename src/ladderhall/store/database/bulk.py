"""The statements of a batch of moves or results. They go straight to the driver.

SQLite gets plain tuples. PostgreSQL gets all rows as one JSON value, which makes one round trip of them.
"""

from collections.abc import Collection, Sequence
from typing import Any, Literal, TypeAlias

from sqlalchemy import Table

from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.driver import insert_soon, on_driver
from ladderhall.store.database.transactions import Db

Rows: TypeAlias = Sequence[tuple[object, ...]]
_CASTS: dict[type, str] = {int: "::int8", bool: "::bool", str: ""}


class Lookup:
    """Some columns of the rows with given ids."""

    def __init__(self, table: Table, *columns: str) -> None:
        chosen = f"SELECT {_listed(columns)} FROM {table.name} WHERE id"
        self._sqlite = f"{chosen} IN (SELECT value FROM json_each(?))"
        self._postgresql = f"{chosen} = ANY (ARRAY (SELECT json_array_elements_text(%s::json)))"

    def run(self, db: Db, ids: Collection[str], lock: bool) -> Sequence[Any]:
        """Locks are taken in the order of the ids, as a `Change` does, so that writers cannot deadlock."""
        if not ids:
            return []
        locking = " ORDER BY id FOR NO KEY UPDATE" if lock else ""
        statement = self._sqlite if db.dialect.name == "sqlite" else self._postgresql + locking
        return on_driver(db, statement, [(as_json(list(ids)),)]).rows


class Insertion:
    """Rows with values for these columns, or for all.

    `existing` is what becomes of a row with the same `key`, which by default is the primary key.
    """

    def __init__(
        self,
        table: Table,
        *columns: str,
        existing: Literal["kept", "replaced"] | None = None,
        key: Sequence[str] = (),
    ) -> None:
        columns, key = columns or tuple(table.c.keys()), key or table.primary_key.columns.keys()
        self._table = table.name
        into = f"INSERT INTO {table.name} ({_listed(columns)})"
        settings = ", ".join(f'"{name}" = excluded."{name}"' for name in columns if name not in key)
        action = f"UPDATE SET {settings}" if existing == "replaced" else "NOTHING"
        conflict = f"ON CONFLICT ({_listed(key)}) DO {action}" if existing else ""
        self._sqlite = f"{into} VALUES ({', '.join('?' * len(columns))}) {conflict}"
        self._postgresql = f"{into} {_unpacked(table, columns)} {conflict}"

    def run(self, db: Db, rows: Rows) -> None:
        if rows and db.dialect.name == "sqlite":
            on_driver(db, self._sqlite, rows)
        elif rows:
            insert_soon(db, self._table, self._postgresql, as_json(rows))


class Change:
    """Each row has the new values of these columns, the id, and what `unchanged` must still be."""

    def __init__(self, table: Table, *columns: str, unchanged: str) -> None:
        name, key, guard = table.name, len(columns), len(columns) + 1
        settings = ", ".join(f'"{column}" = ?' for column in columns)
        self._sqlite = f"UPDATE {name} SET {settings} WHERE id = ? AND {unchanged} = ?"
        settings = ", ".join(f'"{column}" = new.c{number}' for number, column in enumerate(columns))
        names = ", ".join(f"c{number}" for number in range(guard + 1))
        self._postgresql = f"""
            UPDATE {name} SET {settings} FROM (
                SELECT given.* FROM ({_unpacked(table, (*columns, "id", unchanged))}) given ({names})
                JOIN {name} locked ON locked.id = given.c{key} ORDER BY locked.id FOR NO KEY UPDATE OF locked
            ) new WHERE id = new.c{key} AND {unchanged} = new.c{guard}
        """

    def run(self, db: Db, rows: Rows) -> int:
        """Gives how many were changed."""
        if not rows:
            return 0
        if db.dialect.name == "sqlite":
            return on_driver(db, self._sqlite, rows).changed
        return on_driver(db, self._postgresql, [(as_json(rows),)]).changed


def _unpacked(table: Table, columns: Sequence[str]) -> str:
    """It is terse, because psycopg parses a statement of over 4,096 bytes again each time."""
    casts = (_CASTS[table.c[column].type.python_type] for column in columns)
    values = (f"(r->>{number}){cast}" for number, cast in enumerate(casts))
    return f"SELECT {','.join(values)} FROM jsonb_array_elements(%s::jsonb) r"


def _listed(columns: Sequence[str]) -> str:
    return ",".join(f'"{column}"' for column in columns)
