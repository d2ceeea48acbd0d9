"""uvicorn, set up with our limits on HTTP connections and our own protocol for sockets."""

import asyncio
import logging
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from ladderhall.api import limits
from ladderhall.api.middleware.settings import Admission
from ladderhall.api.server.backlog import Backlog
from ladderhall.api.server.http import HttpConnections, HttpLimits
from ladderhall.api.server.idle_connections import IdleConnections
from ladderhall.api.server.websocket import WebSocket, WebSockets

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 5


class WebServer(uvicorn.Server):
    def __init__(self, app: ASGIApp, admission: Admission, on_drain: Callable[[], None]) -> None:
        idle = IdleConnections(limits.MOST_WAITING * max(1, admission.rates))
        connections, websockets = HttpConnections(app, idle), WebSockets(app, idle)
        self._listeners: list[socket.socket] = []
        backlog = Backlog(self._listeners)

        # uvicorn makes a protocol for each connection, with arguments that only its own protocols need.
        class Http(HttpLimits):
            def __init__(self, **arguments: Any) -> None:
                super().__init__(HttpToolsProtocol(**arguments), connections)
                backlog.accept(lambda: HttpLimits(HttpToolsProtocol(**arguments), connections))

        class Socket(WebSocket):
            def __init__(self, **_: Any) -> None:
                super().__init__(websockets)

        config = uvicorn.Config(
            connections,
            http=Http,
            ws=Socket,
            lifespan="off",
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            # The app reads the proxies' headers itself.
            proxy_headers=False,
            timeout_graceful_shutdown=_DRAIN_SECONDS,
        )
        super().__init__(config)
        logging.getLogger("uvicorn.error").addFilter(_is_our_fault)
        self._websockets = websockets
        self._on_drain = on_drain

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._listeners += sockets or ()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("Draining")
        self._on_drain()
        await asyncio.gather(super().shutdown(sockets), self._websockets.close(_DRAIN_SECONDS))


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A client's nonsense is refused, and must not also be able to fill the log."""
    return not str(record.msg).startswith(("Invalid HTTP request", "Unsupported upgrade"))
