"""A game against bots waits for its player, and people in a room do not wait for one who has gone."""

import pytest

from tests.fixtures.harness import RULEBOOK
from tests.fixtures.island import SHORT, seconds_left

DAY = 86_400


def at_their_turn(harness, mode, **choices):
    person = harness.guest()
    person.practise(mode, **choices)
    harness.advance(0)
    return person


@pytest.mark.parametrize("mode", ["court-practice", "tiles-ai", "island-practice"])
@pytest.mark.parametrize("go", ["hide", "disconnect"])
def test_it_waits_with_the_time_that_was_left_and_ends_after_a_day(harness, mode, go):
    person = at_their_turn(harness, mode)
    view, left = person.match()["view"], seconds_left(person)
    person.look(False) if go == "hide" else person.disconnect()
    harness.advance(DAY)
    person.connect()
    assert (person.match()["view"], person.seat()["presence"]) == (view, "present")
    assert seconds_left(person) == left - 1
    assert person.move_if_asked()

    person.disconnect()
    harness.advance(DAY + 1)
    assert (person.match()["state"], person.me()["matches"]) == ("abandoned", [])
    assert harness.sql("SELECT wake_at FROM matches") == [(None,)]


def test_leaving_sets_it_aside_another_game_keeps_it_and_only_a_new_one_of_its_mode_ends_it(harness):
    person = at_their_turn(harness, "court-practice")
    first = person.leave()
    harness.advance(600)
    person.practise("tiles-ai")
    person.match_id = first["id"]
    assert (person.match()["paused"], person.come_back()["view"]) == (True, first["view"])
    person.practise("court-practice")
    assert person.get(f"/matches/{first['id']}")["state"] == "abandoned"
    assert len(person.me()["matches"]) == 2


def test_a_rated_game_whose_rules_name_no_pause_waits_too_and_is_then_lost(open_harness):
    written = ', deserted = "pause", deserted_after = "1s", needs_screen = true, forfeit_after = "24h"'
    assert written in SHORT
    harness = open_harness(rulebook=SHORT.replace(written, ""))
    person = at_their_turn(harness, "island-solo-1v1")
    first = person.match_id
    assert person.practise("island-solo-1v1")["id"] == first
    person.disconnect()
    harness.advance(2 * DAY)
    assert person.match()["paused"]
    harness.advance(1)
    assert person.match()["ended_by"] == "forfeit"
    assert person.standing("island-solo-1v1")["score"] < 1500


@pytest.mark.both_databases
@pytest.mark.parametrize("moves", [False, True])
def test_timeouts_are_counted_and_a_game_without_a_move_unlocks_nothing(open_harness, moves):
    harness = open_harness(rulebook=RULEBOOK.replace("{ 2 = { target", "{ 2 = { turn_limit = 2, target"))
    person = at_their_turn(harness, "island-practice", players=2)
    harness.advance(60)
    assert person.match()["you"]["timeouts"] == 1
    if moves:
        person.move_if_asked()
    harness.advance(600)
    assert person.match()["state"] == "finished"
    assert ("island-ranked-1v1" in person.me()["locked"]) != moves


def test_in_a_room_the_others_wait_one_move_for_a_player_who_has_gone(harness):
    host, gone = harness.guest(), harness.guest()
    code = host.post("/rooms", mode="tiles-room")["code"]
    gone.post(f"/rooms/{code}/join")
    host.match_id = host.post(f"/rooms/{code}/start")["match"]
    gone.disconnect()
    waited = 0
    while not host.match()["rounds"]:
        harness.advance(0)
        if not host.move_if_asked():
            harness.advance(5)
            waited += 5
    assert waited <= 15 + 5
