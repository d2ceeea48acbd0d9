"""Behind PgBouncer, which gives each transaction whichever session is free."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import psycopg
import pytest

from bench.postgres import PGBOUNCER_HINT, find_pgbouncer
from bench.relay import Relay
from ladderhall.cli.database_errors import with_remedy
from ladderhall.store.backups import transfer
from ladderhall.store.cluster import notify, outages
from ladderhall.store.database import engines
from ladderhall.store.database import transactions as store
from ladderhall.store.database.errors import CommitUnknown, DatabaseError, InUse
from ladderhall.store.database.locks import NOTHING, WHOLE_HALL
from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import migrate
from tests.commands.test_nodes import duel, move_once
from tests.fixtures.remote import Remote
from tests.fixtures.server import Server

LOCKS = """
    SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE locktype = 'advisory' AND datname = current_database()
"""


@pytest.fixture
def name(postgres, postgres_template):
    yield (name := postgres.create(postgres_template))
    postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def held():
    with ExitStack() as held:
        yield held


@pytest.fixture
def pooler(postgres, name, held):
    if (program := find_pgbouncer()) is None:
        pytest.skip(PGBOUNCER_HINT)
    # In turn, or a quiet pooler would give the same session every time, and hide what leans on that.
    return lambda name=name, **settings: held.enter_context(
        postgres.pooled(program, name, server_round_robin=1, **settings)
    )


@pytest.fixture(params=["direct", "transaction", "session"])
def url(request, postgres, name):
    if request.param == "direct":
        return postgres.url(name)
    return request.getfixturevalue("pooler")(pool_mode=request.param)


@pytest.fixture
def opened(held):
    return lambda url: held.enter_context(closing(Database(url)))


def ask(url, query):
    with psycopg.connect(url) as connection:
        return connection.execute(query).fetchone()[0]


def test_only_a_direct_connection_prepares_statements(url, opened, postgres, name):
    database = opened(url)
    for _ in range(10):
        with database.read() as db:
            prepared = db.exec_driver_sql("SELECT count(*) FROM pg_prepared_statements").scalar()
    assert (prepared > 0) == (url == postgres.url(name))


def test_a_claim_keeps_others_out_holds_no_snapshot_and_leaves_no_lock(url, opened, postgres, name):
    first, second = opened(url), opened(url)
    with first.claimed():
        for _ in range(10):
            first.keep_claim()
        with pytest.raises(InUse), second.claimed(shared=True):
            pass
        snapshots = f"""
            SELECT array_agg(backend_xmin::text) FROM pg_stat_activity
            WHERE datname = '{name}' AND state = 'idle in transaction'
        """
        assert ask(postgres.url(name), snapshots) == [None]
    assert ask(postgres.url(name), LOCKS) == 0
    with first.claimed(shared=True), second.claimed(shared=True):
        assert ask(postgres.url(name), LOCKS) == 2


def test_a_claim_outlasts_a_limit_on_idle_transactions_and_is_renewed(postgres, name, opened, monkeypatch):
    postgres.execute(f"ALTER DATABASE {name} SET idle_in_transaction_session_timeout = 200")
    began = f"SELECT min(xact_start) FROM pg_stat_activity WHERE datname = '{name}'"
    with (database := opened(postgres.url(name))).claimed():
        first = ask(postgres.url("postgres"), began)
        postgres.execute("SELECT pg_sleep(0.3)")
        database.keep_claim()
        assert ask(postgres.url("postgres"), began) == first
        monkeypatch.setattr(store, "_RENEW_CLAIM_SECONDS", 0)
        database.keep_claim()
        assert ask(postgres.url("postgres"), began) > first
        assert ask(postgres.url(name), LOCKS) == 1


def test_settings_hold_in_each_write_and_reach_no_other_client(pooler, opened, postgres, name):
    postgres.execute(f"ALTER DATABASE {name} SET synchronous_commit = off")
    url = pooler(default_pool_size=1)
    settings = "SELECT current_setting('synchronous_commit') || ' ' || current_setting('lock_timeout')"
    for wanted in (NOTHING, WHOLE_HALL):
        with opened(url).write(wanted) as db:
            assert db.exec_driver_sql(settings).scalar() == "on 200ms"
        assert ask(url, settings) == "off 0"


def test_writes_take_turns_among_fewer_sessions_than_writers(pooler, opened):
    database = opened(pooler(default_pool_size=3))

    def count(_):
        with database.write() as db:
            outages.beat(db, (outages.last_beat(db) or 0) + 1, test_clock=False)

    with database.claimed(), ThreadPoolExecutor(5) as threads:
        list(threads.map(count, range(60)))
    with database.read() as db:
        assert outages.last_beat(db) == 60


def test_a_frozen_writer_is_cut_off_but_keeps_its_claim(pooler, opened, postgres, name):
    frozen, waiting = opened(url := pooler()), opened(url)
    with frozen.claimed(shared=True):
        with pytest.raises(CommitUnknown), frozen.write():
            waiting.run(lambda _: None)
        assert ask(postgres.url(name), LOCKS) == 1


def test_a_slow_statement_is_told_from_a_stalled_connection(pooler, postgres, name, held):
    relay = held.enter_context(Relay(urlsplit(pooler()).port))
    database = held.enter_context(closing(Database(postgres.url(name, relay.port), silence=0.6)))
    with database.read() as db:
        db.exec_driver_sql("SELECT pg_sleep(0.9)")
    relay.trap("stall", "BEGIN")
    with pytest.raises(DatabaseError, match="stalled"), database.read():
        pass


def test_a_database_is_copied_in_and_out(pooler, opened, postgres):
    source, target = opened(pooler()), opened(pooler(postgres.create()))
    with source.write() as db:
        outages.beat(db, 7, test_clock=False)
    with transfer.stopped(source), transfer.contents(source) as contents:
        transfer.load(target, contents)
    with target.read() as db:
        assert outages.last_beat(db) == 7


def test_without_rings_the_other_nodes_are_polled(url, opened, postgres, name):
    with notify.listening(opened(url), lambda: ["other"]) as wait:
        assert wait(0) == ([] if url == postgres.url(name) else ["other"])


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [({"pool_mode": "statement"}, "in transaction mode"), ({"default_pool_size": 1}, "pool size")],
)
def test_a_pooler_that_cannot_work_is_refused_at_the_start(pooler, opened, monkeypatch, settings, remedy):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 1)
    database = opened(url := pooler(**settings))
    with pytest.raises(DatabaseError) as refused, database.claimed(shared=True):
        migrate(database)
    assert remedy in with_remedy(str(refused.value))
    with psycopg.connect(url, autocommit=True) as connection:
        assert connection.execute(LOCKS).fetchone() == (0,)


def test_players_on_two_nodes_play_through_a_small_pool(pooler, postgres, tmp_path, held):
    url = f"{pooler(postgres.create(), default_pool_size=5)}?pgbouncer=true"
    with Server(tmp_path, database=url) as first, Server(tmp_path, database=url) as second:
        players = [Remote(first, held), Remote(second, held)]
        match = duel(players)[0]["id"]
        seen = [move_once(players, match)["seq"] for _ in range(6)]
        assert seen == sorted(set(seen))
        assert "Cannot use the database" not in first.errors
