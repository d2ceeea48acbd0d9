"""Accepts the connections that are waiting behind one that the event loop has accepted.

uvloop accepts only one in each turn. A busy loop makes few turns, so a crowd would wait for many seconds in
the system's backlog, where it cannot even be refused.
"""

import asyncio
import socket
from collections.abc import Callable

MOST_AT_ONCE = 64


class Backlog:
    def __init__(self, listeners: list[socket.socket]) -> None:
        """The loop must be serving them, which makes them non-blocking."""
        self._listeners = listeners
        self._connecting: set[asyncio.Task[None]] = set()

    def accept(self, make_protocol: Callable[[], asyncio.Protocol]) -> None:
        for listener in self._listeners:
            for _ in range(MOST_AT_ONCE):
                try:
                    accepted, _address = listener.accept()
                except OSError:
                    # None is left. If it is anything else, the loop will meet it too.
                    break
                task = asyncio.get_running_loop().create_task(_connect(accepted, make_protocol))
                self._connecting.add(task)
                task.add_done_callback(self._connecting.discard)


async def _connect(accepted: socket.socket, make_protocol: Callable[[], asyncio.Protocol]) -> None:
    try:
        await asyncio.get_running_loop().connect_accepted_socket(make_protocol, accepted)
    except OSError:
        accepted.close()
