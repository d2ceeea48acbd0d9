"""A bracket follows voids, changed results and the organiser's decisions."""

import pytest

from ladderhall.services.moderation import actions
from ladderhall.store.accounts.keys import Key
from tests.fixtures.game_server import RULEBOOK as EXTERNAL
from tests.fixtures.game_server import GameServer, sides
from tests.fixtures.knockout import SLOW, Knockout
from tests.hall.external.test_matches import knockout

OPEN = (None, None)


@pytest.fixture
def harness(open_harness):
    return open_harness(rulebook=SLOW)


def to_the_final(harness):
    """Seeds 0 and 1 are playing it."""
    cup = Knockout(harness, 4, draws="seed").start()
    cup.resign(3)
    cup.resign(2)
    harness.advance(20)
    return cup


def won(harness):
    """By seed 0."""
    cup = to_the_final(harness)
    cup.resign(1)
    return cup


def match_of(cup, round_, position=0):
    return cup.rounds()[round_][position]["match"]


def void(harness, match):
    harness.admin.post(f"/matches/{match}/void", reason="A cheat")


def amend(harness, match, places):
    teams = [seat["player"] for seat in harness.admin.get(f"/matches/{match}")["seats"]]
    body = {"sides": sides(*teams, places=places), "reason": "Misread"}
    harness.admin.call("PUT", f"/ladders/tiles/results/{match}/amendments/{match}", json=body)


def decide(cup, round_, position, winner):
    body = {"winner": winner, "reason": "Agreed"}
    return cup.harness.admin.call("PUT", f"{cup.path}/pairings/{round_}/{position}/decision", json=body)


def ending(harness, match):
    found = harness.admin.get(f"/matches/{match}")
    return found["state"], found["ended_by"]


def corrections(harness):
    return GameServer(harness).events("tournament.corrected")


@pytest.mark.both_databases
def test_voiding_the_final_takes_the_title_back_and_it_is_played_again(harness):
    cup = won(harness)
    final = match_of(cup, 1)
    harness.advance(86_400)
    void(harness, final)
    void(harness, final)
    assert (cup.get()["state"], cup.get()["champion"]) == ("running", None)
    assert cup.decisions() == [[("played", 0), ("played", 1)], [OPEN]]
    assert [cup.told(n) for n in range(3)] == [
        ["void", "title_lost", "match_due"],
        ["void", "bracket_changed", "match_due"],
        [],
    ]
    assert [cup.people[n].get(cup.path)["you"]["contending"] for n in range(3)] == [True, True, False]
    assert corrections(harness) == [
        {
            "tournament": cup.id,
            "round": 1,
            "position": 0,
            "match": final,
            "winner": [],
            "voided": [],
            "former_champion": [cup.people[0].id],
            "champion": [],
        }
    ]
    harness.advance(20)
    assert match_of(cup, 1) not in (None, final)
    cup.resign(0)
    assert (cup.champion(), cup.told(1)) == (1, ["void", "champion"])


def test_voiding_a_semi_final_ends_the_live_final_and_leaves_the_other_half(harness):
    cup = to_the_final(harness)
    semi, other, final = match_of(cup, 0), match_of(cup, 0, 1), match_of(cup, 1)
    void(harness, semi)
    assert (ending(harness, final), ending(harness, other)[0]) == (("void", "bracket"), "finished")
    assert cup.decisions() == [[OPEN, ("played", 1)], [OPEN]]
    assert (cup.told(1), cup.people[1].changes(), cup.people[1].me()["match"]) == (
        ["bracket_changed"],
        [],
        None,
    )
    assert [event["voided"] for event in corrections(harness)] == [[final]]
    harness.advance(20)
    cup.resign(0)
    harness.advance(20)
    cup.resign(1)
    assert cup.champion() == 3


def test_a_live_match_that_is_voided_is_played_again_after_a_rest(harness):
    cup = Knockout(harness, 2).start()
    void(harness, first := match_of(cup, 0))
    assert (cup.decisions(), match_of(cup, 0), cup.rounds()[0][0]["replayed"]) == ([[OPEN]], None, True)
    harness.advance(20)
    assert match_of(cup, 0) not in (None, first)


def test_a_champion_who_misses_the_replay_still_learns_why(harness):
    cup = won(harness)
    cup.people[0].disconnect()
    harness.advance(3600)
    void(harness, match_of(cup, 1))
    harness.advance(319)
    assert cup.get()["state"] == "running"
    harness.advance(1)
    assert (cup.champion(), cup.told(0)) == (1, ["void", "title_lost", "no_show"])


def test_voids_that_were_stored_just_before_a_crash_are_followed_once(harness):
    cup = won(harness)
    final, semi, key = match_of(cup, 1), match_of(cup, 0), Key("k", "Moderator", "moderator", 0)
    harness.kill()
    for match in (final, semi):
        harness.hall.write(lambda work, match=match: actions.void(work, key, match, ""))
    harness.start(harness.hall.clock.at + 600_000)
    harness.advance(0)
    assert cup.decisions() == [[OPEN, ("played", 1)], [OPEN]]
    assert [event["match"] for event in corrections(harness)] == [semi]
    assert cup.told(0).count("title_lost") == 1


@pytest.mark.both_databases
def test_a_changed_result_sends_the_new_winner_on(harness):
    cup = won(harness)
    semi, final = match_of(cup, 0), match_of(cup, 1)
    amend(harness, semi, (2, 1))
    assert (cup.decisions(), match_of(cup, 0)) == ([[("played", 3), ("played", 1)], [OPEN]], semi)
    assert ending(harness, final) == ("void", "bracket")
    assert [cup.told(n) for n in (0, 3)] == [["title_lost"], ["bracket_changed", "match_due"]]
    harness.advance(20)
    cup.resign(1)
    assert cup.champion() == 3


def test_a_changed_final_moves_the_title_and_a_change_that_keeps_the_winner_does_nothing(harness):
    cup = won(harness)
    amend(harness, match_of(cup, 0), (1, 1))
    assert (cup.champion(), corrections(harness)) == (0, [])
    amend(harness, match_of(cup, 1), (2, 1))
    assert (cup.champion(), cup.told(0), cup.told(1)) == (1, ["title_lost"], ["champion"])
    assert [event["champion"] for event in corrections(harness)] == [[cup.people[1].id]]


def test_the_late_result_of_an_expired_match_is_followed(open_harness):
    server = GameServer(harness := open_harness(rulebook=EXTERNAL))
    path = f"/tournaments/{knockout(harness, server, 'ab', draws='seed')}"
    server.report(match := server.events("match.found")[0]["match"], "started")
    harness.advance(3 * 3600)
    assert server.get(path)["champion"]["number"] == 0
    server.report(match, "ended", places=[2, 1])
    assert server.get(path)["champion"]["number"] == 1


@pytest.mark.both_databases
@pytest.mark.parametrize("gone", ["restricted", "deleted"])
def test_a_player_who_can_no_longer_play_does_not_come_back(harness, gone):
    cup = won(harness)
    cheat = cup.people[0].id
    if gone == "deleted":
        cup.people[0].call("DELETE", "/me")
    else:
        harness.admin.post("/restrictions", player=cheat, kind="ranked", seconds=3600, reason="Cheating")
    void(harness, match_of(cup, 1))
    assert (cup.decisions()[1], cup.champion()) == ([("walkover", 1)], 1)
    told = harness.sql(f"SELECT count(*) FROM notices WHERE player = '{cheat}' AND kind = 'title_lost'")
    assert told == [(int(gone == "restricted"),)]


def test_a_cancelled_tournament_stays_as_it_is(harness):
    cup = to_the_final(harness)
    harness.admin.call("DELETE", cup.path)
    before = cup.rounds()
    void(harness, match_of(cup, 0))
    assert (cup.get()["state"], cup.rounds()) == ("cancelled", before)
    refused = harness.admin.refused("PUT", f"{cup.path}/pairings/1/0/decision", winner=0, reason="x")
    assert refused == (409, "pairing_not_ready")


def test_the_organiser_decides_a_reopened_final_once(harness):
    cup = won(harness)
    void(harness, match_of(cup, 1))
    assert decide(cup, 1, 0, 1) == decide(cup, 1, 0, 1)
    assert (cup.champion(), cup.rounds()[1][0]["by_organiser"]) == (1, True)
    assert (cup.told(0), cup.told(1)) == (["void", "ruled_out"], ["void", "champion"])
    audited = [a for a in harness.admin.get("/audit-log")["actions"] if a["action"] == "pairing.decided"]
    assert [(a["subject"], a["detail"]) for a in audited] == [
        (cup.id, "round 2, pairing 1, for seed 2: Agreed")
    ]
    assert [event["match"] is None for event in corrections(harness)] == [False, True]


def test_a_decision_ends_the_pairings_live_match_and_can_put_both_out(harness):
    cup = Knockout(harness, 4).start()
    live = match_of(cup, 0)
    decide(cup, 0, 0, None)
    cup.resign(1)
    assert (ending(harness, live), cup.champion(), cup.told(0)) == (("void", "bracket"), 2, ["ruled_out"])
    decide(cup, 0, 0, 3)
    assert (cup.rounds()[1][0]["entrants"], cup.told(2)) == ([3, 2], ["title_lost", "match_due"])


def test_bad_decisions_are_refused(harness):
    cup = Knockout(harness, 3).start()
    moderator = GameServer(harness)
    moderator.token = harness.admin.post("/keys", role="moderator")["key"]
    for caller, spot, body, expected in [
        (cup.people[1], "0/1", {}, (403, "forbidden")),
        (moderator, "0/1", {}, (403, "forbidden")),
        (harness.admin, "0/0", {"winner": 0}, (409, "pairing_not_ready")),
        (harness.admin, "1/0", {"winner": 0}, (409, "pairing_not_ready")),
        (harness.admin, "2/0", {}, (404, "not_found")),
        (harness.admin, "0/2", {}, (404, "not_found")),
        (harness.admin, "0/-1", {}, (422, "invalid_request")),
        (harness.admin, "0/1", {"winner": 0}, (422, "invalid_request")),
        (harness.admin, "0/1", {"reason": ""}, (422, "invalid_request")),
    ]:
        sent = {"winner": 1, "reason": "x"} | body
        assert caller.refused("PUT", f"{cup.path}/pairings/{spot}/decision", **sent) == expected
