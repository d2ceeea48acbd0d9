"""Games that the client has never heard of, and a server that has them installed."""

import os
from pathlib import Path

from ladderhall.cli.starter.names import names_for
from ladderhall.cli.starter.package import write_package
from ladderhall.game import Game, Prompt, Score
from tests.browser.visitor import TEST_CLOCK
from tests.fixtures.server import Server

ROOT = Path(__file__).parents[2]
POINTS = [f"{letter}{number}" for letter in "abcdefghijklmnopqrs" for number in range(1, 20)]
MODES = """
[modes.{game}]
title = "Practice"
game = "{game}"
players = [2, 6]
match = {{ rounds = 2 }}
clock = {{ move = "30s" }}
"""


class Stones(Game):
    """Hundreds of moves, and a view with a bit of everything. Each seat places two stones."""

    state_type = tuple[int, list[str]]
    move_type = str

    def start(self, setup, rng):
        return len(setup.sides), []

    def prompts(self, state):
        seats, stones = state
        return {len(stones) % seats: Prompt()} if len(stones) < 2 * seats else {}

    def moves(self, state, seat):
        return [point for point in POINTS if point not in state[1]]

    def play(self, state, seat, move, rng):
        return state[0], [*state[1], move]

    def view(self, state, seat):
        marks = ["#" if point in state[1] else "." for point in POINTS]
        return {
            "board": "\n".join(" ".join(marks[row : row + 19]) for row in range(0, len(marks), 19)),
            "stones_placed": state[1],
            "note": "<img src=x onerror=alert(1)>",
            "purses": [{"coins": 3, "in_debt": False, "goods": {"wool": 1}}, {"coins": None, "goods": {}}],
            "corner": [[1, None], [None, "x"]],
        }

    def score(self, state):
        return Score.by_points(range(state[0], 0, -1))


class Brittle(Stones):
    """Each test writes its board."""

    board_module = Path("brittle.js")


def plugin_hall(folder):
    """With what `new-game drop-four` writes, and the two games above."""
    write_package(package := folder / "drop-four", names_for("drop-four", ()))
    (installed := folder / "plugins-0.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: plugins\nVersion: 0\n")
    (installed / "entry_points.txt").write_text(
        "[ladderhall.games]\ndrop-four = drop_four:DropFourGame\n"
        f"stones = {__name__}:Stones\nbrittle = {__name__}:Brittle\n"
    )
    with (package / "rulebook.toml").open("a") as rulebook:
        rulebook.writelines(MODES.format(game=game) for game in ("stones", "brittle"))
    path = os.pathsep.join(map(str, [folder, package / "src", ROOT, ROOT / "src"]))
    return Server(folder, *TEST_CLOCK, "--rulebook", package / "rulebook.toml", PYTHONPATH=path)
