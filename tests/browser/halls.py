"""Servers whose rules are bent, so that a test has less to play."""

from importlib.resources import files

from tests.browser.visitor import TEST_CLOCK
from tests.fixtures.server import Server

# Matches of one round, Tiles in four turns, a placement of two matches, and a knockout for teams.
SHORT = {
    'game = "tiles"\n': 'game = "tiles"\noptions = { turns = 4 }\n',
    "first_to = 3": "first_to = 1",
    "rounds = 3": "rounds = 1",
    "placement = 10": "placement = 2",
    "[ladders.cups]": """
[modes.court-knockout]
title = "Knockout"
game = "court"
sides = [[0, 2], [1, 3]]
match = { first_to = 1 }
knockout = { check_in = "15m", no_show = "5m", rest = "20s" }
clock = { move = "10s", bank = "20s" }
absence = { left_after = "5s", rejoin_within = "2h", abandon_after = "2m" }

[ladders.cups]""",
}


def hall(folder, changes):
    """A server on the bundled rulebook, with each key of `changes` replaced by its value."""
    rules = files("ladderhall.rulebook").joinpath("bundled.toml").read_text()
    for old, new in changes.items():
        assert old in rules, f"The bundled rulebook no longer says {old!r}"
        rules = rules.replace(old, new)
    (folder / "rulebook.toml").write_text(rules)
    return Server(folder, *TEST_CLOCK, "--rulebook", folder / "rulebook.toml")
