"""The server's end of a socket: its messages, pings, limits and closing, on websockets' sans-I/O protocol."""

import asyncio
import logging
import struct
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar, cast

from starlette.types import ASGIApp
from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from ladderhall.api import limits
from ladderhall.api.server.handshake import Handshake, refusal, scope_of
from ladderhall.api.server.idle_connections import IdleConnections
from ladderhall.api.server.round_trips import PING, RoundTrips
from ladderhall.api.server.transport import Transport

T = TypeVar("T")

log = logging.getLogger(__name__)
# It would log each opening and closing.
_library_log = log.getChild("library")
_library_log.setLevel(logging.WARNING)

# A ping goes out after this much silence, and has as long to be answered.
PING_SECONDS = 5.0
CLOSE_SECONDS = 10.0
# A hello's frame, and the handshake before it.
_BEFORE_HELLO = limits.LARGEST_HEAD + limits.LARGEST_MESSAGE
_MOST_UNREAD = 4 * 1024 * 1024
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class WebSockets:
    """The connected sockets, and the tasks in which the app serves them. Either may outlast the other."""

    def __init__(self, app: ASGIApp, idle: IdleConnections) -> None:
        self.app = app
        self.idle = idle
        self.connected: set[WebSocket] = set()
        self.tasks: set[asyncio.Task[None]] = set()

    async def close(self, seconds: float) -> None:
        """Tells every client to connect again, and gives the sessions that long to end."""
        for socket in list(self.connected):
            socket.restart()
        if self.tasks:
            _, late = await asyncio.wait(self.tasks, timeout=seconds)
            for task in late:
                task.cancel()


class WebSocket(asyncio.Protocol):
    """A connection from its upgrade request on. It is also its session's `Channel`."""

    def __init__(self, sockets: WebSockets) -> None:
        self._sockets = sockets
        self._loop = asyncio.get_running_loop()
        self._wire = ServerProtocol(max_size=limits.LARGEST_FRAME, logger=_library_log)
        self._open = False
        """From the end of the handshake until either side begins to close."""
        self._before_hello: int | None = 0
        self._fragments: list[Frame] = []
        self._messages: list[bytes] = []
        self._reader: asyncio.Future[Any] | None = None
        self._take_at_once: Callable[[bytes], object]
        self._unparsed = 0
        """The bytes that the library holds of a frame that has not all come."""
        self._paused = False
        self._heard_at = self._loop.time()
        self._pinged = False
        self._timer: asyncio.TimerHandle | None = None
        """For the next ping while it is open, and then for the end of the closing."""
        self.lag = 0
        self._timed: tuple[RoundTrips, Callable[[], int]] | None = None
        self.stalled = False
        self._stall: tuple[asyncio.Event, asyncio.TimerHandle] | None = None

    async def drained(self) -> None:
        if self._stall:
            await self._stall[0].wait()

    async def read(self, take: Callable[[bytes], T | None]) -> T | None:
        while True:
            await self.drained()
            if self._messages:
                taken = take(self._messages.pop(0))
            elif self._open:
                self._resume_reading()
                self._reader, self._take_at_once = self._loop.create_future(), take
                taken = await self._reader
            else:
                return None
            if taken is not None:
                return taken

    def write(self, text: bytes) -> None:
        if self._open:
            self._transport.write(_text_header(len(text)) + text)

    def measure_lag(self, now: Callable[[], int]) -> None:
        self._timed = self._timed or (RoundTrips(), now)
        if self._open and self._timed[0].ask(now()):
            self._wire.send_ping(PING)
            self._flush()

    def hang_up(self, code: int) -> None:
        self._messages.clear()
        if self._open:
            self._wire.send_close(code)
            self._flush()
            self._begin_closing()
            # Closing with anything unread would reset the connection, and lose the code.
            self._resume_reading()

    def restart(self) -> None:
        """The session still reads the messages that have arrived."""
        self._wire.fail(CloseCode.SERVICE_RESTART)
        self._flush()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # uvicorn hands on the transport that `HttpLimits` gave it.
        self._transport = cast(Transport, transport)
        self._sockets.connected.add(self)
        self._sockets.idle.enter(self._transport)

    def data_received(self, data: bytes) -> None:
        between_messages = self._before_hello is None and not (self._unparsed or self._fragments)
        if between_messages and (text := _short_text(data)) is not None:
            self._pass_on(text, is_text=True)
        else:
            self._parse(data)

    def _parse(self, data: bytes) -> None:
        self._unparsed += len(data)
        self._wire.receive_data(data)
        if self._wire.handshake_exc:
            # The library has an answer only to some of the requests that it cannot read.
            answer = b"".join(self._wire.data_to_send()) or refusal(HTTPStatus.BAD_REQUEST).serialize()
            self._transport.write(answer)
            self._transport.close()
            return
        for event in self._wire.events_received():
            self._unparsed -= _size_as_sent(event) if isinstance(event, Frame) else self._unparsed
            if not isinstance(event, Frame):
                self._sockets.tasks.add(task := self._loop.create_task(self._serve(cast(Request, event))))
                task.add_done_callback(self._sockets.tasks.discard)
            elif event.opcode in _DATA:
                self._take(event)
            elif event.opcode is Opcode.PONG:
                self._heard_at, self._pinged = self._loop.time(), False
                if self._timed and event.data == PING:
                    self.lag = self._timed[0].answered(self._timed[1]())
        self._flush()
        if self._before_hello is not None:
            self._before_hello += len(data)
            if self._before_hello > _BEFORE_HELLO:
                self._fail(CloseCode.MESSAGE_TOO_BIG, "message too big")
        if self.stalled and self._transport.get_write_buffer_size() > _MOST_UNREAD:
            # Pings are answered whether or not the answers are read.
            self._transport.abort()

    def pause_writing(self) -> None:
        self.stalled = True
        # A client that reads nothing would never report its close.
        self._stall = asyncio.Event(), self._loop.call_later(limits.SEND_SECONDS, self._transport.abort)

    def resume_writing(self) -> None:
        if self._stall:
            drained, deadline = self._stall
            drained.set()
            deadline.cancel()
        self.stalled, self._stall = False, None

    def connection_lost(self, exc: Exception | None) -> None:
        self._sockets.connected.discard(self)
        self._sockets.idle.leave(self._transport)
        self._open = False
        self._wake_reader()
        self.resume_writing()
        if self._timer:
            self._timer.cancel()

    async def _serve(self, request: Request) -> None:
        try:
            if (response := self._wire.accept(request)).status_code != HTTPStatus.SWITCHING_PROTOCOLS:
                return self._respond(response)
            handshake = Handshake(response, self._respond)
            del response
            await self._sockets.app(
                scope_of(request, self._transport, self), handshake.receive, handshake.send
            )
        except Exception:
            log.exception("A socket's session failed")
            self.hang_up(CloseCode.INTERNAL_ERROR)
        finally:
            # Each does nothing if the app has already done its part.
            self._respond(refusal(HTTPStatus.INTERNAL_SERVER_ERROR))
            self.hang_up(CloseCode.NORMAL_CLOSURE)

    def _respond(self, response: Response) -> None:
        if self._wire.state is State.CONNECTING and not self._transport.is_closing():
            self._wire.send_response(response)
            if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                self._open = True
                self._timer = self._loop.call_later(PING_SECONDS, self._keep_alive)
            self._flush()

    def _take(self, frame: Frame) -> None:
        first, message = frame, frame.data
        if self._fragments or not frame.fin:
            self._fragments.append(frame)
            if len(self._fragments) > limits.MOST_FRAGMENTS:
                return self._fail(CloseCode.MESSAGE_TOO_BIG, "message too big")
            if not frame.fin:
                return None
            first, message = self._fragments[0], b"".join(each.data for each in self._fragments)
            self._fragments.clear()
        return self._pass_on(bytes(message), first.opcode is Opcode.TEXT)

    def _pass_on(self, message: bytes, is_text: bool) -> None:
        if not self._open:
            return None
        if not message.isascii() and is_text and not _is_utf8(message):
            return self._fail(CloseCode.INVALID_DATA, "invalid UTF-8")
        self._heard_at, self._pinged = self._loop.time(), False
        if self._before_hello is not None:
            self._before_hello = None
            self._sockets.idle.leave(self._transport)
        if (reader := self._reader) and not reader.done() and not self.stalled:
            try:
                if (taken := self._take_at_once(message)) is not None:
                    reader.set_result(taken)
            except Exception as error:
                reader.set_exception(error)
            return None
        self._messages.append(message)
        self._wake_reader()
        if not self._paused:
            # The session is busy, so further messages wait in the network's buffers.
            self._paused = True
            self._transport.pause_reading()
        return None

    def _wake_reader(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    def _resume_reading(self) -> None:
        if self._paused and not self._transport.is_closing():
            self._paused = False
            self._transport.resume_reading()

    def _keep_alive(self) -> None:
        if self._paused:
            # An answer would wait unread, and the client be blamed for a busy server.
            self._timer = self._loop.call_later(PING_SECONDS, self._keep_alive)
        elif self._pinged:
            self._fail(CloseCode.INTERNAL_ERROR, "keepalive ping timeout")
        elif (left := self._heard_at + PING_SECONDS - self._loop.time()) > 0.01:
            # A message shows as well as a pong does that the client is there.
            self._timer = self._loop.call_later(left, self._keep_alive)
        else:
            self._pinged = True
            self._wire.send_ping(b"")
            self._flush()
            self._timer = self._loop.call_later(PING_SECONDS, self._keep_alive)

    def _flush(self) -> None:
        for data in self._wire.data_to_send():
            if data:
                self._transport.write(data)
            else:
                # This is how the library says that the connection is over.
                self._begin_closing()
                self._transport.close()

    def _fail(self, code: CloseCode, reason: str) -> None:
        self._messages.clear()
        self._wire.fail(code, reason)
        self._flush()
        # A close waits for the client to take what is left, and its player would look connected meanwhile.
        if self._transport.get_write_buffer_size():
            self._transport.abort()

    def _begin_closing(self) -> None:
        if self._open:
            self._open = False
            self._wake_reader()
            cast(asyncio.TimerHandle, self._timer).cancel()
            self._timer = self._loop.call_later(CLOSE_SECONDS, self._transport.abort)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _short_text(data: bytes) -> bytes | None:
    """If `data` is one whole, masked text frame of under 126 bytes, as a move is (RFC 6455, 5.2).

    The library reads every other frame, and takes five times as long.
    """
    if 6 <= len(data) < 132 and data[0] == 0x81 and data[1] == 0x80 + len(data) - 6:
        return apply_mask(data[6:], data[2:6])
    return None


def _size_as_sent(frame: Frame) -> int:
    """With its header and mask."""
    size = len(frame.data)
    return size + (6 if size < 126 else 8 if size < 1 << 16 else 14)


def _text_header(size: int) -> bytes:
    """Of a whole, unmasked text frame (RFC 6455, 5.2). The library takes five times as long to make one."""
    if size < 126:
        return struct.pack("!BB", 0x81, size)
    return struct.pack("!BBH", 0x81, 126, size) if size < 1 << 16 else struct.pack("!BBQ", 0x81, 127, size)
