import pytest
from sqlalchemy.exc import IntegrityError

from ladderhall.store.database import locks
from ladderhall.store.schema import metadata
from tests.fixtures.lock_guard import OWNERS, UNOWNED


def test_every_table_has_an_owner_or_a_reason_to_have_none():
    assert sorted([*OWNERS, *UNOWNED]) == sorted(metadata.tables)


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_row_is_changed_only_under_its_own_lock(node):
    player = node.guest()

    def rename(work, locked):
        locks.take_one(work.db, "player", locked)
        work.db.exec_driver_sql("UPDATE players SET name = 'Ann'")

    node.write(rename, player)
    with pytest.raises(IntegrityError, match=f"UPDATE on players without the lock of player {player}"):
        node.write(rename, "another")
