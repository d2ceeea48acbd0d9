import pytest

from ladderhall.services.accounts import access
from ladderhall.services.cluster import presence
from ladderhall.services.tournaments import registration
from tests.fixtures.harness import seconds_until
from tests.fixtures.knockout import SLOW, Knockout


@pytest.fixture
def harness(open_harness):
    return open_harness(rulebook=SLOW)


def test_from_registration_to_a_champion_with_seeding_and_a_bye_and_no_change_of_rating(harness):
    weak, strong = harness.duel()
    weak.leave()
    cup = Knockout(harness, [weak, harness.guest(), strong]).start()
    seeds = harness.public.get(f"{cup.path}/bracket")["entrants"]
    assert [entrant["players"][0]["id"] for entrant in seeds] == [person.id for person in cup.people[::-1]]
    assert cup.decisions() == [[("bye", 0), (None, None)], [(None, None)]]
    semi = harness.play_match(harness.in_order(cup.people[:2]))
    assert (semi["tournament"], semi["round"], semi["ladder"]) == (cup.id, 3, None)
    assert (cup.told(2), strong.me()["match"], weak.me()["tournaments"]) == (["match_due"], None, [])
    harness.advance(20)
    assert (cup.told(2), strong.heard[-1].table.match.id) == ([], cup.rounds()[1][0]["match"])
    cup.resign(1)
    assert (cup.champion(), cup.told(2), strong.changes()) == (0, ["champion"], [("match", 32)])
    assert harness.guest().get(f"/matches/{semi['id']}")["you"] is None


@pytest.mark.both_databases
def test_registration_and_check_in_each_have_their_time(harness):
    cup = Knockout(harness, 3, max_entrants=4)
    first, second, forgetful = cup.people
    late, later = harness.guest(), harness.guest()
    assert first.refused("POST", f"{cup.path}/check-in") == (409, "check_in_not_open")
    harness.advance(2700)
    assert (cup.get()["state"], cup.told(0)) == ("check_in", ["check_in"])
    assert late.refused("POST", f"{cup.path}/check-in") == (409, "not_registered")
    assert late.post(f"{cup.path}/register")["you"]["checked_in"]
    assert later.refused("POST", f"{cup.path}/register") == (409, "tournament_full")
    first.post(f"{cup.path}/check-in")
    assert second.post(f"{cup.path}/withdraw")["you"] is None
    harness.advance(900)
    assert (cup.get()["entrants"], cup.told(2), forgetful.me()["tournaments"]) == (2, ["no_show"], [])
    assert later.refused("POST", f"{cup.path}/register") == (409, "registration_closed")
    assert forgetful.refused("POST", f"{cup.path}/check-in") == (409, "registration_closed")


def test_with_fewer_than_two_it_is_cancelled(harness):
    cup = Knockout(harness, 1).start()
    assert (cup.get()["state"], cup.told(0)) == ("cancelled", ["cancelled"])


@pytest.mark.both_databases
def test_only_an_admin_creates_and_cancels_and_bad_ones_are_refused(harness):
    good = {"mode": "tiles-knockout", "title": "Cup", "starts_at": "2030-01-01T00:00:00Z"}
    assert harness.guest().refused("POST", "/tournaments", **good) == (403, "forbidden")
    bad = [
        {"starts_at": at}
        for at in ("2020-01-01T00:00:00Z", "2030-01-01T00:00:00", "9999-12-31T23:59:59-12:00")
    ]
    for change in [*bad, {"title": ""}, {"title": "a\0"}, {"max_entrants": 1025}]:
        assert harness.admin.refused("POST", "/tournaments", **good | change) == (422, "invalid_request")
    cup = Knockout(harness, 2).start()
    assert cup.people[0].refused("DELETE", cup.path) == (403, "forbidden")
    assert harness.admin.call("DELETE", cup.path)["state"] == "cancelled"
    cup.resign(0)
    assert (cup.get()["state"], cup.told(1)) == ("cancelled", ["cancelled"])


def test_a_match_opens_when_a_latecomer_connects_and_a_no_show_is_out_after_5_minutes(harness):
    cup = Knockout(harness, 4).start(offline=[2, 3])
    mine = cup.people[3].get(cup.path)
    assert (seconds_until(mine["you"]["pairing"]["no_show_at"], mine), cup.told(3)) == (300, ["match_due"])
    harness.advance(299)
    cup.people[2].connect()
    assert cup.people[1].me()["match"] == cup.rounds()[0][1]["match"] is not None
    harness.advance(1)
    assert (cup.decisions()[0][0], cup.told(3), cup.told(0)) == (("walkover", 0), ["no_show"], [])


@pytest.mark.both_databases
def test_five_enter_and_a_semi_finalist_withdraws(harness):
    cup = Knockout(harness, 5).start()
    assert cup.people[3].refused("POST", f"{cup.path}/withdraw") == (409, "already_playing")
    cup.people[0].post(f"{cup.path}/withdraw")
    cup.resign(4)
    assert cup.decisions()[1][0] == ("walkover", 3)
    harness.advance(20)
    cup.resign(2)
    harness.advance(20)
    cup.resign(1)
    assert cup.champion() == 3


def test_when_both_semi_finalists_miss_it_a_walkover_follows(harness):
    cup = Knockout(harness, 4).start(offline=[0, 3])
    cup.resign(1)
    harness.advance(300)
    assert (cup.decisions()[0], cup.champion()) == ([("nobody", None), ("played", 2)], 2)


def test_when_both_finalists_miss_it_there_is_no_champion(harness):
    cup = Knockout(harness, 2).start(offline=[0, 1])
    harness.advance(300)
    assert (cup.champion(), cup.told(0), cup.told(1)) == (None, ["no_show"], ["no_show"])


@pytest.mark.parametrize("in_time", [True, False])
def test_a_match_that_comes_due_during_another_waits_until_its_deadline(harness, in_time):
    cup = Knockout(harness, 2)
    busy = cup.people[0]
    harness.duel(busy)
    cup.start()
    harness.advance(299 if in_time else 300)
    assert cup.rounds()[0][0]["match"] is None
    busy.leave()
    assert (busy.me()["match"] is not None, cup.get()["state"]) == (
        in_time,
        "running" if in_time else "finished",
    )


def test_its_match_takes_players_out_of_a_search_a_room_and_practice(harness):
    cup = Knockout(harness, 2)
    harness.advance(3599)
    searcher, host = cup.people
    searcher.search()
    searcher.practise()
    host.post("/rooms", mode="tiles-room")
    for person in cup.people:
        person.post(f"{cup.path}/check-in")
    harness.advance(1)
    assert (searcher.ticket()["state"], searcher.match()["state"], host.me()["room"]) == (
        "cancelled",
        "abandoned",
        None,
    )
    assert searcher.me()["match"] == host.me()["match"] is not None


@pytest.mark.both_databases
def test_friends_enter_a_team_mode_together_and_earn_no_cups(harness):
    cup = Knockout(harness, 3, mode="court-ranked")
    captains, friends = cup.people[:2], [harness.guest(), harness.guest()]
    for captain, friend in zip(captains, friends, strict=True):
        code = captain.get(cup.path)["you"]["team"]
        friend.post(f"{cup.path}/register", team=f" {code.lower()}")
    assert harness.guest().refused("POST", f"{cup.path}/register", team=code) == (409, "team_full")
    assert harness.guest().refused("POST", f"{cup.path}/register", team="NOSUCH") == (404, "not_found")
    assert code not in str(harness.public.get(f"{cup.path}/bracket")) + str(cup.get())
    cup.people += friends
    cup.start()
    table = harness.in_order(captains + friends)
    assert (table, cup.told(2)) == (captains + friends, ["no_show"])
    harness.play_match(table)
    assert ([p["id"] for p in cup.get()["champion"]["players"]], captains[0].entries()) == (
        [captains[0].id, friends[0].id],
        [],
    )


def test_a_double_forfeit_does_not_stall_it(harness):
    cup = Knockout(harness, 2, mode="tiles-room").start()
    for person in cup.people:
        person.disconnect()
    harness.advance(86400)
    assert (cup.decisions(), cup.champion()) == ([[("nobody", None)]], None)


@pytest.mark.both_databases
def test_a_restart_at_each_stage_loses_nothing(harness):
    def restart():
        harness.restart(after=7200)
        harness.advance(25)
        for person in cup.people:
            person.connect()

    cup = Knockout(harness, 4)
    harness.advance(3500)
    restart()
    for person in cup.people:
        person.post(f"{cup.path}/check-in")
    cup.people[3].disconnect()
    harness.advance(105 + 290)
    restart()
    for loser in (3, 2):
        cup.resign(loser)
        restart()
    harness.advance(60)
    restart()
    cup.resign(0)
    assert cup.decisions() == [[("played", 0), ("played", 1)], [("played", 1)]]


def test_the_rulebooks_schedule_always_has_one_tournament_open(harness):
    def listed():
        return [(t["state"], t["starts_at"]) for t in harness.public.get("/tournaments")["tournaments"]]

    assert listed() == [("registration", "2026-10-10T18:00:00Z")]
    harness.restart(after=1)
    harness.guest().post(
        f"/tournaments/{harness.public.get('/tournaments')['tournaments'][0]['id']}/register"
    )
    harness.advance(365 * 86400)
    assert listed() == [("registration", "2027-10-16T18:00:00Z"), ("cancelled", "2026-10-10T18:00:00Z")]


@pytest.mark.both_databases
def test_a_large_first_round_opens_in_several_commits(harness, monkeypatch):
    monkeypatch.setattr("ladderhall.services.tournaments.matches.MOST_OPENED_AT_ONCE", 3)
    cup = Knockout(harness, 0)
    harness.advance(3000)

    def enter(work):
        for _ in range(20):
            player, _ = access.create_guest(work, None)
            presence.follow(work, [presence.Opening(work.new_id(), player.id)])
            registration.register(work, player, cup.id)

    harness.run(harness.node.write(enter))
    harness.advance(600)
    assert [pairing["match"] is not None for pairing in cup.rounds()[0]].count(True) == 4


def test_an_outage_moves_the_start_only_by_the_check_in_that_it_took(harness):
    cup = Knockout(harness, 1)
    harness.restart(after=2760)
    assert cup.get()["starts_at"] == "2026-10-10T13:01:30Z"
    assert cup.people[0].post(f"{cup.path}/register")["you"]["checked_in"]


def test_a_final_that_both_desert_has_no_champion_and_a_mode_that_pauses_is_refused(harness):
    cup = Knockout(harness, 2, mode="island-ranked-1v1").start()
    for person in cup.people:
        person.disconnect()
    harness.advance(60)
    assert cup.champion() is None
    pausing = {"mode": "island-solo-1v1", "title": "Cup", "starts_at": "2030-01-01T00:00:00Z"}
    assert harness.admin.refused("POST", "/tournaments", **pausing) == (422, "wrong_mode")
