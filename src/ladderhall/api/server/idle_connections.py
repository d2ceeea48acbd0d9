"""The bound on connections that are open and have asked for nothing."""

import asyncio
import time
from collections import OrderedDict

# A crowd that connects at once has not had the time to speak, so nobody is put out sooner than this.
_FAIR_SECONDS = 2.0


class IdleConnections:
    """Connections that have yet to say what they want. When it is full, the slowest make room."""

    def __init__(self, most: float) -> None:
        self._most = most
        self._since: OrderedDict[asyncio.Transport, float] = OrderedDict()

    def enter(self, transport: asyncio.Transport) -> None:
        now = time.monotonic()
        self._since.setdefault(transport, now)
        while len(self._since) > self._most:
            slowest, since = next(iter(self._since.items()))
            if now - since < _FAIR_SECONDS and len(self._since) <= 4 * self._most:
                return
            del self._since[slowest]
            slowest.abort()

    def leave(self, transport: asyncio.Transport) -> None:
        self._since.pop(transport, None)
