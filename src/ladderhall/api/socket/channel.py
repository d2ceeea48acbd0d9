"""An open socket, as a session uses it.

ASGI carries only the handshake. A task and a dozen awaits for each push would cost more than the move does,
so messages go straight between the session and uvicorn's protocol, which is extended here.
"""

import asyncio
import math
import struct
from typing import Any, Protocol

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from ladderhall.api import limits
from ladderhall.api.idle_connections import IdleConnections

EXTENSION = "ladderhall.channel"
"""Its key among the extensions of a socket's ASGI scope."""

# A hello's frame, and the handshake before it.
_BEFORE_HELLO = limits.LARGEST_HEAD + limits.LARGEST_MESSAGE
_MOST_UNREAD = 4 * 1024 * 1024


class Channel(Protocol):
    @property
    def stalled(self) -> bool:
        """Its peer has fallen behind with reading."""

    async def drained(self) -> None:
        """Returns once it is not stalled. A peer that stays behind is dropped."""

    async def read(self) -> bytes | None:
        """None once it has closed. Nothing is read while it is stalled."""

    def write(self, text: bytes) -> None: ...

    def hang_up(self, code: int) -> None: ...


class _Inbox:
    """In place of uvicorn's queue, for one reader, at a tenth of the memory."""

    __slots__ = ("_messages", "_reader")

    def __init__(self) -> None:
        self._messages: list[Any] = []
        self._reader: asyncio.Future[None] | None = None

    @property
    def awaited(self) -> bool:
        return self._reader is not None and not self._reader.done()

    def empty(self) -> bool:
        return not self._messages

    def put_nowait(self, message: Any) -> None:
        self._messages.append(message)
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    async def get(self) -> Any:
        if not self._messages:
            self._reader = asyncio.get_running_loop().create_future()
            await self._reader
        return self._messages.pop(0)


class SocketProtocol(WebSocketsSansIOProtocol):
    idle: IdleConnections
    stalled = False
    _before_hello: int | None = 0
    _heard_at = -math.inf
    _patience: asyncio.TimerHandle | None = None

    async def drained(self) -> None:
        await self.writable.wait()

    async def read(self) -> bytes | None:
        if self.stalled:
            await self.drained()
        if self.close_sent:
            return None
        message = await self._inbox.get()
        if self.read_paused and self._inbox.empty() and not self.transport.is_closing():
            self.read_paused = False
            self.transport.resume_reading()
        if isinstance(message, bytes):
            return message
        if message["type"] == "websocket.disconnect":
            return None
        return message.get("bytes") or (message.get("text") or "").encode()

    def write(self, text: bytes) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(_text_header(len(text)) + text)

    def hang_up(self, code: int) -> None:
        self._inbox.put_nowait({"type": "websocket.disconnect"})
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_close(code)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent, self.read_paused = True, False
            # Closing with anything unread would reset the connection, and lose the code.
            self.transport.resume_reading()
            self.close_timer = self.loop.call_later(self.close_timeout, self.transport.abort)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.queue = self._inbox = _Inbox()  # type: ignore[assignment]
        self.idle.enter(self.transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.idle.leave(self.transport)
        super().connection_lost(exc)
        self.resume_writing()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.stalled = True
        # One that reads nothing would never report its close.
        self._patience = self.loop.call_later(limits.SEND_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self.stalled = False
        if self._patience:
            self._patience.cancel()

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"channel": self}
        await super().run_asgi()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._before_hello is not None:
            self._before_hello += len(data)
        if self.stalled and self.transport.get_write_buffer_size() > _MOST_UNREAD:
            # Pings are answered whether or not the answers are read.
            self.transport.abort()
        elif (self._before_hello or 0) > _BEFORE_HELLO or len(self.frames) > limits.MOST_FRAGMENTS:
            self._close_as_too_big()

    def send_keepalive_ping(self) -> None:
        """A message shows as well as a pong does that the peer is there."""
        if (left := self._heard_at + (self.ping_interval or 0) - self.loop.time()) > 0.01:
            self.ping_timer = self.loop.call_later(left, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._drop_unsent()

    def send_receive_event_to_app(self) -> None:
        self._heard_at = self.loop.time()
        if self._before_hello is not None:
            self._before_hello = None
            self.idle.leave(self.transport)
        if self._inbox.awaited and len(self.frames) == 1 and self.frames[0].isascii():
            # Nothing is piling up, so reading need not be paused.
            self._inbox.put_nowait(bytes(self.frames.pop()))
        else:
            super().send_receive_event_to_app()

    def _close_as_too_big(self) -> None:
        if not self.transport.is_closing():
            self.conn.fail(1009, "message too big")
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.transport.close()
            self._drop_unsent()

    def _drop_unsent(self) -> None:
        """A close waits for the peer to take what is left, and its player would count as there meanwhile."""
        if self.transport.get_write_buffer_size():
            self.transport.abort()


def _text_header(size: int) -> bytes:
    """Of a whole, unmasked text frame (RFC 6455, 5.2). The library takes five times as long to make one."""
    if size < 126:
        return struct.pack("!BB", 0x81, size)
    return struct.pack("!BBH", 0x81, 126, size) if size < 1 << 16 else struct.pack("!BBQ", 0x81, 127, size)
