"""The kit records a version's games, and holds later versions to them."""

import pytest
from typer.testing import CliRunner

from ladderhall.cli.main import app
from ladderhall.game import Score, Upgrade
from ladderhall.rulebook.game_declarations import declaration_faults
from ladderhall.testing import CheckFailed, check_game, recordings
from ladderhall.testing.cases import Case
from ladderhall.testing.results import Fault
from tests.fixtures import versions
from tests.fixtures.versions import RENAMED, Failing, First, Second, Third


def changed(base, **members):
    return type("Changed", (base,), members)()


def test_each_version_is_recorded_once_and_checked_by_those_after_it(tmp_path):
    folder = tmp_path / "recordings"
    command = ["check-game", f"{versions.__file__}:First", "--rounds", "1", "--recordings", str(folder)]
    assert "There is no folder" in CliRunner().invoke(app, command).output
    assert "Version 1 is now recorded" in CliRunner().invoke(app, [*command, "--record"]).output
    assert check_game(Second, rounds=1, recordings=folder, record=True).versions == (1,)
    assert check_game(Third, rounds=1, recordings=folder).versions == (1, 2)
    with pytest.raises(CheckFailed, match=r"(?s)KeyError\('pebbles'\).*versions\.py.*version-1\.json"):
        check_game(Failing, rounds=1, recordings=folder)


@pytest.mark.parametrize(
    ("game", "check", "words"),
    [
        (changed(Second, upgrades={}), "upgrades", "would be void"),
        (changed(Second, version=0, upgrades={}), "upgrades", "gone back"),
        (changed(Second, version=1, upgrades={}), "prompts", "KeyError"),
        (changed(Second, upgrades={1: Upgrade(state=lambda old: [])}), "upgrades", "cannot be read"),
        (
            changed(Second, upgrades={1: Upgrade(lambda old: {"left": 1, "turn": 0})}),
            "upgrades",
            "prompts seats",
        ),
        (changed(Second, upgrades={1: Upgrade(RENAMED.state)}), "replays", "Move 1"),
        (changed(Third, upgrades={1: RENAMED, 2: Upgrade()}), "replays", "12 against"),
        (changed(Second, score=lambda *_: Score.by_points([5, 5])), "replays", "now scores"),
    ],
)
def test_a_version_that_would_lose_a_table_or_a_replay_fails(tmp_path, game, check, words):
    recordings.write(tmp_path, First(), [Case(((0,), (1,)), "seed")])
    (recording,) = recordings.read(tmp_path)
    with pytest.raises(Fault, match=words) as failed:
        recordings.Takeover(game, 1, recording.games[0]).check()
    assert failed.value.check == check


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2, "games": []}'])
def test_a_damaged_recording_is_named(tmp_path, text):
    (tmp_path / "version-1.json").write_text(text)
    with pytest.raises(ValueError, match=r"version-1\.json"):
        recordings.read(tmp_path)


@pytest.mark.parametrize(
    ("upgrades", "words"),
    [
        ({2: RENAMED.state}, "must be a dict by version"),
        ({3: RENAMED}, "set version to at least"),
        ({1: RENAMED}, "has 1 but not 2"),
        ({2: Upgrade(state={})}, "must be functions"),
        ({2: Upgrade(rules=First())}, "whose version is 2"),
    ],
)
def test_a_slip_in_the_upgrades_stops_the_game_from_loading(upgrades, words):
    (fault,) = declaration_faults(changed(Third, upgrades=upgrades))
    assert words in fault
