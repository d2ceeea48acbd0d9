import importlib
import re
import shutil
import sys
import tomllib
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner

from ladderhall.cli.main import app
from ladderhall.rulebook.load import load_rulebook
from tests.commands.test_install import ROOT, run
from tests.fixtures.installing import python_with
from tests.fixtures.server import Server, environment

TUTORIAL = (ROOT / "docs" / "tutorials" / "first-game.md").read_text()


def new_game(name):
    return CliRunner().invoke(app, ["new-game", "--", name], catch_exceptions=False)


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def step(command):
    assert f"\n{command}\n" in TUTORIAL
    return command.split()[1:]


def test_the_tutorial_leads_from_nothing_to_a_leaderboard(tmp_path, join):
    assert new_game(step("ladderhall new-game drop-four")[1]).exit_code == 0
    assert len(Path("drop-four/src/drop_four/rules.py").read_text().splitlines()) <= 60
    python = python_with("./drop-four", tmp_path / "venv")
    ladderhall, settings = [python, "-m", "ladderhall.cli"], {"env": environment()}
    metadata = next(tmp_path.glob("venv/lib/*/site-packages/*drop_four*/METADATA"))
    assert "Requires-Dist: ladderhall" not in metadata.read_text()
    assert "3 passed" in run(python, "-m", "pytest", *step("pytest drop-four"), **settings)
    shutil.rmtree("drop-four/src")

    serve = [*ladderhall, *step("ladderhall serve --rulebook drop-four/rulebook.toml")]
    with Server(tmp_path, "--test-clock", "2026-10-10T12:00:00Z", command=serve) as server:
        people = [join(server), join(server)]
        (game,) = people[0].get("/games")["games"]
        board = httpx.get(server.url + game["board_module"])
        assert board.headers["content-type"].startswith("text/javascript")
        assert "export default" in board.text
        assert "service-worker-allowed" not in board.headers
        assert httpx.get(board.url, headers={"If-None-Match": board.headers["etag"]}).status_code == 304
        assert httpx.get(f"{server.url}/boards/court.js").status_code == 404

        for person in people:
            path = f"/matches/{person.post('/tickets', mode='drop-four-ranked')['match']}"
        first, second = sorted(people, key=lambda person: not person.get(path)["you"]["moves"])
        # The clock runs out, so auto-play takes the first column.
        server.advance(80)
        assert len(second.get(path)["view"]["columns"][0]) == 1
        first.socket.close()
        second.receive("match", lambda pushed: any(s["forfeits_at"] for s in pushed["match"]["seats"]))
        server.advance(10)
        assert "left" in [seat["presence"] for seat in second.get(path)["seats"]]
        first.connect()
        for person, column in [(second, 6), (first, 0)] * 3:
            match = person.post(f"{path}/moves", ask=person.get(path)["you"]["ask"], move=column)
        assert match["state"] == "finished"
        rows = first.get("/ladders/drop-four/board")["rows"]
        assert [(row["player"]["id"], row["score"]) for row in rows] == [(first.id, 1280), (second.id, 1120)]

    rulebook = Path("drop-four/rulebook.toml")
    rulebook.write_text(rulebook.read_text().replace('"adaptive", start = 1200', '"glicko2"'))
    check = step("ladderhall rulebook check drop-four/rulebook.toml --database ladderhall.db")
    for command in ([*ladderhall, *check], [*serve, "--port", "0"]):
        with pytest.raises(AssertionError) as refused:
            run(*command, timeout=200, **settings)
        said = re.search(r"ladders\.drop-four\.model\.kind: .*", str(refused.value))[0]
        assert said in " ".join(TUTORIAL.split())
        assert "Traceback" not in str(refused.value)


@pytest.mark.parametrize(
    ("name", "module", "title"),
    [
        ("GoFish", "gofish", "Go Fish"),
        ("nine_men-s", "nine_men_s", "Nine Men S"),
        ("2048", "game_2048", "2048"),
        ("class", "game_class", "Class"),
        ("None", "none", "None"),
        ("random", "game_random", "Random"),
        ("msgspec", "game_msgspec", "Msgspec"),
        ("ladderhall", "game_ladderhall", "Ladderhall"),
        ("Rules", "rules", "Rules"),
        ("tests", "game_tests", "Tests"),
    ],
)
def test_an_odd_name_gives_a_game_that_loads(monkeypatch, name, module, title):
    Path(name).mkdir()
    assert new_game(name).exit_code == 0
    project = tomllib.loads(Path(name, "pyproject.toml").read_text())["project"]
    path, _, kind = project["entry-points"]["ladderhall.games"][name].partition(":")
    monkeypatch.syspath_prepend(Path(name, "src").resolve())
    game = getattr(importlib.import_module(path), kind)()
    for loaded in [loaded for loaded in sys.modules if loaded.split(".")[0] == module]:
        del sys.modules[loaded]
    assert (path, game.title) == (module, title)
    assert f"{name.lower()}-ranked" in load_rulebook(Path(name, "rulebook.toml"), {name: game}).modes


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("my game", "such as my-game"),
        ("../out", "such as out"),
        ("", "cannot name a game"),
        ("-x", "cannot name a game"),
        ("тогуз", "letters from a to z"),
        ("x" * 41, "up to 40"),
        ("Court", "court is already installed"),
        ("tile-draw", "tile_draw is already installed"),
        ("aux", "Windows"),
        ("folder", "already exists"),
        ("file", "already exists"),
    ],
)
def test_a_name_that_will_not_do_is_refused_and_nothing_is_written(name, words):
    Path("folder/mine").mkdir(parents=True)
    Path("file").write_text("mine")
    refused = new_game(name)
    assert (refused.exit_code, words in refused.output) == (1, True)
    assert sorted(map(str, Path().rglob("*"))) == ["file", "folder", "folder/mine"]
