"""Connections that are slow, endless or too many, on a real server whose time limits are shortened."""

import json
import socket
import sys
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from ladderhall.api.middleware.rate_limits import SOCKETS_PER_PLAYER
from tests.commands.test_socket import close_code
from tests.fixtures.remote import open_socket, receive
from tests.fixtures.server import Server

IMPATIENT = """
from ladderhall.api import limits
limits.HEAD_SECONDS = limits.HELLO_SECONDS = 1.0
limits.BODY_SECONDS = 1.5
limits.MOST_WAITING = 16
from ladderhall.cli.main import app
app()
"""
HEAD = b"POST /v1/guests HTTP/1.1\r\nHost: hall\r\n"
CHUNKED = HEAD + b"Transfer-Encoding: chunked\r\n\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("connections")
    with Server(folder, command=[sys.executable, "-c", IMPATIENT, "serve"]) as running:
        yield running
        assert httpx.get(f"{running.url}/healthz").is_success
        assert running.errors == ""


@pytest.fixture
def dial(server):
    with ExitStack() as closing:

        def dial(sent=b""):
            line = closing.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
            line.sendall(sent)
            return line

        yield dial


def answer(line):
    reply = HTTPResponse(line)
    reply.begin()
    return reply.status, json.loads(reply.read()).get("code")


def rest(line):
    """Returns only once the server has hung up."""
    heard = b""
    with suppress(ConnectionError):
        while part := line.recv(65536):
            heard += part
    return heard


def test_whatever_stalls_is_let_go(server, dial):
    silent, in_headers, in_body = dial(), dial(HEAD), dial(HEAD + b"Content-Length: 9\r\n\r\n{")
    kept = dial(HEAD + b"\r\n")
    assert answer(kept) == (200, None)
    kept.sendall(b"\r\n")
    with open_socket(server) as mute:
        assert (receive(mute, "error")["code"], close_code(mute)) == ("unauthorized", 4401)
    assert answer(in_headers) == answer(in_body) == (408, "request_timeout")
    assert [rest(line) for line in (silent, in_headers, in_body)] == [b""] * 3
    assert b" 200 " not in rest(kept)


@pytest.mark.parametrize(
    "sent",
    [
        HEAD + b"Filler: " + b"x" * 33_000,
        HEAD + b"a: b\r\n" * 7000 + b"\r\n",
        b"GET /" + b"x" * 33_000,
        CHUNKED + b"0\r\n" + b"a: b\r\n" * 5500,
    ],
    ids=["one header", "many headers", "the path", "trailers"],
)
def test_a_head_past_the_limit_is_refused_before_it_ends(dial, sent):
    assert answer(dial(sent)) == (431, "headers_too_large")


def test_a_kept_connection_may_send_any_number_of_large_requests(dial):
    line = dial()
    for _ in range(3):
        line.sendall(
            HEAD + b"Filler: %s\r\nContent-Length: 60002\r\n\r\n{}%s" % (b"x" * 30_000, b" " * 60_000)
        )
        assert answer(line) == (200, None)


@pytest.mark.parametrize("apart", [False, True])
def test_a_request_that_offers_http_2_keeps_its_body(dial, apart):
    """Java's HttpClient and `curl --http2` make this offer with every request to an http:// address."""
    body, line = b'{"name": "h2c"}', dial()
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
    head = HEAD + offer + b"Content-Length: %d\r\n" % len(body)
    for _ in range(2):
        if apart:
            line.sendall(head + b"Expect: 100-continue\r\n\r\n")
            assert line.recv(100).startswith(b"HTTP/1.1 100")
        line.sendall(body if apart else head + b"\r\n" + body)
        reply = HTTPResponse(line)
        reply.begin()
        assert json.loads(reply.read())["player"]["name"] == "h2c"


def test_an_endless_pipeline_is_cut_off_and_a_short_one_is_answered(dial):
    request = b"GET /healthz HTTP/1.1\r\nHost: hall\r\n"
    assert (
        rest(dial((request + b"\r\n") * 9 + request + b"Connection: close\r\n\r\n")).count(b" 200 OK") == 10
    )
    assert rest(dial((request + b"\r\n") * 500)).count(b" 200 OK") < 100


def test_a_kept_connection_is_not_taken_for_a_pipeline_and_its_next_request_is_timed(dial):
    line = dial()
    for _ in range(70):
        line.sendall(b"GET /healthz HTTP/1.1\r\nHost: hall\r\n\r\n")
        assert answer(line) == (200, None)
    line.sendall(HEAD)
    assert answer(line) == (408, "request_timeout")


def test_a_client_that_leaves_in_the_middle_of_a_pipeline_logs_no_error(server, dial):
    for _ in range(10):
        dial((HEAD + b"\r\n") * 3).close()
    assert answer(dial(HEAD + b"\r\n")) == (200, None)
    assert server.errors == ""


@pytest.mark.parametrize("last", [b"", b"Connection: close\r\n"])
def test_a_reply_without_a_body_is_not_held_back(dial, last):
    line = dial(b"HEAD /healthz HTTP/1.1\r\nHost: hall\r\n" + last + b"\r\n")
    assert line.recv(4096).startswith(b"HTTP/1.1 200 OK")
    if not last:
        line.sendall(HEAD + b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n")
        assert line.recv(4096) == b"HTTP/1.1 100 Continue\r\n\r\n"
        line.sendall(b"{}")
        assert answer(line) == (200, None)


def test_a_refused_body_gets_no_second_reply_when_it_stalls(dial):
    heard = rest(dial(HEAD + b"Content-Length: 90000\r\n\r\n" + b" " * 70_000))
    assert (heard[:12], heard.count(b"HTTP/1.1 ")) == (b"HTTP/1.1 413", 1)


def test_the_slowest_connections_make_room_for_a_player(server, dial, join):
    slow = [dial(HEAD) for _ in range(100)]
    assert join(server).get("/me")["match"] is None
    # Those that were left alone get their 408 in the end.
    assert rest(slow[0]) == b""


def test_a_player_has_only_so_many_sockets_and_a_closed_one_makes_room(server, join):
    player = join(server)
    for _ in range(SOCKETS_PER_PLAYER - 1):
        player.connect()

    def another():
        with open_socket(server) as extra:
            extra.send(json.dumps({"type": "hello", "token": player.token}))
            first = json.loads(extra.recv(timeout=60))
            return first["type"] == "welcome" or (first["code"], first["retry_after"], close_code(extra))

    assert another() == ("too_many_requests", 10, 4429)
    player.socket.close()
    assert any(another() is True for _ in range(200))


def test_a_socket_that_floods_is_warned_and_then_closed(server, join):
    player, bystander = join(server), join(server)
    with suppress(ConnectionClosed):
        for _ in range(5000):
            player.send(type="ping")
    assert player.receive("error")["retry_after"] == 1
    assert close_code(player.socket) == 4429
    bystander.send(type="ping")
    bystander.receive("pong")


def test_a_message_in_endless_pieces_and_a_huge_hello_are_cut_off(server, join):
    with open_socket(server) as stranger:
        for line, pieces in [(join(server).socket, [" "] * 50_000), (stranger, [" " * 10_000] * 90)]:
            with suppress(ConnectionClosed):
                line.send(pieces)
            with pytest.raises(ConnectionClosed):
                receive(line, "error")
