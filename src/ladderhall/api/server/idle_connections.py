"""The limit on connections that are open and have asked for nothing."""

import time
from collections import OrderedDict

from ladderhall.api.server.transport import Transport

# Many clients that connect at once have had no time to send anything, so none is dropped sooner than this.
_FAIR_SECONDS = 2.0


class IdleConnections:
    """Connections that owe a request or a hello. When there are too many, the slowest are dropped."""

    def __init__(self, most: float) -> None:
        self._most = most
        self._since: OrderedDict[Transport, float] = OrderedDict()

    def enter(self, transport: Transport) -> None:
        now = time.monotonic()
        self._since.setdefault(transport, now)
        while len(self._since) > self._most:
            slowest, since = next(iter(self._since.items()))
            if now - since < _FAIR_SECONDS and len(self._since) <= 4 * self._most:
                return
            del self._since[slowest]
            slowest.abort()

    def leave(self, transport: Transport) -> None:
        self._since.pop(transport, None)
