from contextlib import ExitStack

import pytest

from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import migrate
from ladderhall.store.schema import metadata
from tests.scripted import Scripted, ScriptedLone
from tests.venue import Venue


@pytest.fixture(scope="session")
def opened_databases():
    with ExitStack() as closing:
        yield {}, closing


@pytest.fixture(params=["sqlite", "postgresql"])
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
        closing.callback(opened[request.param].close)
        migrate(opened[request.param])
    with opened[request.param].write() as db:
        for table in reversed(metadata.sorted_tables):
            db.execute(table.delete())
    return opened[request.param]


@pytest.fixture
def open_venue(database):
    """Every test here runs on both databases, and ends with standings that equal the ledger."""
    opened = []

    def open_venue(court=None, tiles=None, **settings):
        games = {"court": court or Scripted(), "tiles": tiles or ScriptedLone()}
        opened.append(Venue(database, games, **settings))
        return opened[0]

    yield open_venue
    for venue in opened:
        faults = venue.faults()
        venue.close()
        assert faults == []


@pytest.fixture
def venue(open_venue):
    return open_venue()
