"""`ladderhall check-game`, and how it finds a game's tables."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ladderhall.cli.main import app
from ladderhall.testing import check_game
from tests.fixtures.server import environment
from tests.kit import broken

FILE = broken.__file__
RULEBOOK = """
[modes.quick]
game = "tiles"
options = { turns = 4 }
options_by_players = { 3 = { hand = 1 } }
players = [2, 3]
match = { rounds = 1 }
clock = { move = "10s" }
"""


def run(*arguments, **settings):
    return CliRunner().invoke(app, ["check-game", *arguments], env=settings, catch_exceptions=False)


def test_it_finds_the_seatings_switches_and_choices_by_itself():
    result = run(f"{FILE}:Sound")
    assert result.exit_code == 0
    _, *tables, leaks = result.output.splitlines()
    assert [table.strip() for table in tables] == [
        "2 players",
        "3 players",
        '3 players with {"greedy":true}',
        '2 players with {"colour":"blue"}',
    ]
    assert leaks.startswith("Nothing leaked in")


def test_it_says_when_it_did_not_look_for_leaks():
    result = run(f"{FILE}:KeepsNoSecrets", "--options", '{"pile": 3}', LADDERHALL_SIDES="3")
    assert result.exit_code == 0
    assert result.output.splitlines()[1:] == [
        '  3 players with {"pile":3}',
        "Leaks were NOT checked. If the game hides anything, give it a reshuffle method.",
    ]


def test_printing_and_the_order_of_a_set_in_a_view_are_no_faults():
    assert check_game(broken.Chatters, rounds=1).reshuffles


def test_it_takes_the_tables_of_a_rulebook(tmp_path):
    (path := tmp_path / "rules.toml").write_text(RULEBOOK)
    tables = check_game("tiles", rulebook=path, rounds=1).tables
    assert tables == ('2 players with {"turns":4}', '3 players with {"turns":4,"hand":1}')
    with pytest.raises(ValueError, match=r"No mode in .* plays court"):
        check_game("court", rulebook=path)


def test_a_games_exception_is_shown_at_its_line_and_as_plain_text():
    result = run(f"{FILE}:BreaksWhenBlue", "--options", '{"pile": 13}')
    assert result.exit_code == 1
    assert 'broken.py", line' in result.output
    assert "position.py" not in result.output
    assert "\x1b" not in result.output


@pytest.mark.parametrize("game", ["LeaksInAView", "ReliesOnTheOrderOfASet"])
def test_the_printed_command_repeats_a_failure_under_pytest(tmp_path, game):
    (folder := tmp_path / "my game's tests").mkdir()
    shutil.copy(FILE, folder / "mine.py")
    test = f"from ladderhall.testing import check_game\nfrom mine import *\ndef test_it(): check_game({game})"
    (folder / "test_mine.py").write_text(test)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    settings = environment(PATH=path, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")

    def shell(command):
        return subprocess.run(command, shell=True, cwd=tmp_path, env=settings, capture_output=True, text=True)

    (printed,) = [line[1:] for line in shell("pytest -r N").stdout.splitlines() if "--repeat" in line]
    again = shell(printed)
    assert again.returncode == 1
    assert f"{game} fails the check of" in again.stderr
    assert printed.strip() in again.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chess"], "No game named 'chess' is installed. There are: court,"),
        ([FILE], "Name the game's class after its file"),
        (["nowhere.py:Game"], "There is no file nowhere.py"),
        ([f"{FILE}:Missing"], "failed to load: AttributeError"),
        ([f"{FILE}:Options"], "is not a ladderhall.game.Game"),
        (["court", "--rounds", "0"], "rounds must be from 1 to"),
        (["court", "--sides", "2"], "sides: Court is for two teams"),
        (["court", "--sides", "99"], "--sides takes JSON"),
        (["tile_draw", "--sides", "[[0], [0]]"], "each seat once"),
        (["tile_draw", "--sides", "[]"], "sides: "),
        (["court", "--options", "{win: 2}"], "--options takes JSON"),
        (["court", "--options", '{"wim": 2}'], 'did you mean "win"'),
        (["court", "--options", '{"win": 0}'], "options.win: Expected `int` >= 1"),
        (["court", "--rulebook", "nowhere.toml"], "The rulebook nowhere.toml cannot be used"),
        (["court", "--rulebook", "rules.toml", "--sides", "2"], "either a rulebook, or sides"),
        (["court", "--repeat", "{"], "just as a failure printed it"),
        (["court", "--repeat", '{"sides": [[0], [1]], "seed": ""}'], "sides: Court is for two teams"),
    ],
)
def test_a_bad_request_is_told_why(arguments, words):
    result = run(*arguments)
    assert result.exit_code == 1
    assert words in result.output


def test_a_game_that_another_process_could_not_make_is_refused():
    class Local(broken.Sound):
        pass

    with pytest.raises(ValueError, match="top level"):
        check_game(Local)
    with pytest.raises(ValueError, match="installed name or its class"):
        check_game(broken.Sound())
