"""A node that is stopped while it starts leaves nothing running that would keep its process alive."""

import asyncio
import threading
from contextlib import closing

import pytest

from ladderhall.node.node import Node
from ladderhall.rulebook.load import parse_rulebook
from ladderhall.services.clock import SystemClock
from ladderhall.services.hall import Hall
from ladderhall.store.database.transactions import Database
from tests.fixtures.harness import GAMES, RULEBOOK


@pytest.mark.both_databases
def test_its_threads_end(location):
    async def interrupt():
        asyncio.current_task().cancel()
        await asyncio.Event().wait()

    async def start(hall):
        node = Node(hall)
        # The last step of a start, by which the node is listening for other nodes.
        node.webhooks.start = interrupt
        async with node:
            pytest.fail("The start was not interrupted")

    before = set(threading.enumerate())
    with closing(Database(location)) as database:
        hall = Hall(database, parse_rulebook(RULEBOOK, GAMES, "bundled"), GAMES, SystemClock())
        with pytest.raises(asyncio.CancelledError):
            asyncio.run(start(hall))
    assert [thread.name for thread in set(threading.enumerate()) - before if not thread.daemon] == []
