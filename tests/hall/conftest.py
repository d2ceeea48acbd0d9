"""These tests run on SQLite. Those marked `both_databases` run on PostgreSQL too, as all do in CI.

Mark one that is the first to run some SQL, or that depends on locks, concurrency, collation or column types.
"""

from contextlib import ExitStack

import pytest
from sqlalchemy import event

from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import migrate
from ladderhall.store.schema import metadata
from tests.fixtures import lock_guard
from tests.fixtures.harness import Harness
from tests.fixtures.scripted import Scripted, ScriptedLone


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    chooses_its_own = any(mark.args[0] == "database" for mark in test.iter_markers("parametrize"))
    if "database" in metafunc.fixturenames and not chooses_its_own:
        both = test.get_closest_marker("both_databases") or metafunc.config.getoption("--both-databases")
        metafunc.parametrize("database", ["sqlite", "postgresql"] if both else ["sqlite"], indirect=True)


@pytest.fixture(scope="session")
def opened_databases():
    with ExitStack() as closing:
        yield {}, closing


def _skip_fsync(connection, _):
    """It guards against a loss of power only, and a test commits hundreds of times."""
    connection.execute("PRAGMA synchronous = OFF")


@pytest.fixture
def database(request, opened_databases, tmp_path_factory):
    """Emptied for each test. A new one would take longer to make and to warm up than most tests run."""
    opened, closing = opened_databases
    if request.param not in opened:
        if request.param == "sqlite":
            location = str(tmp_path_factory.mktemp("shared") / "hall.db")
        else:
            postgres = request.getfixturevalue("postgres")
            location = postgres.url(postgres.create())
        opened[request.param] = Database(location)
        if request.param == "sqlite":
            event.listen(opened["sqlite"]._engine, "connect", _skip_fsync)
        closing.callback(opened[request.param].close)
        migrate(opened[request.param])
        if request.param == "postgresql":
            lock_guard.install(opened[request.param])
    with opened[request.param].write() as db:
        for table in reversed(metadata.sorted_tables):
            db.execute(table.delete())
    return opened[request.param]


@pytest.fixture
def open_harness(database):
    """Every test here ends with standings that equal the ledger."""
    opened = []

    def open_harness(court=None, tiles=None, **settings):
        games = {"court": court or Scripted(), "tiles": tiles or ScriptedLone()}
        opened.append(Harness(database, games, **settings))
        return opened[0]

    yield open_harness
    for harness in opened:
        faults = harness.faults()
        harness.close()
        assert faults == []


@pytest.fixture
def harness(open_harness):
    return open_harness()
