"""Real processes that share a database."""

import signal
import subprocess
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.fixtures.server import LADDERHALL, Server, environment

OFFER = {"kind": "description", "type": "offer", "sdp": "v=0"}


@pytest.fixture
def shared(postgres):
    """An empty database, so that the first nodes also migrate it."""
    return postgres.url(postgres.create())


def duel(players):
    for player in players:
        player.post("/tickets", mode="tiles-ranked")
    return [player.receive("match")["match"] for player in players]


def move_once(players, match):
    """Whoever is asked moves, and the other is told."""
    shown = [(player, player.get(f"/matches/{match}")) for player in players]
    (mover, asked), (other, _) = sorted(shown, key=lambda pair: not pair[1]["you"]["moves"])
    you = asked["you"]
    seq = mover.post(f"/matches/{match}/moves", ask=you["ask"], move=you["moves"][0])["seq"]
    return other.receive("match", lambda message: message["match"]["seq"] >= seq)["match"]


def closed_with(player):
    with pytest.raises(ConnectionClosed) as closed:
        player.receive("nothing")
    return closed.value.rcvd.code


def test_players_on_different_nodes_meet_play_talk_and_outlast_a_drain(tmp_path, shared, join):
    settings = {"database": shared, "LADDERHALL_RELAY_ONLY": "false"}
    with Server(tmp_path, **settings) as first, Server(tmp_path, **settings) as second:
        players = near, far = join(first), join(second)
        code = near.post("/rooms", mode="tiles-room")["code"]
        far.post(f"/rooms/{code}/join")
        near.receive("room", lambda message: far.id in str(message))
        near.post(f"/rooms/{code}/start")
        match = far.receive("match")["match"]["id"]
        move_once(players, match)

        for player in players:
            player.send(type="voice", match=match, joined=True, microphone=True)
        rosters = [p.receive("voice", lambda m: len(m["voice"]["members"]) == 2)["voice"] for p in players]
        near.send(type="signal", to=rosters[1]["session"], signal=OFFER)
        assert far.receive("signal") == {"type": "signal", "from": rosters[0]["session"], "signal": OFFER}

        first.process.send_signal(signal.SIGTERM)
        assert (closed_with(near), first.process.wait(60)) == (1012, 0)
        far.receive("voice", lambda message: len(message["voice"]["members"]) == 1)
        near.server, near.http.base_url = second, f"{second.url}/v1"
        near.connect()
        assert {seat["presence"] for seat in move_once(players, match)["seats"]} == {"present"}
        assert "Traceback" not in first.errors


def test_a_token_revoked_on_one_node_closes_its_sockets_on_another(tmp_path, shared, join):
    with Server(tmp_path, database=shared) as first, Server(tmp_path, database=shared) as second:
        player = join(first)
        player.http.delete(f"{second.url}/v1/me/token").raise_for_status()
        assert closed_with(player) == 4401


def workers_of(server):
    pid = server.process.pid
    return set(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it finds the workers in Linux's /proc")
def test_workers_share_a_port_are_replaced_and_stop_together(tmp_path, shared, join):
    with Server(tmp_path, "--workers", 2, database=shared, admin_key=None) as server:
        assert server.printed.count("no admin key") == 1
        players = [join(server), join(server)]
        match = duel(players)[0]["id"]
        move_once(players, match)
        first = workers_of(server)
        subprocess.run(["kill", "-9", *map(str, first)], check=True)
        for player in players:
            player.connect()
        assert {seat["presence"] for seat in move_once(players, match)["seats"]} == {"present"}
        second = workers_of(server)
        assert (len(first), second & first) == (2, set())
        server.process.send_signal(signal.SIGTERM)
        assert (closed_with(players[0]), server.process.wait(60)) == (1012, 0)
        assert not any(Path(f"/proc/{pid}").exists() for pid in second)
        with pytest.raises(httpx.ConnectError):
            httpx.get(server.url)


def test_sqlite_takes_one_server_but_other_commands_beside_it(tmp_path):
    def run(*arguments):
        command = [*LADDERHALL, *arguments, "--database", server.database]
        return subprocess.run(command, env=environment(), capture_output=True, text=True)

    with Server(tmp_path) as server:
        second, workers = run("serve", "--port", "0"), run("serve", "--port", "0", "--workers", "2")
        assert run("verify").returncode == 0
    assert (second.returncode, workers.returncode) == (1, 1)
    assert second.stderr.endswith("hall.db. Several need PostgreSQL.\n")
    assert workers.stderr.startswith("--workers needs PostgreSQL")
