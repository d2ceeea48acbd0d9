"""Counts and logs requests. Only a route's template is kept, since a path or a query can hold a secret."""

import logging
import re
from collections.abc import Sequence
from functools import cached_property
from time import perf_counter

from fastapi.routing import iter_route_contexts
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ladderhall.node import metrics

log = logging.getLogger(__name__)

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_OUR_ID = re.compile(r"(?<=/)lh_[a-z2-7]{16}(?=/|$)")
# The status that nginx logs for this.
_CLIENT_LEFT = 499


class RequestLog:
    """Middleware. It finds the template itself, so that it has one for what is refused before routing."""

    def __init__(self, app: ASGIApp, routes: Sequence[BaseRoute]) -> None:
        self._app = app
        self._routes = routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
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
            self._record(scope["method"], scope["path"], status, perf_counter() - began)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = perf_counter()
        metrics.sockets_opened.inc()
        try:
            with metrics.sockets.track_inprogress():
                await self._app(scope, receive, send)
        finally:
            log.info("Socket closed", extra={"seconds": round(perf_counter() - began, 1)})

    def _record(self, method: str, path: str, status: int, seconds: float) -> None:
        route, known = self._template(method, path)
        # Any method on any route would make hundreds of series.
        label = method if known else "other"
        metrics.requests.labels(label, route, status).inc()
        metrics.request_time.labels(label, route).observe(seconds)
        level = logging.INFO if path.startswith("/v1/") else logging.DEBUG
        if log.isEnabledFor(level):
            fields = {"method": method if method in _METHODS else "other", "route": route, "status": status}
            ids = {"id": found[0]} if (found := _OUR_ID.search(path)) else {}
            log.log(level, "Request", extra={**fields, **ids, "ms": round(seconds * 1000, 1)})

    def _template(self, method: str, path: str) -> tuple[str, bool]:
        """Also says whether the route takes that method."""
        for pattern, template in self._templates.get((method, path.count("/")), ()):
            if pattern.match(path):
                return template, True
        if method in ("GET", "HEAD") and not path.startswith("/v1/"):
            return "files", True
        return "preflight" if method == "OPTIONS" else "unknown", False

    @cached_property
    def _templates(self) -> dict[tuple[str, int], list[tuple[re.Pattern[str], str]]]:
        found: dict[tuple[str, int], list[tuple[re.Pattern[str], str]]] = {}
        for route in iter_route_contexts(self._routes):
            for method in route.methods or ():
                path = route.path_format or ""
                found.setdefault((method, path.count("/")), []).append((route.path_regex, path))
        return found
