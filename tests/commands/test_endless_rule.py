"""A real server with an installed game whose rule never returns."""

import os
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.fixtures.server import Server

GAME = """\
from ladderhall.games.tiles import Tiles

class Endless(Tiles):
    def start(self, setup, rng):
        print("looping", flush=True)
        while True: pass
"""
RULEBOOK = """
[modes.endless]
game = "endless"
players = [2]
match.rounds = 1
clock.move = "30s"
"""


def test_an_endless_rule_is_named_and_holds_up_neither_requests_nor_a_stop(tmp_path, join):
    (tmp_path / "endless.py").write_text(GAME)
    (record := tmp_path / "endless-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: endless\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[ladderhall.games]\nendless = endless:Endless\n")
    (tmp_path / "rulebook.toml").write_text(RULEBOOK)
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    with (
        Server(tmp_path, "--rulebook", "rulebook.toml", PYTHONPATH=path) as server,
        ThreadPoolExecutor() as pool,
    ):
        player = join(server)

        def start_looping():
            reply = pool.submit(player.post, "/matches", mode="endless")
            assert "looping\n" in server.process.stdout
            return reply

        reply = start_looping()
        assert httpx.get(f"{server.url}/healthz").status_code == 200
        assert (reply.result()["state"], reply.result()["ended_by"]) == ("void", "game_error")
        assert "the game endless failed" in server.errors
        assert "endless.py, line 6, in start" in server.errors

        start_looping()
        server.process.terminate()
        assert server.process.wait(60) == 0
