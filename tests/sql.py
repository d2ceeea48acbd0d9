"""Reaching into a database from outside its server."""

from contextlib import closing

from sqlalchemy import select

from ladderhall.store.database.transactions import Database
from ladderhall.store.schema import metadata


def run(location, statement, *rows):
    with closing(Database(location)) as database, database.write() as db:
        result = db.exec_driver_sql(statement) if isinstance(statement, str) else db.execute(statement, *rows)
        return result.all() if result.returns_rows else None


def every_row(location):
    with closing(Database(location)) as database, database.read() as db:
        return {t.name: db.execute(select(t).order_by(*t.primary_key)).all() for t in metadata.sorted_tables}
