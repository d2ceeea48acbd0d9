"""The server's end of a socket against the library's client, with no network between them."""

import asyncio
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from ladderhall.api.idle_connections import IdleConnections
from ladderhall.api.limits import MOST_FRAGMENTS
from ladderhall.api.socket.channel import SocketProtocol


class Ends:
    def __init__(self):
        self.client = ClientProtocol(parse_uri("ws://hall/"))
        self.transport = Mock(write=self.client.receive_data, is_closing=lambda: False)
        self.transport.get_extra_info.return_value = None
        self.accepted = asyncio.Event()
        config = uvicorn.Config(self.app, log_config=None, interface="asgi3", ws_per_message_deflate=False)
        self.server = SocketProtocol(config, ServerState(), {})
        self.server.idle = IdleConnections(1)

    async def app(self, scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        self.accepted.set()
        await asyncio.Event().wait()

    def flush(self):
        self.server.data_received(b"".join(self.client.data_to_send()))


@pytest.fixture
def run():
    async def connected(scenario):
        ends = Ends()
        ends.server.connection_made(ends.transport)
        ends.client.send_request(ends.client.connect())
        ends.flush()
        await ends.accepted.wait()
        ends.client.events_received()
        await asyncio.wait_for(scenario(ends), 60)

    return lambda scenario: asyncio.run(connected(scenario))


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_push_of_any_size_is_one_text_frame(run, size):
    async def scenario(ends):
        ends.server.write(b"x" * size)
        (frame,) = ends.client.events_received()
        assert (frame.opcode, frame.fin, bytes(frame.data)) == (Opcode.TEXT, True, b"x" * size)

    run(scenario)


def test_messages_are_read_in_order_and_reading_pauses_while_they_pile_up(run):
    async def scenario(ends):
        first, sent = asyncio.create_task(ends.server.read()), [b"1", "é".encode(), b"3"]
        await asyncio.sleep(0)
        for text in sent:
            ends.client.send_text(text)
        ends.flush()
        assert (await first, ends.server.read_paused) == (sent[0], True)
        assert [await ends.server.read() for _ in sent[1:]] == sent[1:]
        assert not ends.server.read_paused

    run(scenario)


@pytest.mark.parametrize("catches_up", [True, False])
def test_a_peer_that_stays_behind_with_reading_is_dropped(run, monkeypatch, catches_up):
    async def scenario(ends):
        ends.server.pause_writing()
        if catches_up:
            ends.server.resume_writing()
        for _ in range(3):
            await asyncio.sleep(0)
        assert ends.transport.abort.called != catches_up

    monkeypatch.setattr("ladderhall.api.limits.SEND_SECONDS", 0)
    run(scenario)


@pytest.mark.parametrize("spoke", [True, False])
def test_only_a_silent_peer_is_pinged(run, spoke):
    async def scenario(ends):
        if spoke:
            ends.client.send_text(b"{}")
            ends.flush()
        ends.server.send_keepalive_ping()
        assert [frame.opcode for frame in ends.client.events_received()] == ([] if spoke else [Opcode.PING])

    run(scenario)


@pytest.mark.parametrize("unsent", [0, 1])
@pytest.mark.parametrize("cause", ["no pong", "too big"])
def test_a_socket_that_is_given_up_does_not_wait_for_its_peer_to_read(run, cause, unsent):
    async def scenario(ends):
        ends.transport.get_write_buffer_size.return_value = unsent
        if cause == "no pong":
            ends.server.keepalive_timeout()
        else:
            ends.client.send_text(b"x", fin=False)
            for _ in range(MOST_FRAGMENTS):
                ends.client.send_continuation(b"x", fin=False)
            ends.flush()
        assert (ends.transport.close.called, ends.transport.abort.called) == (True, bool(unsent))

    run(scenario)
