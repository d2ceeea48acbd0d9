"""The three systems, played on a game's own server: tickets, starts, reports and deadlines."""

import pytest

from tests.fixtures.game_server import RULEBOOK, GameServer, changes, rounds, scores, sides
from tests.fixtures.harness import seconds_until


@pytest.fixture
def harness(open_harness):
    return open_harness(rulebook=RULEBOOK)


@pytest.fixture
def server(harness):
    return GameServer(harness)


def test_cups_from_tickets_to_the_last_report(harness, server):
    ticket, *_ = server.search("teams", "a", "b", "c")
    harness.advance(30)
    match = server.ticket(ticket)["match"]
    (found,) = server.events("match.found")
    assert (found["match"], found["state"], found["ladder"]) == (match, "pending", "cups")
    assert [seat["side"] for seat in found["seats"]] == [0, 1, 0, 1]
    assert [seat["player"] for seat in found["seats"] if seat["bot"]] == [None]
    assert server.refused("POST", "/tickets", mode="duel", player="a") == (409, "already_playing")

    assert scores(server.report(match, "started")) == {"a": 1000, "b": 1000, "c": 1000}
    assert server.match(match)["state"] == "playing"
    teams = server.teams(match)
    side = next(n for n, team in enumerate(teams) if None not in team)
    (winner, partner), (loser,) = teams[side], filter(None, teams[1 - side])
    point = [int(n == side) for n in (0, 1)]
    server.report(match, "left", player=partner)
    server.report(match, "away", player=winner)
    assert changes(server.report(match, "round", points=point), partner) == [("round", 1)]
    assert changes(server.report(match, "round", points=point), partner) == []
    assert sorted(seat["presence"] for seat in server.match(match)["seats"])[:2] == ["away", "left"]
    server.report(match, "returned", player=partner)
    server.report(match, "left", player=loser)
    assert changes(server.report(match, "round", points=point), partner) == [("round", 1)]

    end = server.report(match, "ended", places=[2 - won for won in point])
    assert changes(end, partner) == [("win", 2), ("sweep", 3)]
    assert changes(end, loser) == [("leave", -2)]
    assert scores(end) == {winner: 1008, partner: 1007, loser: 995}
    me = server.person(winner).me()
    assert (me["match"], [notice["kind"] for notice in me["notices"]]) == (None, ["away"])
    assert [each["state"] for each in server.events("match.ended")] == ["finished"]
    assert server.refused_report(match, "round", points=point) == (409, "match_over")


def test_elo_with_a_resignation(server):
    match = server.found("duel", "a", "b")
    server.report(match, "left", player="b")
    places = [1 + (team != ["a"]) for team in server.teams(match)]
    end = server.report(match, "ended", places=places)
    assert scores(end) == {"a": 1232, "b": 1168}
    assert [(row["tier"], row["placement"]) for row in end["standings"]] == [("Bronze", True)] * 2
    assert server.match(match)["ended_by"] == "forfeit"
    assert server.get("/players/b/matches")["matches"][0]["outcome"] == "lost"


def test_openskill_ended_by_a_result_whose_sides_are_in_any_order(server):
    match = server.found("four", *"abcd")
    path = f"/ladders/skill/results/{match}"
    assert server.refused("PUT", path, sides=sides(*"abce")) == (422, "invalid_request")
    assert server.refused("PUT", f"/ladders/elo/results/{match}", sides=sides(*"abcd")) == (422, "wrong_mode")
    end = server.put(path, sides=sides(*"dcba"), left=["d"])
    assert scores(end) == {"d": 1584, "c": 1547, "b": 1491, "a": 1379}
    assert server.get("/players/d/matches")["matches"][0]["outcome"] == "won"
    assert server.search("four", "a")


def test_solo_play_is_rated_against_its_level_and_cannot_be_restarted(server):
    player = server.person("a")
    match = player.practise("solo", level="easy")
    assert [seat["level"] for seat in server.events("match.found")[0]["seats"]].count("easy") == 3
    assert player.practise("solo")["id"] == match["id"]
    places = [1 if seat["player"] else 2 for seat in match["seats"]]
    (rating,) = server.report(match["id"], "ended", places=places)["ratings"]
    assert (rating["opponents"], rating["after"] > 1500) == (1400, True)


def test_a_restriction_leaves_solo_play_open(server):
    player = server.person("a")
    player.harness.admin.post("/restrictions", player="a", kind="ranked", seconds=60, reason="Leaving")
    server.start("m", "solo", ["a"], [None], [None], [None])
    assert player.me()["match"] == "m"


def test_a_result_takes_up_where_the_reports_stopped(server):
    server.start("m", "teams", ["a", "b"], ["c", "d"])
    server.report("m", "round", points=[1, 0])
    for player in "bd":
        server.report("m", "left", player=player)
    teams = sides(["d", "c"], ["a", "b"], places=(2, 1))
    assert server.refused("PUT", "/ladders/cups/results/m", sides=teams, rounds=rounds((1, 0))) == (
        409,
        "id_reused",
    )
    end = server.result("cups", "m", sides=teams, rounds=rounds((0, 1), (0, 2)), left=["d"])
    assert changes(end, "b") == [("round", 2), ("win", 2), ("sweep", 3)]
    assert scores(end) == {"a": 1008, "b": 1008, "c": 997, "d": 995}


def test_a_report_is_taken_once(server):
    server.start("m", "teams", ["a", "b"], ["c", "d"])
    first = server.put("/matches/m/reports/1", type="round", points=[3, 0])
    server.report("m", "ended", places=[1, 2])
    assert server.put("/matches/m/reports/1", points=[3, 0], type="round") == first
    assert server.refused("PUT", "/matches/m/reports/1", type="round", points=[0, 3]) == (409, "id_reused")
    assert server.standing("cups", "a")["score"] == 1008


def test_reports_that_make_no_sense_change_nothing(server):
    server.start("m", "teams", ["a", "b"], ["c", "d"])
    server.report("m", "left", player="d", for_good=True)
    before = server.match("m")
    for kind, body in [
        ("round", {"points": [1]}),
        ("round", {}),
        ("left", {"player": "z"}),
        ("ended", {}),
        ("ended", {"places": [1, 2, 3]}),
        ("won", {}),
        ("started", {"sides": [{"players": ["a"]}, {"players": ["c"]}]}),
    ]:
        assert server.refused_report("m", kind, **body) == (422, "invalid_request")
    assert server.refused_report("m", "failed") == (409, "already_started")
    assert server.refused_report("m", "returned", player="d") == (409, "seat_released")
    assert server.refused_report("m", "started", mode="duel") == (422, "wrong_mode")
    assert server.refused_report("n", "started") == (404, "not_found")
    assert server.refused_report("n", "started", mode="duel") == (404, "not_found")
    for action in ("leave", "return"):
        assert server.person("a").refused("POST", f"/matches/m/{action}") == (409, "external_match")
    assert server.match("m") == before
    assert server.search("duel", "d")


def test_a_failed_start_puts_the_others_back_with_their_waiting_time(harness, server):
    server.result("elo", sides=sides("far", "x"))
    for _ in range(4):
        server.result("elo", sides=sides("far", None))
    (old,) = server.search("duel", "far")
    harness.advance(100)
    (absent,) = server.search("duel", "b")
    match = server.ticket(old)["match"]
    harness.advance(20)
    server.report(match, "failed", missing=["b"])
    back = server.ticket(old)
    assert (back["state"], back["match"], back["range"]) == ("waiting", None, 500)
    assert (seconds_until(back["created_at"], back), seconds_until(back["expires_at"], back)) == (-120, 500)
    assert server.ticket(absent)["state"] == "cancelled"
    assert (server.match(match)["state"], server.match(match)["ended_by"]) == ("void", "failed")
    assert server.ticket(server.search("duel", "c")[0])["match"] == server.ticket(old)["match"] != match


def test_an_unconfirmed_start_is_tried_again_but_not_for_ever(harness, server):
    ticket, _ = server.search("duel", "a", "b")
    first = server.ticket(ticket)["match"]
    harness.advance(29)
    assert server.match(first)["state"] == "pending"
    harness.advance(1)
    assert server.match(first)["ended_by"] == "unconfirmed"
    assert server.refused_report(first, "started") == (409, "match_over")
    assert server.match(server.ticket(ticket)["match"])["state"] == "pending"
    harness.advance(3600)
    assert len(server.events("match.found")) == 3
    assert sorted(each["player"] for each in server.events("ticket.expired")) == ["a", "b"]


@pytest.mark.both_databases
def test_a_player_who_was_restricted_meanwhile_is_not_put_back(harness, server):
    barred, other = server.search("duel", "a", "b")
    harness.admin.post("/restrictions", player="a", kind="ranked", seconds=60, reason="Leaving")
    server.report(server.ticket(barred)["match"], "failed")
    assert [server.ticket(each)["state"] for each in (barred, other)] == ["cancelled", "waiting"]
    assert server.refused("POST", "/tickets", mode="duel", player="a") == (403, "restricted")
    line_up = {"mode": "duel", "sides": [{"players": ["a"]}, {"players": ["b"]}]}
    assert server.refused_report("m", "started", **line_up) == (403, "restricted")
    assert server.ticket(other)["state"] == "waiting"


def test_a_match_of_the_servers_own_making_takes_its_players_seats(server):
    (ticket,) = server.search("duel", "a")
    server.start("m", "duel", "a", "b")
    assert (server.ticket(ticket)["state"], server.person("a").me()["match"]) == ("cancelled", "m")
    line_up = {"mode": "duel", "sides": [{"players": ["c"]}, {"players": ["b"]}]}
    assert server.refused_report("n", "started", **line_up) == (409, "already_playing")


def test_a_match_that_goes_unreported_expires_and_costs_nobody(harness, server):
    server.start("m", "teams", ["a", "b"], ["c", "d"])
    harness.advance(7000)
    server.report("m", "round", points=[1, 0])
    server.report("m", "left", player="d")
    harness.advance(7199)
    assert server.match("m")["state"] == "playing"
    harness.advance(1)
    assert [(each["state"], each["ended_by"]) for each in server.events("match.ended")] == [
        ("abandoned", "expired")
    ]
    assert [server.standing("cups", player)["score"] for player in "ad"] == [1001, 999]
    assert [past["outcome"] for past in server.get("/players/d/matches")["matches"]] == ["abandoned"]
    assert server.search("duel", "a")


def test_the_reports_of_an_expired_match_still_count_once(harness, server):
    server.start("m", "teams", ["a", "b"], ["c", "d"])
    server.report("m", "left", player="d")
    harness.advance(7200)
    other = server.start("other", "duel", "a", "c")
    assert changes(server.report("m", "round", points=[3, 0]), "a") == [("round", 3)]
    ended = server.report("m", "ended", places=[1, 2])
    assert (changes(ended, "a"), changes(ended, "d")) == ([("win", 2), ("sweep", 3)], [("leave", -2)])
    assert server.refused_report("m", "ended", places=[2, 1]) == (409, "match_over")
    assert [server.match(each)["state"] for each in ("m", other)] == ["finished", "playing"]


def test_the_result_of_an_expired_match_still_counts_once(harness, server):
    server.report(match := server.found("duel", "a", "b"), "started")
    harness.advance(3 * 3600)
    receipt = server.result("elo", match, sides=sides("a", "b"))
    assert scores(receipt) == {"a": 1232, "b": 1168}
    assert server.result("elo", match, sides=sides("a", "b")) == receipt
    assert server.refused_report(match, "ended", places=[1, 2]) == (409, "match_over")
    assert [each["state"] for each in server.events("match.ended")] == ["abandoned", "finished"]


def test_a_match_that_its_own_server_calls_expired_is_over(server):
    server.report(server.start("m", "duel", "a", "b"), "ended", state="abandoned", ended_by="expired")
    assert server.refused_report("m", "ended", places=[1, 2]) == (409, "match_over")


def test_a_forfeit_that_the_games_own_outage_caused_is_void(server):
    receipt = server.result("elo", "m", mode="duel", sides=sides("a", "b"), left=["b"], excused=["b"])
    assert (scores(receipt), server.match("m")["ended_by"]) == ({"a": 1200, "b": 1200}, "outage")


@pytest.mark.parametrize("played_before", [True, False])
def test_results_that_queued_during_our_outage_decide_the_season(open_harness, played_before):
    harness = open_harness(rulebook=RULEBOOK, start="2026-12-31T23:00:00Z")
    server = GameServer(harness)
    if played_before:
        server.result("elo", sides=sides("b", "a"))
    harness.restart(after=5 * 3600)
    harness.advance(900 + 29)
    late = {"sides": sides("a", "b"), "ended_at": "2026-12-31T23:30:00Z"}
    assert {entry["season"] for entry in server.result("elo", **late)["entries"]} == {"2026-Q4"}
    harness.advance(1)
    assert server.refused("PUT", "/ladders/elo/results/too-late", **late) == (409, "season_closed")


def test_our_outage_moves_both_deadlines(harness, server):
    pending, playing = server.found("duel", "a", "b"), server.start("m", "duel", "c", "d")
    harness.advance(10)
    harness.restart(after=86_400)
    harness.advance(0)
    left = [seconds_until(m["external"]["expires_at"], m) for m in map(server.match, (pending, playing))]
    assert left == [20 + 30, 7190 + 30]
    assert server.report(pending, "ended", places=[1, 2])["entries"]


def test_a_mass_failure_refunds_lost_connections_and_not_choices(server):
    for n in range(5):
        server.start(f"m{n}", "teams", [f"a{n}", f"b{n}"], [f"c{n}", f"d{n}"])
        server.report(f"m{n}", "round", points=[3, 0])
    server.report("m0", "left", player="c0")
    server.report("m0", "left", player="d0", cause="connection")
    assert scores(server.report("m0", "ended", places=[1, 2]))["d0"] == 995
    for n in range(1, 5):
        server.report(f"m{n}", "left", player=f"d{n}", cause="connection")
    assert [server.standing("cups", player)["score"] for player in ("c0", "d0")] == [995, 997]
    assert changes(server.report("m4", "ended", places=[1, 2]), "d4") == [("leave", -2), ("refund", 2)]


@pytest.mark.parametrize("later", [0, 60])
def test_a_leave_can_be_excused_after_it_was_reported(harness, server, later):
    server.start("m", "teams", ["a", "b"], ["c", "d"])
    server.report("m", "left", player="c")
    server.report("m", "left", player="d", cause="connection")
    harness.advance(later)
    server.report("m", "left", player="c", cause="outage")
    teams = sides(["a", "b"], ["c", "d"])
    end = server.result("cups", "m", sides=teams, rounds=rounds((3, 0)), left=["c", "d"], excused=["d"])
    assert changes(end, "c") == changes(end, "d") == [("round", -3), ("leave", -2), ("refund", 2)]


def test_the_latest_leave_is_judged_also_within_one_instant(server):
    server.start("m", "teams", ["a", "b"], ["c", "d"])
    for player, first, latest in (("c", "connection", "outage"), ("d", "outage", "connection")):
        server.report("m", "left", player=player, cause=first)
        server.report("m", "returned", player=player)
        server.report("m", "left", player=player, cause=latest)
    server.report("m", "round", points=[3, 0])
    end = scores(server.report("m", "ended", places=[1, 2]))
    assert (end["c"], end["d"]) == (997, 995)


def test_rounds_that_straddle_midnight_count_in_two_seasons(open_harness):
    harness = open_harness(rulebook=RULEBOOK, start="2026-10-31T23:59:00Z")
    server = GameServer(harness)
    server.start("m", "teams", ["a", "b"], ["c", "d"])
    server.report("m", "round", points=[1, 0])
    harness.advance(120)
    assert scores(server.report("m", "round", points=[1, 0], ended_at="2026-10-31T23:59:50Z"))["a"] == 1002
    assert scores(server.report("m", "round", points=[1, 0]))["a"] == 1001
    server.report("m", "ended", places=[1, 2])
    assert [server.standing("cups", "a", season=s)["score"] for s in ("2026-10", "2026-11")] == [1002, 1006]


def test_a_room_plays_elsewhere_and_opens_again(server):
    host, friend = server.person("a"), server.person("b")
    code = host.post("/rooms", mode="room")["code"]
    friend.post(f"/rooms/{code}/join")
    for end in ({"type": "failed"}, {"type": "ended", "places": [1, 2]}):
        match = host.post(f"/rooms/{code}/start")["match"]
        assert (server.events("match.found")[-1]["room"], server.match(match)["state"]) == (code, "pending")
        assert server.put(f"/matches/{match}/reports/end", **end) == {
            "entries": [],
            "standings": [],
            "ratings": [],
        }
        assert host.get(f"/rooms/{code}")["state"] == "open"


def knockout(harness, server, players, **settings):
    """Its id, once it has started."""
    made = harness.admin.post(
        "/tournaments", mode="knockout", title="Cup", starts_at="2026-10-10T12:10:00Z", **settings
    )["id"]
    for person in map(server.person, players):
        person.post(f"/tournaments/{made}/register")
        person.post(f"/tournaments/{made}/check-in")
    harness.advance(600)
    return made


def test_a_knockout_is_seeded_by_rating_and_played_elsewhere(harness, server):
    server.result("elo", sides=sides("d", "a"))
    made = knockout(harness, server, "abcd")
    top, other = (server.person(player).me()["match"] for player in "db")
    assert server.teams(top) == [["d"], ["a"]]
    assert server.result("elo", top, sides=sides("a", "d"), ended_by="tile_draw")["entries"] == []
    server.report(other, "failed")
    server.report(server.person("b").me()["match"], "failed", missing=["b"])
    assert [notice["kind"] for notice in server.person("b").me()["notices"]] == ["no_show"]
    harness.advance(20)
    final = server.events("match.found")[-1]
    assert (final["tournament"], [seat["player"] for seat in final["seats"]]) == (made, ["a", "c"])
    server.report(final["match"], "ended", places=[2, 1])
    assert [notice["kind"] for notice in server.person("c").me()["notices"]] == ["champion"]
    assert server.standing("elo", "a")["score"] == 1168


@pytest.mark.parametrize("confirmed", [False, True])
def test_a_silent_server_cannot_stall_a_bracket(harness, server, confirmed):
    server.result("elo", sides=sides("b", "a"))
    made = knockout(harness, server, "ab")
    if confirmed:
        server.report(server.events("match.found")[0]["match"], "started")
    harness.advance(3 * 3600)
    assert server.get(f"/tournaments/{made}")["state"] == "finished"
    assert [notice["kind"] for notice in server.person("b").me()["notices"]] == ["champion"]


def test_a_newcomers_slips_are_told_with_their_cure(server):
    def told(path, **body):
        return server.send("PUT", path, json=body).json()["detail"]

    match = server.start("m", "teams", ["a", None], ["b", "c"])
    duel = sides("x", "y")
    server.result("elo", "done", sides=duel)
    assert "has rating, pairs, cups, elo," in told("/ladders/duel/results/n", sides=duel)
    assert "a side is an object" in told("/ladders/elo/results/n", sides=[["x"], ["y"]])
    assert "send an amendment" in told("/ladders/elo/results/done", sides=sides("y", "x"))
    assert "a and null v b and c" in told(f"/ladders/cups/results/{match}", sides=duel, rounds=rounds((1, 0)))
    assert "an id of its own" in told(f"/matches/{match}/reports/r1", type="away", player="a")
    for body in ({}, {"type": "start"}):
        assert "give a `type`: started" in told(f"/matches/{match}/reports/new", **body)
