"""Runs a statement on the database's driver itself, at a quarter of SQLAlchemy's cost.

It is for what every batch of moves runs. Errors are SQLAlchemy's, but its events do not fire.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError


class Outcome(Struct, frozen=True):
    rows: Sequence[Any]
    changed: int


def on_driver(db: Connection, statement: str, parameters: Sequence[Any]) -> Outcome:
    """Runs it once for each set of parameters, in a transaction that has begun."""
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
