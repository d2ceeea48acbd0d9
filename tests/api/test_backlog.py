import asyncio
import socket
from contextlib import ExitStack

import pytest

from ladderhall.api.server.backlog import MOST_AT_ONCE, Backlog

uvloop = pytest.importorskip("uvloop")


def test_a_crowd_is_accepted_in_a_few_turns_of_the_loop():
    accepted = []

    class Noting(asyncio.Protocol):
        def connection_made(self, transport):
            accepted.append(
                transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
            )
            transport.close()

    async def turns(listener):
        backlog = Backlog([listener])

        def first_of_a_turn():
            backlog.accept(Noting)
            return Noting()

        async with await asyncio.get_running_loop().create_server(first_of_a_turn, sock=listener):
            with ExitStack() as crowd:
                for _ in range(MOST_AT_ONCE + 10):
                    crowd.enter_context(socket.create_connection(listener.getsockname()))
                for _ in range(10):
                    await asyncio.sleep(0)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        uvloop.run(turns(listener))
    assert len(accepted) == MOST_AT_ONCE + 10
    assert all(accepted)
