"""The rulebooks of the guide for a game on its own server. tests/manual runs its commands."""

import re
import tomllib

import pytest
from typer.testing import CliRunner

from ladderhall.cli.main import app
from ladderhall.rulebook.load import FaultyRulebook, parse_rulebook
from tests.manual.pages import blocks


@pytest.mark.parametrize(
    ("system", "modes"),
    [("cups", ["teams"]), ("elo", ["duel", "room", "knockout"]), ("island", ["four", "solo"])],
)
def test_one_system_can_be_had_alone(system, modes):
    text = CliRunner().invoke(app, ["rulebook", "init", system, "--external", "--output", "-"]).stdout
    assert list(parse_rulebook(text, {}, "printed").modes) == modes
    assert ("tournaments" in tomllib.loads(text)) == (system == "elo")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("players", 'clock = { move = "5s" }\nplayers', "has no clock"),
        ("players", 'absence = { forfeit_after = "5s" }\nplayers', "no key of absence but leave"),
        ("https://", "javascript://", "external.url: write an address"),
        ("url", "urll", 'external.urll: unknown key "urll"; did you mean "url"?'),
        ("external", "# external", "external = true if the game has its own server"),
        ("queue", 'ladder = "elo"\n# queue', None),
        ("queue", 'ladder = "elo"\nbots.level = "easy"\n# queue', "bots.ratings: bots play rated matches"),
    ],
)
def test_its_mode_is_checked_without_any_game(old, new, fault):
    (mode,) = (block.text for block in blocks("guides/external") if block.language == "toml")
    text = mode.replace(old, new) + '[ladders.elo]\nmodel.kind = "elo"'
    if fault is None:
        assert parse_rulebook(text, {}, "guide").modes["duel"].kind == "server"
        return
    with pytest.raises(FaultyRulebook, match=re.escape(fault)):
        parse_rulebook(text, {}, "guide")
