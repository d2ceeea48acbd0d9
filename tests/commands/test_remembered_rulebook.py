"""A hall keeps its rulebook until it is given another, and a change that loses something is confirmed."""

import re
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from sqlalchemy import column, insert, table

from ladderhall.cli.commands import serve as serving
from ladderhall.rulebook.load import BUNDLED, EXTERNAL, load_rulebook, parse_rulebook
from ladderhall.services.rulebook import adoption
from ladderhall.store import migrate
from ladderhall.store.database.transactions import Database
from tests.commands.test_serve import ladderhall, refused
from tests.fixtures.harness import GAMES, RULEBOOK, START
from tests.fixtures.server import Server
from tests.fixtures.sql import every_row, run

OWN = """
[modes.duel]
game = "mine"
external = true
players = [2]
match.rounds = 1
queue = {}
ladder = "mine"

[ladders.mine]
model.kind = "elo"
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.toml").write_text(OWN)
    Path("history.csv").write_text(
        "date,winner,loser\n2026-01-05,Ann,Bob\n"
        + "".join(f"2026-02-{day:02},Bob,Ann\n" for day in range(1, 29))
    )


@pytest.fixture
def started(monkeypatch):
    """Runs `serve` up to where it would take callers, and gives its rulebook."""

    def started(*arguments):
        halls = []
        monkeypatch.setattr(serving.startup, "run", lambda hall, *_, **__: halls.append(hall))
        result = ladderhall("serve", "--port", 0, *arguments)
        assert result.exit_code == 0, result.output
        return halls[0].rulebook

    return started


def test_a_forgotten_flag_loses_nothing_and_a_change_waits_for_its_code(tmp_path, location):
    with Server(tmp_path, "--test-clock", START, "--rulebook", "own.toml", database=location) as server:
        with httpx.Client(
            base_url=f"{server.url}/v1", headers={"Authorization": f"Bearer {server.admin_key}"}
        ) as api:
            made = api.post(
                "/tournaments", json={"mode": "duel", "title": "Cup", "starts_at": "2026-11-01T00:00:00Z"}
            )
        cup = f"{server.url}/v1/tournaments/{made.json()['id']}"

        def state_after_restart(*arguments):
            server.kill()
            server.arguments = ["--test-clock", START, *arguments]
            server.start()
            server.advance(1)
            return httpx.get(cup, headers={"Authorization": f"Bearer {server.admin_key}"}).json()["state"]

        Path("own.toml").unlink()
        assert state_after_restart() == "registration"
        assert "Using the rulebook that this hall last ran" in server.printed
        checked = refused("rulebook", "check", "bundled", "--database", location)
        assert "modes.duel: the tournament 'Cup' (0 players) would be cancelled" in checked
        code = re.search(r"--confirm (\w+)", checked)[1]
        assert (
            ladderhall("rulebook", "check", "bundled", "--database", location, "--confirm", code).exit_code
            == 0
        )

        server.kill()
        before, serve = (
            every_row(location),
            ["serve", "--port", 0, "--database", location, "--rulebook", "bundled"],
        )
        assert checked.splitlines()[1:] == refused(*serve).splitlines()[1:-1]
        assert "is for another change" in refused(*serve, LADDERHALL_CONFIRM="yes")
        assert every_row(location) == before
        assert state_after_restart("--rulebook", "bundled", "--confirm", code) == "cancelled"


def test_every_command_uses_the_halls_rulebook(started):
    assert ladderhall("import", "history.csv", "--ladder", "mine", "--rulebook", "own.toml").exit_code == 0
    assert started() == parse_rulebook(OWN, {}, "own")
    for command in (
        "board mine",
        "export --ladder mine",
        "backtest history.csv --ladder mine --json",
        "simulate duel --players 20 --days 1 --json",
        "rulebook check --database ladderhall.db",
    ):
        result = ladderhall(*command.split())
        assert result.exit_code == 0, result.output
    assert "There is no ladder" in refused("import", "history.csv", "--ladder", "tiles")


def test_imported_scores_are_not_orphaned_when_no_rulebook_was_stored():
    ladderhall("import", "history.csv", "--ladder", "mine", "--rulebook", "own.toml")
    run("ladderhall.db", "DELETE FROM rulebook")
    ladderhall("import", "history.csv", "--ladder", "tiles")
    assert "ladders.mine: the scores of 2 players would no longer be shown" in refused("serve", "--port", 0)


def test_a_remembered_rulebook_whose_game_has_gone_stops_the_start(started):
    started("--rulebook", "own.toml")
    run(
        "ladderhall.db",
        """UPDATE rulebook SET body = '{"modes": {"a": {"game": "gone", "players": [2],
        "match": {"rounds": 1}, "clock": {"move": "9s"}}}}'""",
    )
    assert 'last ran cannot be used:\n  modes.a.game: unknown game "gone"' in refused("serve", "--port", 0)


@pytest.mark.parametrize(("flags", "lasts"), [([], 180), (["--rulebook", "copy.toml"], 90)])
def test_only_a_hall_on_the_bundled_rulebook_follows_it_through_an_upgrade(
    started, monkeypatch, flags, lasts
):
    Path("copy.toml").write_text(RULEBOOK)
    started(*flags)
    Path("later.toml").write_text(RULEBOOK.replace('"90d"', '"180d"'))
    monkeypatch.setattr(serving, "BUNDLED", Path("later.toml"))
    assert started().replays.kept_for == lasts * 86_400_000


@pytest.mark.parametrize("own", [True, False])
def test_the_first_releases_hall_is_known_to_be_on_its_own_rulebook_or_the_bundled(empty_location, own):
    body = Path(__file__).with_name("first_bundled.json").read_text().strip()
    body = body.replace('"Meadow"', '"Field"') if own else body
    with closing(Database(empty_location)) as store:
        with store.write() as db:
            migrate.upgrade(db, "0001")
            db.execute(insert(table("rulebook", column("id"), column("body"))).values(id=1, body=body))
        assert ("Field" in ladderhall("rulebook", "show", "--database", empty_location).stdout) == own
        migrate.migrate(store)
        with store.read() as db:
            found = adoption.remembered(db)
    assert (found and found.shop.plates["meadow"].title) == ("Field" if own else None)


def test_a_refused_rulebook_leaves_the_first_releases_hall_as_that_release_can_serve_it(
    empty_location, started
):
    body = Path(__file__).with_name("first_bundled.json").read_text().strip()
    body = body.replace('"game":"tiles"', '"game":"gone"')
    with closing(Database(empty_location)) as store, store.write() as db:
        migrate.upgrade(db, "0001")
        db.execute(insert(table("rulebook", column("id"), column("body"))).values(id=1, body=body))

    assert 'unknown game "gone"' in refused("serve", "--port", 0, "--database", empty_location)
    assert run(empty_location, "SELECT version_num FROM alembic_version") == [("0001",)]
    assert list(started("--database", empty_location, "--rulebook", "own.toml").modes) == ["duel"]


@pytest.mark.parametrize("file", [BUNDLED, EXTERNAL])
def test_show_prints_a_file_that_means_the_same(started, file):
    started("--rulebook", file)
    shown = ladderhall("rulebook", "show").stdout
    assert parse_rulebook(shown, GAMES, "shown") == load_rulebook(file, GAMES)
    assert "000ms" not in shown
