"""Bounds on a connection, for what never reaches the app: requests that do not end.

uvicorn waits for ever for a request's end and keeps headers of any size, so its protocol is extended here.
"""

import asyncio
import logging
import socket
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle

from ladderhall.api import limits
from ladderhall.api.idle_connections import IdleConnections
from ladderhall.api.middleware.settings import Admission
from ladderhall.api.problems import problem_response
from ladderhall.api.socket.channel import SocketProtocol
from ladderhall.core.refusal import Refusal


class _Http(HttpToolsProtocol):
    idle: IdleConnections
    _timer: asyncio.TimerHandle | None = None
    _began = 0.0
    _overhead = 0
    """Bytes of the request being read that are not its body: the line, headers, chunk sizes and trailers."""
    _refusal: Refusal | None = None
    _answering: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Where the system has it, this drops a peer that takes nothing, also once we have closed our end.
        with suppress(AttributeError, OSError):
            unread = round(limits.UNREAD_SECONDS * 1000)
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, unread)
        self._wait()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        # uvicorn tells only the last request of a pipeline, and the first would write to a closed transport.
        if self._answering and not self._answering.response_complete:
            self._answering.disconnected = True
            self._answering.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._overhead += len(data)
        super().data_received(data)
        if self.transport.is_closing() or self.transport.get_protocol() is not self:
            return
        if self._overhead > limits.LARGEST_HEAD:
            self._refuse(_head_too_large())
        elif self.cycle is None or self.cycle.response_complete or self.cycle.more_body:
            self._wait()

    def handle_websocket_upgrade(self) -> None:
        self._stop_waiting()
        super().handle_websocket_upgrade()

    def on_headers_complete(self) -> None:
        # Raising is the only way to stop the parser, and leads to `send_400_response`.
        if (
            len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)
            > limits.LARGEST_HEAD
        ):
            self._refusal = _head_too_large()
        elif len(self.pipeline) >= limits.MOST_PIPELINED:
            self._refusal = Refusal(
                "too_many_requests", "Read the replies before sending more.", retry_after=1
            )
        if self._refusal:
            raise self._refusal
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._overhead -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._overhead = 0
        self._stop_waiting()
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        if self._refusal:
            self._refuse(self._refusal)
        else:
            super().send_400_response(msg)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _wait(self) -> None:
        if self._timer is None:
            self._began = self.loop.time()
            self._timer = self.loop.call_later(limits.HEAD_SECONDS, self._check_time)
            self.idle.enter(self.transport)

    def _stop_waiting(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
            self.idle.leave(self.transport)

    def _check_time(self) -> None:
        allowed, what = limits.HEAD_SECONDS, "headers"
        if self.cycle is not None and self.cycle.more_body and not self.cycle.response_complete:
            allowed, what = limits.body_seconds(self.cycle.scope["path"]), "body"
        if (left := self._began + allowed - self.loop.time()) > 0:
            self._timer = self.loop.call_later(left, self._check_time)
        elif what == "body" or self._overhead:
            self._refuse(Refusal("request_timeout", f"A request's {what} must arrive within {allowed:g} s."))
        else:
            # A browser opens spare connections, and would take a refusal for the reply to its next request.
            self.transport.close()

    def _refuse(self, refusal: Refusal) -> None:
        # Behind an unanswered request, the refusal would be taken for its reply.
        owed = self.pipeline or (self.cycle and not (self.cycle.more_body or self.cycle.response_complete))
        answered = self.cycle and self.cycle.more_body and self.cycle.response_started
        if not (owed or answered or self.transport.is_closing()):
            reply = problem_response(refusal)
            head = b"".join(b"%s: %s\r\n" % each for each in [*reply.raw_headers, (b"connection", b"close")])
            self.transport.write(STATUS_LINE[reply.status_code] + head + b"\r\n" + reply.body)
        self.transport.close()


def bounded_protocols(admission: Admission) -> dict[str, Any]:
    """Settings for `uvicorn.Config`."""
    shared = IdleConnections(limits.MOST_WAITING * max(1, admission.rates))

    class Http(_Http):
        idle = shared

    class Socket(SocketProtocol):
        idle = shared

    logging.getLogger("uvicorn.error").addFilter(_is_our_fault)
    # The app reads the proxies' headers itself.
    return {"http": Http, "ws": Socket, "ws_max_size": limits.LARGEST_FRAME, "proxy_headers": False}


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A client's nonsense is refused, and must not also be able to fill the log."""
    return not str(record.msg).startswith(("Invalid HTTP request", "Invalid UTF-8", "Unsupported upgrade"))


def _head_too_large() -> Refusal:
    detail = f"A request's address and headers may be at most {limits.LARGEST_HEAD // 1024} KiB."
    return Refusal("headers_too_large", detail)
