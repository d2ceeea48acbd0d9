"""Leaving, through sockets, routes and the ledger. The tests of core have the rest of its rules."""

from tests.fixtures.harness import RULEBOOK


def played(person):
    return person.match()["view"]["played"]


def test_a_leaver_gets_that_round_but_not_later_ones_nor_the_bonus_and_pays_once(harness):
    leaver, *others = harness.table()
    assert leaver.leave()["you"]["leave_change"] == -2
    leaver.leave()
    assert leaver.entries() == []
    harness.play_match(others)
    assert leaver.changes() == [("round", 1), ("leave", -2)]
    assert (leaver.standing()["rounds"], others[1].cups()) == (1, 1008)


def test_leaving_from_the_last_banner_costs_nothing(harness):
    table = harness.table()
    harness.play_match(table)
    assert table[0].leave()["seats"][0]["presence"] == "present"
    table[2].disconnect()
    harness.advance(600)
    assert (table[0].cups(), table[2].cups()) == (1008, 1008)


def test_five_seconds_without_a_connection_is_leaving(harness):
    table = harness.table()
    table[3].disconnect()
    harness.advance(4.999)
    assert table[3].seat()["presence"] == "present"
    harness.advance(0.001)
    assert table[3].seat()["presence"] == "left"
    harness.play_match(table)
    assert table[3].reasons() == ["round", "leave"]


def test_a_shorter_gap_is_not(harness):
    person = harness.table()[3]
    person.disconnect()
    harness.advance(4)
    person.connect()
    harness.advance(20)
    assert person.seat()["presence"] == "present"


def test_an_old_sockets_late_close_does_not_unseat_the_new_one(harness):
    person = harness.table()[0]
    person.connect()
    person.close_oldest_socket()
    harness.advance(20)
    assert (person.seat()["presence"], played(person)) == ("present", [])


def test_only_rejoining_takes_the_seat_back(harness):
    person = harness.table()[0]
    person.disconnect()
    harness.advance(5)
    person.connect()
    you = person.match()["you"]
    assert (person.me()["match"], person.seat()["presence"], you["moves"]) == (person.match_id, "left", [])
    assert person.refused("POST", "/tickets", mode="court-ranked") == (409, "already_playing")
    move = {"ask": you["ask"], "move": "person"}
    assert person.refused("POST", f"/matches/{person.match_id}/moves", **move) == (409, "not_at_table")
    assert person.come_back()["you"]["seat"] == 0
    assert person.move_if_asked()


def test_a_seat_is_remembered_for_two_hours(open_harness):
    harness = open_harness(rulebook=RULEBOOK.replace('move = "10s"', 'move = "5h"'))
    person = harness.table()[3]
    person.leave()
    harness.advance(7199)
    assert person.me()["match"] == person.match_id
    harness.advance(1)
    assert (person.me()["match"], person.match()["state"]) == (None, "playing")
    assert person.refused("POST", f"/matches/{person.match_id}/return") == (409, "seat_released")
    assert person.search()["state"] == "waiting"


def test_no_penalty_once_both_opponents_have_left(harness):
    table = harness.table()
    assert [table[seat].leave()["you"]["leave_change"] for seat in (1, 3, 0)] == [-2, -2, 0]
    harness.play_match(table)
    assert ["leave" in person.reasons() for person in table] == [False, True, False, True]


def test_with_nobody_there_bots_finish_the_round_and_the_table_waits_two_minutes(harness):
    table = harness.table()
    for person in table:
        person.leave()
    harness.advance(40)
    assert (table[0].match()["totals"], table[0].match()["next_round_at"]) == ([1, 0], None)
    harness.advance(119.999)
    assert (table[0].match()["state"], table[0].match()["round"]) == ("playing", 1)
    harness.advance(0.001)
    match = table[0].match()
    assert (match["state"], match["ended_by"], match["places"]) == ("abandoned", "abandoned", None)
    assert [person.cups() - 1000 for person in table] == [1 - 2, -1 - 2, 1 - 2, -1]
    assert table[0].me()["match"] is None
    assert table[0].refused("POST", f"/matches/{match['id']}/return") == (409, "match_over")
