import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.fixtures.harness import START
from tests.fixtures.remote import open_socket, receive
from tests.fixtures.server import ADMIN_KEY, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("socket"), "--test-clock", START) as running:
        yield running
        assert running.errors == ""


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        receive(socket, "never")
    return closed.value.rcvd and closed.value.rcvd.code


@pytest.mark.parametrize(
    ("first", "code", "closed_with"),
    [
        ('{"type": "hello", "token": "wrong"}', "unauthorized", 4401),
        (json.dumps({"type": "hello", "token": ADMIN_KEY}), "forbidden", 4403),
        ('{"type": "ping"}', "unauthorized", 4401),
        ("hello", "invalid_request", 4422),
    ],
)
def test_a_bad_hello_is_refused_and_closed(server, first, code, closed_with):
    with open_socket(server) as socket:
        socket.send(first)
        assert (receive(socket, "error")["code"], close_code(socket)) == (code, closed_with)


def test_a_move_is_answered_by_a_push_and_a_stale_one_by_the_true_state(server, join):
    player = join(server)
    player.post("/matches", mode="court-practice")
    match = player.asked()
    move = {
        "type": "move",
        "match": match["id"],
        "ask": match["you"]["ask"],
        "move": match["you"]["moves"][0],
    }
    player.send(**move)
    after = player.asked()
    assert after == player.get(f"/matches/{match['id']}")
    assert after["you"]["ask"] == match["you"]["ask"] + 1
    player.send(**move)
    error = player.receive("error")
    assert (error["code"], error["current"]) == ("stale_move", after)


def test_bad_messages_get_codes_change_nothing_and_leave_the_socket_open(server, join):
    player, stranger = join(server), join(server)
    player.post("/matches", mode="court-practice")
    match, others = player.asked(), stranger.post("/matches", mode="court-practice")["id"]
    move = {"type": "move", "match": match["id"], "ask": match["you"]["ask"], "move": "nonsense"}
    for message, code in [
        (json.dumps(move), "illegal_move"),
        (json.dumps(move | {"match": others}), "forbidden"),
        (json.dumps(move | {"match": "\0"}), "not_found"),
        (json.dumps(move | {"ask": None}), "invalid_request"),
        (json.dumps(move | {"move": "x" * 70_000}), "too_large"),
        (json.dumps({"type": "hello", "token": stranger.token}), "invalid_request"),
        ('{"type": "dance"}', "invalid_request"),
        ("[" * 20_000, "invalid_request"),
        (b"\xff\x00", "invalid_request"),
        ("", "invalid_request"),
    ]:
        player.socket.send(message)
        assert player.receive("error")["code"] == code
    assert player.get(f"/matches/{match['id']}") == match


def test_a_frame_past_the_hard_limit_closes_only_that_socket(server, join):
    player = join(server)
    with pytest.raises(ConnectionClosed):  # noqa: PT012 - either call may be the one that notices
        player.socket.send("x" * (2**20 + 1))
        player.receive("never")
    player.connect()


def test_visible_is_echoed_and_ping_is_answered(server, join):
    player = join(server)
    player.send(type="visible", visible=False)
    assert player.receive("visible") == {"type": "visible", "visible": False}
    player.send(type="ping")
    assert player.receive("pong") == {"type": "pong", "now": server.advance(0)}


def test_tickets_are_pushed_and_a_closed_socket_loses_its_own(server, join):
    first, second = join(server), join(server)
    for player in (first, second):
        ticket = player.post("/tickets", mode="court-ranked")
    assert first.receive("ticket", lambda pushed: pushed["ticket"]["waiting"] == 2)["ticket"]["starts_at"]
    second.socket.close()
    server.advance(15)
    assert first.receive("ticket")["ticket"]["waiting"] == 1
    assert second.get(f"/tickets/{ticket['id']}")["state"] == "cancelled"


def test_each_new_socket_is_brought_up_to_date(server, join):
    player = join(server)
    player.post("/matches", mode="court-practice")
    match = player.asked()
    player.connect()
    assert player.receive("match")["match"] == match


def test_a_spectator_is_pushed_the_public_view_and_a_stranger_nothing(server, join):
    host, spectator, stranger = join(server), join(server), join(server)
    code = host.post("/rooms", mode="tiles-room")["code"]
    spectator.post(f"/rooms/{code}/watch")
    host.post(f"/rooms/{code}/bots")
    match = host.post(f"/rooms/{code}/start")["match"]
    assert spectator.receive("room", lambda pushed: pushed["room"]["match"])["room"]["match"] == match
    for watcher in (stranger, spectator):
        watcher.send(type="watch", match=match)
    assert stranger.receive("error")["code"] == "forbidden"
    first = spectator.receive("match")["match"]
    you = host.asked()["you"]
    host.post(f"/matches/{match}/moves", ask=you["ask"], move=you["moves"][0])
    later = spectator.receive("match", lambda pushed: pushed["match"]["seq"] > first["seq"])["match"]
    assert (later["you"], later["view"]["hand"]) == (None, [])
    stranger.send(type="ping")
    assert json.loads(stranger.socket.recv(timeout=60))["type"] == "pong"


def test_a_watched_tournament_says_when_it_has_changed(server, join):
    watcher, entrant = join(server), join(server)
    tournament = watcher.get("/tournaments")["tournaments"][0]["id"]
    watcher.send(type="watch", tournament=tournament)
    first = watcher.receive("tournament")["tournament"]
    entrant.post(f"/tournaments/{tournament}/register")
    assert watcher.receive("tournament")["tournament"] == {"id": tournament, "seq": first["seq"] + 1}


@pytest.mark.parametrize("path", ["/me/token", "/me/tokens", "/me"])
def test_revoking_a_token_closes_its_sockets_and_no_others(server, join, path):
    player, bystander = join(server), join(server)
    first = player.socket
    player.connect()
    player.http.delete(path).raise_for_status()
    assert close_code(first) == close_code(player.socket) == 4401
    bystander.send(type="ping")
    bystander.receive("pong")
