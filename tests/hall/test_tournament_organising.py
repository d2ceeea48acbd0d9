"""The organiser's actions, and prizes that follow every correction."""

import csv

import pytest

from bench.swiss import read_by_gacrux
from tests.fixtures.knockout import SLOW, Knockout
from tests.fixtures.tournament import RULEBOOK, Event


@pytest.fixture
def harness(open_harness):
    return open_harness(rulebook=RULEBOOK)


@pytest.mark.both_databases
def test_a_disqualified_champion_loses_the_title_and_the_prize_until_it_is_lifted(harness):
    cup = Event(harness, "abcd", prizes=[100, 50, 20]).start().play_out()
    assert cup.coins("abcd") == [100, 50, 10, 10]
    harness.admin.post("/players/a/disqualification", reason="An engine")
    assert (cup.champion(), cup.coins("abcd"), cup.table()[0][:2]) == ("b", [0, 100, 35, 35], (1, "b"))
    assert "title_lost" in [notice["kind"] for notice in cup.server.person("a").me()["notices"]]
    harness.admin.call("DELETE", "/players/a/disqualification")
    harness.restart(after=5)
    assert (cup.champion(), cup.coins("abcd"), harness.faults()) == ("a", [100, 50, 10, 10], [])
    own = [event["change"] for event in cup.server.events("tournament.prize") if event["player"] == "a"]
    assert own == [100, -100, 100]
    assert cup.server.get("/players/a/coins")["entries"][0]["tournament"] == cup.id


def test_a_voided_final_takes_back_only_the_finalists_prizes(harness):
    cup = Event(harness, "abcd", prizes=[100, 50, 20]).start()
    cup.play_round()
    harness.admin.post(f"/matches/{cup.play_round()['ab']}/void", reason="A fault")
    assert (cup.champion(), cup.coins("abcd")) == ("", [0, 0, 10, 10])
    harness.advance(20)
    assert cup.play_out("b").coins("abcd") == [50, 100, 10, 10]


def test_an_old_result_of_a_round_robin_changes_the_points_and_no_later_round(harness):
    cup = Event(harness, "abc", format="round_robin", prizes=[9]).start()
    first = cup.play_round()["bc"]
    cup.play_out()
    harness.admin.post(f"/matches/{first}/void", reason="A fault")
    assert (cup.get()["state"], [points for *_, points in cup.table()]) == ("finished", [2, 0, 0])
    for _ in range(2):
        cup.put("/pairings/1/0/decision", places=[1, 1])
        cup.put("/pairings/0/0/decision", winner=1)
    assert (cup.table()[:2], cup.coins("ab")) == ([(1, "a", 1.5), (1, "b", 1.5)], [4, 4])
    assert (cup.champion(), cup.audited()) == ("", ["pairing.decided"] * 2)


def test_a_draw_that_is_left_to_the_organiser_waits_for_them(harness):
    cup = Event(harness, "ab", draws="organiser").start()
    cup.play_round("")
    harness.advance(86_400)
    assert [pairing["held"] for pairing in cup.get("/pairings")["pairings"]] == [True]
    for bad in ({"places": [1, 1]}, {"places": [1]}, {}, {"winner": 1, "places": [1, 2]}):
        assert harness.admin.refused("PUT", f"{cup.path}/pairings/0/0/decision", reason="x", **bad)[0] == 422
    cup.put("/pairings/0/0/decision", winner=1)
    assert cup.champion() == "b"


@pytest.mark.both_databases
def test_a_removed_entrant_loses_the_match_that_is_on_and_only_a_key_brings_them_back(harness):
    cup = Event(harness, "zab", format="swiss", rounds=1)
    harness.admin.call("DELETE", f"{cup.path}/entrants/z")
    assert [(e["number"], e["players"][0]["id"]) for e in cup.get("/entrants")["entrants"]] == [
        (0, "b"),
        (1, "a"),
    ]
    (match,) = cup.start().live().values()
    for _ in range(2):
        harness.admin.call("DELETE", f"{cup.path}/entrants/a", params={"reason": "Abuse"})
    assert (cup.server.match(match)["ended_by"], cup.table(), cup.champion()) == (
        "bracket",
        [(1, "b", 1)],
        "b",
    )
    assert cup.server.person("a").refused("POST", f"{cup.path}/register") == (403, "not_eligible")
    cup.enter("a")
    assert (len(cup.table()), cup.audited()) == (2, ["entrant.removed"] * 2)


def test_a_pause_stops_an_arenas_clock_and_its_pairing_but_results_count(harness):
    cup = Event(harness, "ab", format="arena", lasts=60).start()
    for _ in range(2):
        assert cup.put("/pause")["paused"]
    cup.server.report(cup.live()["ab"], "started")
    harness.advance(80)
    cup.play_round()
    assert (cup.table()[0], cup.live()) == ((1, "a", 2), {})
    for _ in range(2):
        assert harness.admin.call("DELETE", f"{cup.path}/pause")["ends_at"] == "2026-10-10T12:03:40Z"
        assert cup.put("/deadline", until="2026-10-10T12:03:00Z")["ends_at"] == "2026-10-10T12:03:40Z"
    assert cup.put("/deadline", until="2026-10-10T12:10:00Z")["ends_at"] == "2026-10-10T12:10:00Z"
    assert list(cup.live()) == ["ba"]
    for _ in range(2):
        assert harness.admin.call("DELETE", cup.path)["cut_short"]["reason"] == "organiser"
    assert cup.audited() == [f"tournament.{done}" for done in ("paused", "resumed", "extended", "cancelled")]
    assert harness.admin.refused("PUT", f"{cup.path}/pause", reason="x") == (409, "tournament_not_running")


@pytest.mark.both_databases
def test_a_no_show_deadline_waits_for_a_pause_and_can_be_extended(open_harness):
    harness = open_harness(rulebook=SLOW)
    cup = Knockout(harness, 4).start(offline=[2, 3])

    def put(part, **body):
        harness.admin.call("PUT", cup.path + part, json={"reason": "A storm"} | body)
        return [pairing["no_show_at"][11:16] for pairing in cup.rounds()[0]]

    put("/pause")
    harness.advance(600)
    harness.admin.call("DELETE", f"{cup.path}/pause")
    assert put("/pairings/0/1/deadline", until="2026-10-10T13:30:00Z") == ["13:15", "13:30"]
    assert put("/deadline", until="2026-10-10T13:20:00Z") == ["13:20", "13:30"]
    harness.advance(600)
    assert cup.decisions()[0] == [("walkover", 0), (None, None)]


def test_putting_off_the_start_keeps_check_in_open(harness):
    cup = Event(harness, "ab")
    moved = cup.put("/deadline", until=cup.after(7200))
    harness.advance(7199)
    assert (moved["starts_at"], cup.get()["state"]) == ("2026-10-10T14:00:00Z", "check_in")


def test_a_swiss_is_exported_as_trf_without_its_playoff_and_with_the_removed_last(harness):
    cup = Event(harness, "abcde", format="swiss", rounds=2, playoff=2).start().play_out("badce")
    cup.server.put("/players/b", name="Müller, Zoë")
    harness.admin.call("DELETE", f"{cup.path}/entrants/a")
    reply = harness.admin.send("GET", f"{cup.path}/standings.trf")

    assert reply.headers["content-type"] == "application/octet-stream"
    read = read_by_gacrux(reply.text)
    assert (read["numRounds"], read["currentRound"]) == (2, 2)
    rows = [line for line in reply.text.splitlines() if line.startswith("001")]
    assert [(row[14:47].strip(), row[48:52], row[80:]) for row in rows[:2]] == [
        ("a", "1200", " 2.0    5     3 w 1     5 b 1"),
        ("Müller, Zoë", "1200", " 2.0    1     4 b 1     3 w 1"),
    ]
    knockout = Event(harness, "")
    assert harness.admin.refused("GET", f"{knockout.path}/standings.trf")[1] == "wrong_format"


def test_in_the_exported_standings_no_name_is_a_formula(harness):
    cup = Event(harness, [["=a"], ["b"]], format="round_robin").start().play_out("b")
    cup.server.put("/players/b", name='+1,"Zoë"')
    text = harness.admin.send("GET", f"{cup.path}/standings.csv").content.decode("utf-8-sig")
    assert [row[:6] for row in csv.reader(text.splitlines())] == [
        ["rank", "players", "names", "rating", "points", "direct_encounter"],
        ["1", "b", '\'+1,"Zoë"', "1200", "1", "0"],
        ["2", "'=a", "'=a", "1200", "0", "0"],
    ]


def test_a_preview_names_the_pairings_that_a_decision_undoes_and_changes_nothing(harness):
    cup = Event(harness, "abcd", format="double_elimination").start().play_out()
    before = cup.get("/pairings")

    def undone(winner):
        found = harness.admin.post(f"{cup.path}/pairings/0/0/decision/preview", winner=winner)["pairings"]
        return {match for pairing in found for match in pairing["matches"]}

    foreseen = undone(3)
    assert (len(foreseen), undone(0), cup.get("/pairings"), cup.audited()) == (5, set(), before, [])
    cup.put("/pairings/0/0/decision", winner=3)
    assert set(cup.server.events("tournament.corrected")[0]["voided"]) == foreseen


def test_the_loser_of_a_result_that_the_organiser_entered_gets_a_prize_and_an_absentee_none(harness):
    cup = Event(harness, "abcd", prizes=[100, 50, 20]).start()
    for spot, places in (("0/0", [1, None]), ("0/1", [1, 2]), ("1/0", [1, 2])):
        cup.put(f"/pairings/{spot}/decision", places=places)
    assert cup.coins("abcd") == [100, 50, 10, 0]


def test_missing_the_winners_final_ranks_above_losing_twice_before_it(harness):
    cup = Event(harness, "abcd", format="double_elimination").start()
    cup.play_round()
    cup.put("/pairings/1/0/decision", places=[1, None])
    assert [row[:2] for row in cup.play_out().table()] == [(1, "a"), (2, "c"), (3, "b"), (4, "d")]


def test_a_cancelled_tournament_shows_no_match_as_live(harness):
    cup = Event(harness, "ab").start()
    harness.admin.call("DELETE", cup.path)
    assert (cup.live(), [row["match"] for row in cup.get("/standings")["rows"]]) == ({}, [None, None])


def test_cancelling_a_scheduled_arena_that_is_empty_can_be_repeated_and_keeps_the_schedule(open_harness):
    harness = open_harness(
        rulebook=RULEBOOK.replace('at = "18:00"', 'at = "18:00"\nformat = "arena"\nlasts = 60')
    )

    def upcoming():
        return harness.public.get("/tournaments/schedules")["schedules"][0]["upcoming"]

    path = f"/tournaments/{upcoming()['id']}"
    harness.advance(6 * 3600)
    assert [harness.admin.call("DELETE", path)["state"] for _ in range(2)] == ["cancelled"] * 2
    assert upcoming()["starts_at"] == "2026-10-17T18:00:00Z"


@pytest.mark.parametrize(
    ("entrants", "settings"),
    [("ab", {"format": "round_robin"}), ("abc", {"format": "swiss", "rounds": 1, "mode": "tables"})],
)
def test_a_match_that_is_never_confirmed_scores_nothing_until_the_organiser_says(harness, entrants, settings):
    cup = Event(harness, entrants, prizes=[10], **settings).start()
    for _ in range(10):
        harness.advance(60)
    assert (cup.get()["state"], cup.champion()) == ("finished", "")
    assert [points for _, _, points in cup.table()] == cup.coins(entrants) == [0] * len(entrants)
    cup.put("/pairings/0/0/decision", winner=1)
    assert (cup.champion(), cup.coins("b")) == ("b", [10])


def test_someone_removed_before_the_start_cannot_register_until_a_key_enters_them(harness):
    cup = Event(harness, "abc", format="swiss", rounds=2)
    harness.admin.call("DELETE", f"{cup.path}/entrants/c")
    removed = cup.server.person("c")
    assert removed.refused("POST", f"{cup.path}/register") == (403, "not_eligible")
    cup.enter("c")
    removed.post(f"{cup.path}/withdraw")
    assert removed.post(f"{cup.path}/register")["you"]


@pytest.mark.both_databases
def test_a_new_qualifier_takes_the_place_in_the_playoff_of_one_who_drops_out(harness):
    cup = Event(harness, "abc", format="round_robin", playoff=2, prizes=[30, 20]).start().play_out()
    first, *_, final = cup.get("/pairings")["pairings"]
    assert (first["entrants"], final["entrants"], cup.coins("abc")) == ([1, 2], [0, 1], [30, 20, 0])
    preview = harness.admin.post(f"{cup.path}/pairings/0/0/decision/preview", winner=2)
    assert [pairing["round"] for pairing in preview["pairings"]] == [0, 3]
    cup.put("/pairings/0/0/decision", winner=2)
    assert (cup.server.match(final["match"])["state"], cup.champion()) == ("void", "")
    harness.advance(20)
    assert list(cup.live()) == ["ac"]
    cup.play_out("ca")
    assert (cup.table(), cup.coins("abc")) == ([(1, "c", 1), (2, "a", 2), (3, "b", 0)], [20, 0, 30])


@pytest.mark.parametrize(("begun", "tables"), [(False, {"bd", "ac"}), (True, {"ad", "bc"})])
def test_a_playoff_is_seeded_afresh_only_until_it_begins(harness, begun, tables):
    cup = Event(harness, "abcd", format="round_robin", playoff=4).start()
    cup.play_round(), cup.play_round()
    for match in cup.live().values():
        cup.finish(match)
    harness.advance(20 * begun)
    (met,) = (p for p in cup.get("/pairings")["pairings"] if set(p["entrants"]) == {0, 1})
    cup.put(f"/pairings/{met['round']}/{met['position']}/decision", winner=1)
    harness.advance(20)
    assert set(cup.live()) == tables


@pytest.mark.both_databases
def test_the_preview_of_a_disqualification_and_of_its_lifting_has_the_prizes_that_move(harness):
    cup = Event(harness, "abcd", prizes=[40, 20, 10]).start().play_out()
    path = "/players/a/disqualification"
    for method, body in (("POST", {"json": {"reason": "Cheating"}}), ("DELETE", {})):
        before = cup.coins("abcd")
        moves = harness.admin.call(method, path, params={"preview": True}, **body)["tournament_prizes"]
        assert cup.coins("abcd") == before
        harness.admin.call(method, path, **body)
        harness.advance(0)
        changes = [after - had for after, had in zip(cup.coins("abcd"), before, strict=True)]
        assert [(move["player"]["id"], move["change"]) for move in moves] == list(
            zip("abcd", changes, strict=True)
        )
    assert [(move["place_before"], move["place"]) for move in moves] == [(None, 1), (1, 2), (2, 3), (2, 3)]
