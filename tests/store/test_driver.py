"""A statement that goes straight to the driver fails as any other does."""

import pytest
from sqlalchemy.exc import IntegrityError

from ladderhall.store.database.driver import on_driver
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.database.transactions import Database


def test_its_writes_commit_and_roll_back_with_the_transaction(tmp_path):
    database, add = Database(str(tmp_path / "hall.db")), "INSERT INTO names VALUES (?)"
    with database.write() as db:
        on_driver(db, "CREATE TABLE names (name text UNIQUE)", [()])
        assert on_driver(db, add, [("a",), ("b",)]).changed == 2
    with pytest.raises(IntegrityError) as failure, database.write() as db:
        on_driver(db, add, [("secret",), ("a",)])
    assert "secret" not in str(failure.value)
    with database.read() as db:
        assert on_driver(db, "SELECT name FROM names ORDER BY name", [()]).rows == [("a",), ("b",)]
    database.close()


def test_a_connection_that_is_lost_under_it_is_not_used_again(postgres):
    database = Database(postgres.url(postgres.create()))
    with pytest.raises(DatabaseError, match="Cannot use the database"), database.write() as db:
        on_driver(db, "SELECT pg_terminate_backend(pg_backend_pid())", [()])
    with database.write() as db:
        assert on_driver(db, "SELECT %s::int", [(7,)]).rows == [(7,)]
    database.close()
