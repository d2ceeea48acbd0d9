"""Matches of three rounds, against bots and in rooms."""

import pytest

from tests.fixtures.scripted import ScriptedLone


@pytest.mark.parametrize(
    ("results", "places", "marks"),
    [
        ([(5, 4), (5, 4), (1, 9)], [2, 1], [2, 1]),
        ([(5, 4), (5, 4), (1, 3)], [1, 1], [2, 1]),
        ([(2, 2, 0), (0, 0, 1), (3, 3, 3)], [1, 1, 3], [0, 0, 1]),
    ],
    ids=["two round wins can lose", "equal totals draw", "equal totals share a place"],
)
def test_the_total_decides_and_a_sole_top_scorer_earns_a_mark(open_harness, results, places, marks):
    harness = open_harness(tiles=ScriptedLone(*results))
    _, table = harness.room_match("tiles-room", len(places))
    match = harness.play_match(table)
    assert (match["round"], match["places"], match["round_wins"], match["ended_by"]) == (
        3,
        places,
        marks,
        "score",
    )
    assert (match["deciding"], table[0].entries()) == (False, [])


def test_an_ai_battle_has_a_choice_of_opponents(harness):
    person = harness.guest()

    def levels(**choices):
        return [seat["level"] for seat in person.practise("tiles-ai", **choices)["seats"] if seat["bot"]]

    assert (levels(), levels(level="easy"), levels(level="hard", players=4)) == (
        ["medium"],
        ["easy"],
        ["hard"] * 3,
    )
    assert person.refused("POST", "/matches", mode="tiles-ai", players=5) == (422, "invalid_request")
    assert person.leave()["places"][person.seat()["side"]] == 4


def test_whoever_resigns_among_three_is_last_and_a_bot_plays_on(open_harness):
    harness = open_harness(tiles=ScriptedLone(*[(9, 1, 2)] * 3))
    _, (quitter, *others) = harness.room_match("tiles-room", 3)
    quitter.leave()
    assert (quitter.match()["view"]["played"], quitter.me()["match"]) == (["bot"], None)
    assert quitter.refused("POST", f"/matches/{quitter.match_id}/return") == (409, "seat_released")
    assert harness.play_match(others)["places"] == [3, 2, 1]


@pytest.mark.both_databases
def test_of_two_who_resign_the_later_is_ahead(harness):
    _, table = harness.room_match("tiles-room", 3)
    table[1].leave()
    assert table[0].leave()["places"] == [2, 3, 1]
