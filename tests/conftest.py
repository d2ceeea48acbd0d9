import gc
import os
import shutil
import sys
from contextlib import closing

import pytest
from hypothesis import settings

from bench.postgres import INSTALL_HINT, Postgres, find_programs
from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import migrate
from tests.fixtures.receiver import Receiver

pytest.register_assert_rewrite("tests.fixtures.harness")

# With the defaults, a good part of the run goes to collecting among pytest's own objects.
gc.set_threshold(50_000, 20, 100)

# Otherwise each of the many processes that the tests start would compile the package afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--both-databases", action="store_true", help="run all of tests/hall on PostgreSQL too")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _failing_skips((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _failing_skips((yield), collector.config)


def _failing_skips(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if programs is None:
        pytest.skip(INSTALL_HINT)
    with Postgres(programs, "-c fsync=off -c deadlock_timeout=100ms") as running:
        yield running


def _migrated(location):
    with closing(Database(location)) as database:
        migrate(database)
    return location


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    return _migrated(str(tmp_path_factory.mktemp("template") / "hall.db"))


@pytest.fixture(scope="session")
def postgres_template(postgres):
    name = postgres.create()
    _migrated(postgres.url(name))
    return name


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_location(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "hall.db")
    postgres = request.getfixturevalue("postgres")
    return postgres.url(postgres.create())


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """A migrated database of each kind."""
    if request.param == "sqlite":
        yield str(shutil.copy(request.getfixturevalue("sqlite_template"), tmp_path))
        return
    postgres = request.getfixturevalue("postgres")
    name = postgres.create(request.getfixturevalue("postgres_template"))
    yield postgres.url(name)
    postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def open_receiver():
    opened = []

    def open_receiver(answer=None):
        opened.append(Receiver(answer))
        return opened[-1]

    yield open_receiver
    for receiver in opened:
        receiver.close()
