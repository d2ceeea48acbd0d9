import os
import sqlite3
import stat
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from ladderhall.store.database import engines
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import migrate

SMALL_WAL = 256 * 1024


@pytest.fixture
def file(tmp_path):
    before = os.umask(0o022)
    yield tmp_path / "hall.db"
    os.umask(before)


def modes(file):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in file.parent.iterdir()}


def test_a_new_database_is_private_before_any_server_has_claimed_it(file):
    with closing(Database(str(file))) as database:
        migrate(database)
        assert modes(file) == dict.fromkeys(["hall.db", "hall.db-wal", "hall.db-shm"], 0o600)
        with database.claimed():
            assert modes(file)["hall.db.lock"] == 0o600


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o666, 0o600), (0o640, 0o640)])
def test_serving_shuts_other_users_out_but_keeps_a_chosen_group(file, before, after):
    file.touch()
    file.chmod(before)
    file.with_name("hall.db.lock").touch()
    with closing(Database(str(file))) as database:
        migrate(database)
        assert modes(file)["hall.db-wal"] == before
        with database.claimed():
            found = modes(file)
    assert found.pop("hall.db.lock") == 0o600
    assert found == dict.fromkeys(["hall.db", "hall.db-wal", "hall.db-shm"], after)


def test_a_hard_link_is_refused_by_either_name_and_the_server_goes_on(file):
    with closing(Database(str(file))) as served, served.claimed():
        (link := file.with_name("link.db")).hardlink_to(file)
        for name in (link, file):
            with pytest.raises(DatabaseError, match="has 2 hard links"):
                Database(str(name))
        migrate(served)
    assert list(file.parent.glob("link.db?*")) == []


def test_a_file_that_was_moved_is_refused_until_its_server_has_stopped(file):
    with closing(Database(str(file))) as served, served.claimed():
        migrate(served)
        moved = file.rename(file.with_name("moved.db"))
        with pytest.raises(DatabaseError, match="open under another name"):
            Database(str(moved))
        assert list(file.parent.glob("moved.db?*")) == []
    with closing(Database(str(moved))) as database:
        migrate(database)


def test_a_symbolic_link_leads_to_the_same_lock(file):
    (link := file.with_name("link.db")).symlink_to(file)
    with (
        closing(Database(str(file))) as first,
        first.claimed(),
        closing(Database(str(link))) as second,
        pytest.raises(DatabaseError, match="Another Ladderhall server"),
        second.claimed(),
    ):
        pass


def test_an_old_sqlite_is_refused_by_its_version_before_anything_is_made(file, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(DatabaseError, match=r"has SQLite 3\.34\.1, and Ladderhall needs 3\.35"):
        Database(str(file))
    assert modes(file) == {}


@pytest.fixture
def filled(file, monkeypatch):
    """Gives a database with a small limit on its `-wal`, and a function that writes several times as much."""
    monkeypatch.setattr(engines, "CHECKPOINT_BYTES", SMALL_WAL)

    def fill():
        for _ in range(30):
            with database.write() as db:
                db.exec_driver_sql("INSERT INTO filler VALUES (zeroblob(30000))")
        return file.with_name("hall.db-wal").stat().st_size

    with closing(Database(str(file))) as database:
        with database.write() as db:
            db.exec_driver_sql("CREATE TABLE filler (bytes blob)")
        yield database, fill


def test_nobody_can_write_during_a_checkpoint(file, filled):
    database, fill = filled
    attempts = []

    def try_to_write(_db, _cursor, statement, *_):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(file, timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                    attempts.append("wrote")
                except sqlite3.OperationalError as error:
                    attempts.append(error.sqlite_errorname)

    event.listen(Engine, "after_cursor_execute", try_to_write)
    try:
        size = fill()
    finally:
        event.remove(Engine, "after_cursor_execute", try_to_write)
    assert set(attempts) == {"SQLITE_BUSY"}
    assert len(attempts) <= 5
    assert size < 1.5 * SMALL_WAL
    with database.read() as db:
        assert db.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0


def test_a_long_read_stops_no_write_and_the_wal_shrinks_after_it(filled):
    database, fill = filled
    with database.read() as db:
        assert db.exec_driver_sql("SELECT count(*) FROM filler").scalar() == 0
        assert fill() > 3 * SMALL_WAL
    assert fill() < 1.5 * SMALL_WAL
    with database.read() as db:
        assert db.exec_driver_sql("SELECT count(*) FROM filler").scalar() == 60
