"""One connection to PostgreSQL stalls, and stays so."""

from contextlib import closing

import pytest

from bench.relay import Relay
from ladderhall.store.cluster import notify, outages
from ladderhall.store.database import engines
from ladderhall.store.database.errors import CommitUnknown, DatabaseError
from ladderhall.store.database.postgres_connection import PostgresConnection
from ladderhall.store.database.transactions import Database


@pytest.fixture
def relay(postgres):
    with Relay(postgres.port) as relay:
        yield relay


@pytest.fixture
def database(postgres, postgres_template, relay):
    url = postgres.url(postgres.create(postgres_template), relay.port)
    with closing(Database(url, silence=0.3)) as database:
        yield database


def beat(database, at):
    with database.write() as db:
        outages.beat(db, at, test_clock=False)


@pytest.mark.parametrize(("fate", "stored"), [("stall", 1), ("stall-replies", 2), ("cut", 2)])
def test_a_commit_without_an_answer_is_given_up_and_its_locks_are_freed(database, relay, fate, stored):
    beat(database, 1)
    relay.trap(fate, "heartbeat", "COMMIT")
    with pytest.raises(CommitUnknown):
        beat(database, 2)
    with database.write() as db:
        assert outages.last_beat(db) == stored


def test_a_slow_statement_is_waited_for(database):
    with database.read() as db:
        assert db.exec_driver_sql("SELECT 1 FROM pg_sleep(0.8)").scalar() == 1


def test_it_is_given_up_when_postgresql_cannot_be_asked(database, relay, monkeypatch):
    beat(database, 1)
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 0.2)
    with pytest.raises(DatabaseError, match="stalled"), database.read() as db:  # noqa: PT012
        relay.trap("stall", "pg_stat_activity")
        db.exec_driver_sql("SELECT pg_sleep(60)")


def test_a_listener_notices(database, relay, monkeypatch):
    monkeypatch.setattr(notify, "_LISTEN_AGAIN_SECONDS", 0)
    with pytest.raises(DatabaseError, match="stalled"), notify.listening(database, list) as wait:  # noqa: PT012
        relay.trap("stall", "LISTEN")
        wait(0)


def test_a_listener_that_hears_nothing_is_not_taken_for_stalled(database, monkeypatch):
    asked = []
    monkeypatch.setattr(PostgresConnection, "_is_stalled", lambda *_: asked.append(True))
    with notify.listening(database, list) as hear:
        assert [hear(0.02) for _ in range(20)] == [[]] * 20
    assert asked == []
