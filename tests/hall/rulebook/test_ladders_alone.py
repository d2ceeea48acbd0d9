"""A rulebook with ladders and no mode."""

from typer.testing import CliRunner

from ladderhall.cli.main import app
from tests.fixtures.game_server import GameServer, rounds, scores, sides

RULEBOOK = """
[ladders.elo]
model = { kind = "elo" }

[ladders.cups]
model = { kind = "points", start = 100, win = 2 }
"""


def test_results_reach_the_boards_and_outlast_a_restart(open_harness):
    harness = open_harness(rulebook=RULEBOOK)
    server = GameServer(harness)
    assert server.get("/modes") == {"modes": []}
    assert scores(server.result("elo", sides=sides("a", "b"))) == {"a": 1216, "b": 1184}
    assert scores(server.result("cups", sides=sides("a", "b"), rounds=rounds((3, 0)))) == {"a": 105, "b": 97}
    harness.restart(after=1)
    rows = server.get("/ladders/elo/board")["rows"]
    assert [(row["player"]["id"], row["score"]) for row in rows] == [("a", 1216), ("b", 1184)]


def test_the_check_passes_it(tmp_path):
    (path := tmp_path / "rules.toml").write_text(RULEBOOK)
    checked = CliRunner().invoke(app, ["rulebook", "check", str(path)])
    assert checked.exit_code == 0
    assert "Modes: none. Ladders: elo, cups." in checked.output
