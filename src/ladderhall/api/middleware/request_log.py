"""Counts and logs requests. Only a route's template is kept, since a path or a query can hold a secret."""

import logging
import re
from functools import cache
from time import perf_counter

from prometheus_client import Counter, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ladderhall.api.routing.routes import ROUTE
from ladderhall.node import metrics

log = logging.getLogger(__name__)

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_OUR_ID = re.compile(r"(?<=/)lh_[a-z2-7]{16}(?=/|$)")
# The status that nginx logs for this.
_CLIENT_LEFT = 499


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._socket(scope, receive, send)
        began, status = perf_counter(), _CLIENT_LEFT

        async def noting(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = int(message["status"])
            await send(message)

        try:
            await self._app(scope, receive, noting)
        except Exception:
            status = 500
            raise
        finally:
            _record(scope, status, perf_counter() - began)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = perf_counter()
        metrics.sockets_opened.inc()
        try:
            with metrics.sockets.track_inprogress():
                await self._app(scope, receive, send)
        finally:
            log.info("Socket closed", extra={"seconds": round(perf_counter() - began, 1)})


def _record(scope: Scope, status: int, seconds: float) -> None:
    method, path = scope["method"], scope["path"]
    if found := scope[ROUTE]:
        label, route = method, found.template
    elif method in ("GET", "HEAD") and not path.startswith("/v1/"):
        label, route = method, "files"
    else:
        # Any method on any route would make hundreds of series.
        label, route = "other", "preflight" if method == "OPTIONS" else "unknown"
    count, times = _series(label, route, status)
    count.inc()
    times.observe(seconds)
    level = logging.INFO if path.startswith("/v1/") else logging.DEBUG
    if log.isEnabledFor(level):
        fields = {"method": method if method in _METHODS else "other", "route": route, "status": status}
        ids = {"id": named[0]} if (named := _OUR_ID.search(path)) else {}
        log.log(level, "Request", extra={**fields, **ids, "ms": round(seconds * 1000, 1)})


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return metrics.requests.labels(method, route, status), metrics.request_time.labels(method, route)
