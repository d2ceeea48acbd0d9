"""The server's end of a socket against the library's client, with no network between them."""

import asyncio
from unittest.mock import Mock

import pytest
from starlette.responses import PlainTextResponse
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from ladderhall.api import limits
from ladderhall.api.server.idle_connections import IdleConnections
from ladderhall.api.server.transport import Transport
from ladderhall.api.server.websocket import CLOSE_SECONDS, PING_SECONDS, WebSocket, WebSockets


class Loop(asyncio.SelectorEventLoop):
    now = 0.0

    def time(self):
        return self.now


async def pass_time(seconds=0):
    asyncio.get_running_loop().now += seconds
    for _ in range(3):
        await asyncio.sleep(0)


async def accept(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    await asyncio.Event().wait()


class Ends:
    def __init__(self, app):
        self.client = ClientProtocol(parse_uri("ws://hall/a%20b?c=d"))
        self.transport = Mock(write=self.client.receive_data)
        self.transport.is_closing = lambda: self.transport.close.called or self.transport.abort.called
        self.transport.get_extra_info.return_value = ("::1", 80, 0, 0)
        self.transport.get_write_buffer_size.return_value = 0
        self.sockets = WebSockets(app, IdleConnections(1))
        self.server = WebSocket(self.sockets)
        self.server.connection_made(Transport(self.transport))

    def flush(self):
        self.server.data_received(b"".join(self.client.data_to_send()))

    def opcodes(self):
        return [frame.opcode for frame in self.client.events_received()]


def run(scenario, app=accept, **headers):
    async def connected():
        ends = Ends(app)
        request = ends.client.connect()
        request.headers.update(headers)
        ends.client.send_request(request)
        ends.flush()
        await pass_time()
        if ends.transport.close.called:
            ends.client.receive_eof()
        ends.response, *_ = ends.client.events_received()
        await scenario(ends)

    with asyncio.Runner(loop_factory=Loop) as runner:
        runner.run(connected())


def test_the_app_sees_the_request_and_may_refuse_it():
    async def app(scope, receive, send):
        seen = scope["path"], scope["query_string"], scope["client"], dict(scope["headers"])[b"origin"]
        await PlainTextResponse(repr(seen), 429, {"Retry-After": "3"})(scope, receive, send)

    async def scenario(ends):
        assert (ends.response.status_code, ends.response.headers["Retry-After"]) == (429, "3")
        assert ends.response.body == b"('/a b', b'c=d', ('::1', 80), b'http://site')"
        assert ends.transport.close.called

    run(scenario, app, Origin="http://site")


@pytest.mark.parametrize("headers", [{"Sec-WebSocket-Version": "8"}, {"Transfer-Encoding": "chunked"}])
def test_a_bad_handshake_is_refused(headers):
    async def scenario(ends):
        assert (ends.response.status_code, ends.transport.close.called) == (400, True)

    run(scenario, **headers)


@pytest.mark.parametrize("accepted", [True, False])
def test_a_bug_in_the_app_is_logged_and_ends_the_connection(accepted, caplog):
    async def app(scope, receive, send):
        if accepted:
            await send({"type": "websocket.accept"})
        raise KeyError("bug")

    async def scenario(ends):
        code = ends.client.close_rcvd.code if accepted else ends.response.status_code
        assert code == (1011 if accepted else 500)
        assert "KeyError: 'bug'" in caplog.text

    run(scenario, app)


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_push_of_any_size_is_one_text_frame(size):
    async def scenario(ends):
        ends.server.write(b"x" * size)
        (frame,) = ends.client.events_received()
        assert (frame.opcode, frame.fin, bytes(frame.data)) == (Opcode.TEXT, True, b"x" * size)

    run(scenario)


def test_messages_are_read_in_order_and_reading_pauses_while_they_pile_up():
    async def scenario(ends):
        first = asyncio.create_task(ends.server.read(bytes))
        await pass_time()
        ends.client.send_text(b"1")
        ends.client.send_text(b"\xc3", fin=False)
        ends.client.send_continuation(b"\xa9", fin=True)
        ends.client.send_binary(b"\xff")
        ends.flush()
        assert [await first, await ends.server.read(bytes), await ends.server.read(bytes)] == [
            b"1",
            "é".encode(),
            b"\xff",
        ]
        assert (ends.transport.pause_reading.call_count, ends.transport.resume_reading.call_count) == (1, 0)
        last = asyncio.create_task(ends.server.read(bytes))
        await pass_time()
        assert ends.transport.resume_reading.call_count == 1
        ends.server.connection_lost(None)
        assert await last is None

    run(scenario)


@pytest.mark.parametrize("cut", range(1, 16))
def test_the_end_of_a_frame_is_never_taken_for_a_frame(cut):
    async def scenario(ends):
        taken = []
        reading = asyncio.create_task(ends.server.read(taken.append))
        await pass_time()
        whole = b"\x81\x81\0\0\0\0x"
        holding_one = b"\x82\x8a\0\0\0\0abc" + whole
        for data in (whole, whole, holding_one[:cut], holding_one[cut:], whole + whole, whole):
            ends.server.data_received(data)
        assert taken == [b"x", b"x", b"abc" + whole, b"x", b"x", b"x"]
        # Inside a message in fragments, a new one is an error.
        ends.server.data_received(b"\x01\x81\0\0\0\0x")
        ends.server.data_received(whole)
        assert (len(taken), ends.client.close_rcvd.code, await reading) == (6, 1002, None)

    run(scenario)


def test_a_message_just_before_the_clients_close_is_still_read():
    async def scenario(ends):
        ends.client.send_text(b"move")
        ends.client.send_close(1000)
        ends.flush()
        assert [await ends.server.read(bytes), await ends.server.read(bytes)] == [b"move", None]
        assert (ends.client.close_rcvd.code, ends.transport.close.called) == (1000, True)

    run(scenario)


@pytest.mark.parametrize("catches_up", [True, False])
def test_a_client_that_stays_behind_with_reading_is_dropped(catches_up):
    async def scenario(ends):
        ends.server.pause_writing()
        drained = asyncio.create_task(ends.server.drained())
        await pass_time()
        if catches_up:
            ends.server.resume_writing()
        await pass_time(limits.SEND_SECONDS)
        assert (ends.transport.abort.called, drained.done()) == (not catches_up, catches_up)

    run(scenario)


def test_a_client_is_not_given_up_while_it_is_the_server_that_does_not_read():
    async def scenario(ends):
        ends.client.send_text(b"waits for a busy session")
        ends.flush()
        assert ends.transport.pause_reading.called
        for _ in range(4):
            await pass_time(PING_SECONDS)
        assert not ends.transport.is_closing()
        assert await ends.server.read(bytes) == b"waits for a busy session"
        reading = asyncio.create_task(ends.server.read(bytes))
        for _ in range(3):
            await pass_time(PING_SECONDS)
        assert (ends.client.close_rcvd.code, await reading) == (1011, None)

    run(scenario)


def test_only_a_silent_client_is_pinged_and_one_that_answers_stays():
    async def scenario(ends):
        reading = asyncio.create_task(ends.server.read(bytes))
        await pass_time()
        await pass_time(PING_SECONDS - 1)
        ends.client.send_text(b"{}")
        ends.flush()
        await pass_time(1)
        assert (await reading, ends.opcodes()) == (b"{}", [])
        for _ in range(3):
            await pass_time(PING_SECONDS)
            assert ends.opcodes() == [Opcode.PING]
            ends.flush()
        assert not ends.transport.is_closing()

    run(scenario)


@pytest.mark.parametrize("unsent", [0, 1])
@pytest.mark.parametrize(
    ("cause", "code"), [("no pong", 1011), ("fragments", 1009), ("huge hello", 1009), ("not UTF-8", 1007)]
)
def test_a_socket_that_is_given_up_does_not_wait_for_its_client_to_read(cause, code, unsent):
    async def scenario(ends):
        ends.transport.get_write_buffer_size.return_value = unsent
        if cause == "no pong":
            await pass_time(PING_SECONDS)
            await pass_time(PING_SECONDS)
        elif cause == "fragments":
            ends.client.send_text(b"x", fin=False)
            for _ in range(limits.MOST_FRAGMENTS):
                ends.client.send_continuation(b"x", fin=False)
            ends.flush()
        else:
            ends.client.send_text(*((b"x" * 100_000, False) if cause == "huge hello" else (b"\xff",)))
            ends.flush()
        assert (ends.client.close_rcvd.code, await ends.server.read(bytes)) == (code, None)
        assert (ends.transport.close.called, ends.transport.abort.called) == (True, bool(unsent))

    run(scenario)


@pytest.mark.parametrize("answers", [True, False])
def test_hanging_up_waits_a_while_for_the_clients_close(answers):
    async def scenario(ends):
        ends.server.hang_up(4401)
        ends.server.write(b"late")
        assert (ends.opcodes(), ends.client.close_rcvd.code) == ([Opcode.CLOSE], 4401)
        assert not ends.transport.is_closing()
        if answers:
            ends.flush()
            ends.server.connection_lost(None)
        await pass_time(CLOSE_SECONDS)
        assert (ends.transport.close.called, ends.transport.abort.called) == (answers, not answers)

    run(scenario)


def test_draining_closes_with_1012_and_cancels_a_session_that_does_not_end():
    async def scenario(ends):
        closing = asyncio.create_task(ends.sockets.close(5))
        await pass_time()
        assert (ends.client.close_rcvd.code, len(ends.sockets.tasks)) == (1012, 1)
        await pass_time(5)
        await closing
        await pass_time()
        assert not ends.sockets.tasks

    run(scenario)


def test_lag_is_timed_from_the_servers_own_ping():
    async def scenario(ends):
        loop = asyncio.get_running_loop()
        for _ in range(2):
            ends.server.measure_lag(lambda: round(loop.time() * 1000))
        assert (ends.opcodes(), ends.server.lag) == ([Opcode.PING], 0)
        await pass_time(0.25)
        ends.flush()
        assert ends.server.lag == 250

    run(scenario)
