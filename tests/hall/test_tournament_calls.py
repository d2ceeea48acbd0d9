"""A tournament's players are neither lured into a no-show nor put out without a word."""

import pytest

from tests.fixtures.harness import RULEBOOK, Caller
from tests.fixtures.knockout import SLOW, Knockout

NOT_NOW = (403, "not_eligible")


def test_from_the_start_until_they_are_out_a_player_cannot_search(harness):
    cup = Knockout(harness, 3)
    top, second, third = cup.people
    harness.advance(2700)
    for person in cup.people:
        person.post(f"{cup.path}/check-in")
    assert top.search()["state"] == "waiting"
    harness.advance(900)
    assert (top.ticket()["state"], cup.told(0)) == ("cancelled", ["search_ended"])
    assert top.refused("POST", "/tickets", mode="tiles-ranked") == NOT_NOW
    assert harness.admin.refused("POST", "/tickets", mode="tiles-ranked", player=top.id) == NOT_NOW
    cup.resign(2)
    assert second.refused("POST", "/tickets", mode="tiles-ranked") == NOT_NOW
    assert third.search()["state"] == "waiting"
    second.post(f"{cup.path}/withdraw")
    assert [second.search()["state"], top.search()["state"]] == ["waiting"] * 2


def test_during_a_long_rest_a_search_runs_until_half_an_hour_before_the_deadline(open_harness):
    harness = open_harness(rulebook=RULEBOOK.replace('rest = "20s"', 'rest = "1h"'))
    cup = Knockout(harness, 3).start()
    top = cup.people[0]
    top.search()
    cup.resign(2)
    harness.advance(35 * 60 - 1)
    assert top.ticket()["state"] == "waiting"
    harness.advance(1)
    assert (top.ticket()["state"], cup.told(0)) == ("cancelled", ["match_due", "search_ended"])


@pytest.mark.both_databases
@pytest.mark.parametrize(("away", "champion"), [(3, 0), (29.999, 0), (30, None)])
def test_a_short_drop_at_the_deadline_does_not_put_out_the_player_who_waited(harness, away, champion):
    cup = Knockout(harness, 2).start(offline=[1])
    harness.advance(299)
    cup.people[0].disconnect()
    harness.advance(away)
    cup.people[0].connect()
    assert cup.champion() == champion


def test_dropping_again_and_again_does_not_stall_the_bracket(open_harness):
    harness = open_harness(rulebook=SLOW)
    cup = Knockout(harness, 2)
    busy = cup.people[0]
    harness.duel(busy)
    cup.start()
    harness.advance(299)
    for _ in range(2):
        busy.disconnect()
        harness.advance(15)
        busy.connect()
    assert cup.champion() == 1


@pytest.mark.both_databases
def test_a_new_name_and_avatar_reach_the_room_and_the_entrants(harness):
    cup = Knockout(harness, 1)
    (entrant,), host, watcher = cup.people, harness.guest(), harness.guest()
    code = host.post("/rooms", mode="tiles-room")["code"]
    entrant.post(f"/rooms/{code}/join")
    watcher.post(f"/rooms/{code}/watch")
    watcher.call("PATCH", "/me", json={"name": "Birch"})
    assert entrant.heard[-1].room.spectators[0].name == "Birch"
    entrant.call("PATCH", "/me", json={"name": "Maple", "avatar": "leaf"})
    seated = watcher.heard[-1].room.seated[1]
    (entered,) = harness.public.get(f"{cup.path}/bracket")["entrants"][0]["players"]
    assert (seated.name, seated.avatar) == (entered["name"], entered["avatar"]) == ("Maple", "leaf")


def test_a_name_that_a_games_server_gives_reaches_the_room(harness):
    token = harness.admin.post("/players/42/tokens")["token"]
    code = Caller(harness, token).post("/rooms", mode="tiles-room")["code"]
    harness.admin.call("PUT", "/players/42", json={"name": "Maple"})
    assert harness.public.get(f"/rooms/{code}")["seats"][0]["player"]["name"] == "Maple"


@pytest.mark.both_databases
def test_a_repeated_request_makes_one_tournament_even_after_its_start(harness):
    body = {"mode": "tiles-knockout", "title": "Cup", "starts_at": "2026-10-10T12:01:00Z"}
    made = [harness.admin.post("/tournaments", **body, request_id=id_)["id"] for id_ in ("a", "a", "b", None)]
    harness.restart(after=1)
    harness.advance(120)
    assert harness.admin.post("/tournaments", **body, request_id="a")["id"] == made[0] == made[1]
    assert [t["title"] for t in harness.public.get("/tournaments")["tournaments"]].count("Cup") == 3


def test_a_restricted_player_is_told_of_the_withdrawal_and_team_mates_are_not_told_why(harness):
    cup = Knockout(harness, 4, mode="court-ranked")
    for captain in list(cup.people):
        cup.people.append(mate := harness.guest())
        mate.post(f"{cup.path}/register", team=captain.get(cup.path)["you"]["team"])

    def restrict(number):
        player = cup.people[number].id
        harness.admin.post("/restrictions", player=player, kind="ranked", seconds=60, reason="Cheating")
        assert "restrict" not in str(cup.people[number + 4].me()["notices"]).lower()
        return cup.told(number), cup.told(number + 4)

    assert restrict(3) == (["barred"], ["team_short"])
    harness.advance(3000)
    for person in cup.people[:3] + cup.people[4:7]:
        person.post(f"{cup.path}/check-in")
    harness.advance(600)
    assert restrict(1) == (["barred"], ["team_withdrawn"])
    playing = harness.in_order([cup.people[n] for n in (1, 2, 5, 6)])
    assert harness.play_match(playing)["state"] == "finished"
    assert [cup.told(n).count(kind) for n, kind in ((1, "barred"), (5, "team_withdrawn"))] == [1, 1]
    assert cup.people[5].me()["tournaments"] == []
