"""The console's pages give the same answers from their summaries as from the whole history."""

from functools import partial
from random import Random

import pytest

from ladderhall.services.moderation import summaries
from ladderhall.store.accounts import players
from ladderhall.store.accounts.players import Player
from ladderhall.store.summaries import activity, meetings, names
from tests.fixtures.game_server import RULEBOOK, GameServer, sides

pytestmark = pytest.mark.both_databases

DAY = 86_400


@pytest.fixture
def harness(open_harness):
    return open_harness(rulebook=RULEBOOK + "\n[moderation.win_trading]\nstreak = 2\nwithin = '3d'\n")


def summarise(harness, kind):
    """The timer would wait for more."""
    harness.hall.write(lambda work: summaries.update(work, kind))


def without_summaries(harness, read, *statements):
    with harness.database.write() as db:
        for statement in statements:
            db.exec_driver_sql(statement)
        found = read(db)
        db.rollback()
    return found


def test_streaks_follow_voids_amendments_and_the_passing_of_time(harness):
    server, random, played = GameServer(harness), Random(1), []

    def line_up():
        drawn = sorted(random.sample("abcd", 2), reverse=random.random() < 0.2)
        return sides(*drawn, places=[1, 1] if random.random() < 0.1 else None)

    for step in range(56):
        if (lot := random.random()) < 0.7 or not played:
            played.append(f"m{step}")
            server.result("elo", played[-1], sides=line_up())
        elif lot < 0.8:
            server.post(f"/matches/{played.pop(-random.randint(1, min(4, len(played))))}/void")
        elif lot < 0.92:
            path = f"/ladders/elo/results/{random.choice(played[-8:])}/amendments/{step}"
            server.put(path, sides=line_up(), reason="Typo")
        else:
            harness.advance(DAY * 0.9)
        if step % 4 == 0:
            summarise(harness, "meetings")
        days, most = random.choice([(3, 100), (1, 2)])
        since = harness.hall.clock.now() - days * DAY * 1000
        read = partial(meetings.longest_streaks, since=since, least=2, most=most)
        expected = without_summaries(harness, read, f"UPDATE meetings_since SET at = {2**62}")
        assert without_summaries(harness, read) == expected
    assert harness.admin.get("/suspect-pairs")["pairs"]


def test_meetings_from_before_an_upgrade_are_listed_at_once_and_then_summarised(harness, monkeypatch):
    monkeypatch.setattr(meetings, "AT_ONCE", 1)
    server = GameServer(harness)
    for _ in range(4):
        server.result("elo", sides=sides("b", "a"))
        harness.advance(1)
    harness.sql("DELETE FROM new_meetings")
    harness.sql("INSERT INTO meetings_since SELECT max(started_at) + 1 FROM seats")
    (pair,) = harness.admin.get("/suspect-pairs")["pairs"]
    assert (pair["winner"]["id"], pair["streak"]) == ("b", 4)
    harness.advance(0)
    assert harness.sql("SELECT longest_streak FROM meetings") == [(4,)]
    assert harness.admin.get("/suspect-pairs")["pairs"] == [pair]
    harness.advance(5 * DAY)
    summarise(harness, "meetings")
    assert harness.sql("SELECT pair FROM meetings") == []


def test_charts_follow_failed_starts_amendments_and_deletions(open_harness, monkeypatch):
    monkeypatch.setattr(activity, "ROWS_AT_ONCE", 1)
    rulebook = RULEBOOK.replace("external = {", "external = { confirm_within = '10m' }\n# ")
    server = GameServer(harness := open_harness(rulebook=rulebook))

    def check():
        def read(db):
            now = harness.hall.clock.now()
            steps = (hours * activity.SLOT for hours in (1, 5, 6, 24, 168))
            return [activity.periods(db, (now // step - 47) * step, step) for step in steps]

        expected = without_summaries(harness, read, "DELETE FROM activity_summaries")
        assert without_summaries(harness, read) == expected
        harness.advance(0)
        assert without_summaries(harness, read) == expected

    for number, pause in enumerate([200, 30, 4000, 20_000, 300]):
        server.search("duel", f"a{number}")
        harness.advance(number)
        match = server.found("duel", f"b{number}")
        server.result("elo", f"m{number}", sides=sides("x", "y"))
        harness.advance(min(pause, 300))
        server.report(match, "failed", missing=[f"a{number}", f"b{number}"])
        check()
        harness.advance(pause)
        check()
    assert len(harness.sql("SELECT DISTINCT step FROM activity_summaries")) == 5
    server.put("/ladders/elo/results/m1/amendments/1", sides=sides("y", "z"), mode="duel", reason="Typo")
    check()
    server.call("DELETE", "/players/a2")
    check()
    harness.advance(8 * DAY)
    server.result("elo", sides=sides("x", "y"))
    harness.advance(200)
    assert len(harness.sql("SELECT at FROM activity_summaries WHERE step = 0")) == 1


def test_a_search_finds_what_reading_every_name_would(harness, monkeypatch):
    random, parts = (
        Random(1),
        ["Ow", "l", "Өрүк", "ΟΔΟΣ", "İz", "ıI", "ß", "龍", "馬", "50%", "a_b", "/", " x"],
    )
    made = [Player(f"p{n:02}", "".join(random.choices(parts, k=3)).strip(), True, "") for n in range(60)]
    made.append(Player("q", "A very long name from an import, " * 3 + "owl", True, ""))
    with harness.database.write() as db:
        players.add(db, made[:40] + made[60:], 0)
        names.update_some(db)
        players.add(db, made[40:60], 0)
        players.change(db, "p20", name="Renamed")
    texts = [
        *(part.strip() for part in parts),
        "",
        "owL",
        "өРү",
        "οδος",
        "iz",
        "SS",
        "%",
        "_",
        "renam",
        "\u0307",
    ]
    texts += [made[20].name, made[60].name[5:]]
    with harness.database.read() as db:
        for text in texts:
            for ids, after, limit in ((["p33"], "", 100), (["p33"], "p10", 2), ([], "", 1)):
                monkeypatch.setattr(players, "READ_FIRST", 1000)
                expected = players.search(db, text, ids, after, limit)
                monkeypatch.setattr(players, "READ_FIRST", 2)
                assert players.search(db, text, ids, after, limit) == expected, text


def test_the_timer_indexes_names_and_a_deletion_leaves_none_behind(harness):
    with harness.database.write() as db:
        made = [Player(f"p{n}", "Owl" if n else "Maple", False, "") for n in range(names.AT_ONCE)]
        players.add(db, made, harness.hall.clock.now())
    harness.advance(60)
    assert len(harness.sql("SELECT ending FROM name_endings WHERE player = 'p0'")) == 5
    GameServer(harness).call("DELETE", "/players/p0")
    assert harness.sql("SELECT ending FROM name_endings WHERE player = 'p0'") == []
    assert harness.sql("SELECT indexed_name FROM players WHERE id = 'p0'") == [("",)]
