from contextlib import ExitStack, closing

import pytest

from ladderhall.store.database.errors import Unavailable
from ladderhall.store.database.transactions import Database


def test_running_out_of_connections_is_not_blamed_on_the_database(location, monkeypatch):
    with closing(Database(location)) as database, ExitStack() as held:
        monkeypatch.setattr(database._engine.pool, "_timeout", 0.01)
        readers = (held.enter_context(database.read()) for _ in range(50))
        with pytest.raises(Unavailable, match="too busy"):
            list(readers)
