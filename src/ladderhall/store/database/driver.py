"""Runs a statement on the database's driver itself, at a quarter of SQLAlchemy's cost.

It is for what every batch runs. Errors are SQLAlchemy's, but its events do not fire.

On PostgreSQL, inserts that follow each other go as one statement, which spares a round trip for each. They
are sent before anything else is, so the write sees them as if they had been sent at once.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError


class Outcome(Struct, frozen=True):
    rows: Sequence[Any]
    changed: int


_unsent: dict[Connection, dict[str, tuple[str, str]]] = {}
"""Each insert's statement and its one parameter, by table."""


def on_driver(db: Connection, statement: str, parameters: Sequence[Any]) -> Outcome:
    """Runs it once for each set of parameters, in a transaction that has begun."""
    send_inserts(db)
    failure = db.dialect.loaded_dbapi.Error
    try:
        cursor = db.connection.cursor()
        if len(parameters) == 1:
            cursor.execute(statement, parameters[0])
        else:
            cursor.executemany(statement, parameters)
        # psycopg would make an object for each column, only to say that there are some.
        has_rows = cursor.description if db.dialect.name == "sqlite" else cursor.rownumber is not None
        return Outcome(cursor.fetchall() if has_rows else (), cursor.rowcount)
    except failure as error:
        if db.dialect.is_disconnect(error, db.connection, None):
            db.invalidate()
        raise DBAPIError.instance(statement, None, error, failure, dialect=db.dialect) from error


@contextmanager
def joining_inserts(db: Connection) -> Iterator[None]:
    _unsent[db] = {}
    try:
        yield
        send_inserts(db)
    finally:
        del _unsent[db]


def insert_soon(db: Connection, table: str, statement: str, parameter: str) -> None:
    if (unsent := _unsent.get(db)) is None:
        on_driver(db, statement, [(parameter,)])
        return
    # The parts of one statement do not see each other's rows.
    if table in unsent:
        send_inserts(db)
    unsent[table] = statement, parameter


def send_inserts(db: Connection, *_: object) -> None:
    if unsent := _unsent.get(db):
        (*others, last), parameters = zip(*unsent.values(), strict=True)
        unsent.clear()
        parts = ", ".join(f"part{number} AS ({statement})" for number, statement in enumerate(others))
        on_driver(db, f"WITH {parts} {last}" if others else last, [parameters])
