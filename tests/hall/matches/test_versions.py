"""Matches outlive the version of the game that began them."""

import pytest

from ladderhall.cli.live_table_check import table_warnings
from tests.fixtures.versions import Failing, First, Second, Third
from tests.hall.matches.test_correspondence import DAY, RULEBOOK, opened, paired, time_left
from tests.hall.matches.test_replays import replay

UNREADABLE = 503, "table_unreadable"


@pytest.fixture
def hall(open_harness):
    return open_harness(court=First(), rulebook=RULEBOOK)


def deploy(hall, game):
    hall.games["court"] = game
    hall.restart(after=0)


def play_out(people):
    while people[0].match()["state"] == "playing":
        for person in people:
            person.move_if_asked()


def piles(person):
    return [frame["view"]["left"] for frame in replay(person, person.match_id)]


def try_to_move(person, move):
    return person.refused("POST", f"/matches/{person.match_id}/moves", ask=1, move=move)


@pytest.mark.parametrize("later", [[Second], [Third], [Second, Third]])
def test_a_match_plays_on_through_versions_and_every_replay_plays(hall, later):
    play_out(ended := paired(hall, "days"))
    people = paired(hall, "days")
    pile = people[0].match()["view"]["stones"]
    for turn, game in enumerate(later):
        people[turn].move_if_asked()
        stored = hall.sql("SELECT body FROM matches")
        deploy(hall, game())
        assert people[0].match()["view"]["left"] == pile - turn - 1
        assert (hall.sql("SELECT body FROM matches"), hall.hall.read(table_warnings)) == (stored, [])
    play_out(people)
    assert people[0].match()["state"] == "finished"
    assert piles(people[0]) == list(range(pile, -1, -1))
    assert piles(ended[0])[-3:] == [2, 1, 0]


def test_a_round_starts_under_the_new_rules_and_the_replay_shows_both(open_harness):
    hall = open_harness(court=First(), rulebook=RULEBOOK.replace("rounds = 1", "rounds = 2"))
    people = paired(hall, "days")
    pile = people[0].match()["view"]["stones"]
    for turn in range(pile):
        people[turn % 2].move_if_asked()
    deploy(hall, Third())
    hall.advance(60)
    play_out(people)
    assert piles(people[1]) == [*range(pile, -1, -1), *range(12, -1, -1)]


@pytest.mark.parametrize("mode", ["blitz", "days"])
def test_an_upgrade_that_raises_holds_the_match_until_it_is_mended(hall, caplog, mode):
    first, second = people = paired(hall, mode)
    left = time_left(first)
    deploy(hall, Failing())
    assert try_to_move(first, "one") == first.refused("GET", f"/matches/{first.match_id}") == UNREADABLE
    assert "would be held, since the upgrade from version 1 fails" in hall.hall.read(table_warnings)[0]
    hall.advance(500 if mode == "blitz" else 4 * DAY)
    assert caplog.text.count("failed to upgrade it from version 1: KeyError('pebbles')") == 1
    deploy(hall, Second())
    assert time_left(first) >= left
    play_out(people)
    assert second.match()["ended_by"] == "score"


def test_a_held_match_can_be_resigned(hall):
    first, _ = opened(paired(hall, "days"))
    deploy(hall, Failing())
    first.leave()
    deploy(hall, Second())
    assert (first.match()["ended_by"], first.match()["places"]) == ("forfeit", [2, 1])


def test_a_holiday_that_starts_at_a_held_table_charges_nobody_for_the_hold(open_harness):
    hall = open_harness(court=First(), rulebook=RULEBOOK.replace('move = "3d"', 'total = "7d"'))
    first, _ = opened(paired(hall, "days"))
    deploy(hall, Failing())
    assert try_to_move(first, "one") == UNREADABLE
    hall.advance(4 * DAY)
    first.call("PUT", f"/players/{first.id}/holiday", json={"days": 1})
    deploy(hall, Second())
    first.move_if_asked()
    assert first.seat()["bank_seconds"] == 7 * DAY


def test_nobody_loses_on_time_at_a_table_that_they_could_not_see(hall):
    first, _ = paired(hall, "days")
    hall.advance(time_left(first) - 60)
    deploy(hall, Failing())
    hall.advance(DAY)
    deploy(hall, Second())
    hall.advance(3600)
    assert time_left(first) >= DAY - 3600


def test_a_match_that_stays_held_is_void_in_the_end_and_its_players_are_told(hall, caplog):
    people = paired(hall, "blitz")
    deploy(hall, Failing())
    hall.advance(599)
    assert people[0].me()["match"]
    hall.advance(2)
    assert (people[0].match()["state"], people[0].entries()) == ("void", [])
    assert [[notice["kind"] for notice in each.me()["notices"]] for each in people] == [["void"]] * 2
    assert "is void" in caplog.text


def test_going_back_a_version_holds_only_what_the_newer_one_played_and_keeps_a_holiday(hall):
    untouched, (first, second) = paired(hall, "days"), paired(hall, "days")
    deploy(hall, Second())
    first.move_if_asked()
    left = time_left(second)
    deploy(hall, First())
    assert untouched[0].move_if_asked()
    assert try_to_move(second, 1) == UNREADABLE
    second.call("PUT", f"/players/{second.id}/holiday", json={"days": 2})
    deploy(hall, Second())
    assert time_left(second) == left + 2 * DAY
    play_out([first, second])
    assert piles(first)[-1] == 0
