import pytest

from ladderhall.rulebook.load import BUNDLED, load_rulebook
from tests.fixtures.harness import GAMES
from tests.fixtures.island import SHORT, seconds_left

BOT_RATINGS = load_rulebook(BUNDLED, GAMES).modes["island-solo-1v1"].bots.ratings


@pytest.fixture
def harness(open_harness):
    return open_harness(rulebook=SHORT)


@pytest.fixture
def person(harness):
    found = harness.guest()
    found.practise("island-solo-1v1")
    return found


def test_it_is_rated_against_the_levels_fixed_rating_on_a_ladder_of_its_own(harness):
    losses = {}
    for level, fixed in BOT_RATINGS.items():
        person = harness.guest()
        person.practise("island-solo-1v1", level=level)
        rating = person.leave()["you"]["rating"]
        assert (rating["opponents"], person.standing("island-solo-1v1")["score"]) == (fixed, rating["after"])
        assert person.standing("island-1v1")["score"] == 1500
        losses[level] = rating["before"] - rating["after"]
    assert losses["easy"] > losses["hard"] > 0
    assert len(harness.sql("SELECT * FROM ratings")) == 2


@pytest.mark.parametrize("go", ["hide", "disconnect"])
def test_it_pauses_while_its_player_is_absent_even_through_an_outage(harness, person, go):
    harness.advance(20)
    view = person.match()["view"]
    person.look(False) if go == "hide" else person.disconnect()
    harness.advance(40_000)
    harness.restart(after=500)
    harness.advance(40_000)
    assert (person.match()["paused"], person.match()["view"], person.match()["you"]["deadline"]) == (
        True,
        view,
        None,
    )
    person.connect()
    assert (person.match()["paused"], seconds_left(person), person.seat()["presence"]) == (
        False,
        39,
        "present",
    )


def test_after_24_hours_it_counts_as_last_place(harness):
    person = harness.guest()
    person.practise("island-solo-4p")
    person.disconnect()
    harness.advance(86399)
    assert person.match()["state"] == "playing"
    harness.advance(1)
    match = person.match()
    assert (match["ended_by"], match["places"][match["you"]["seat"]]) == ("forfeit", 4)
    assert person.standing("island-solo-4p")["score"] < 1500


def test_a_found_match_pauses_it_through_a_reconnection_until_that_match_ends(harness, person):
    solo = person.match()
    harness.duel(person)
    assert person.me()["matches"] == [person.match_id, solo["id"]]
    person.connect()
    harness.advance(30)
    assert person.get(f"/matches/{solo['id']}")["paused"]
    person.leave()
    person.match_id = solo["id"]
    assert (person.match()["paused"], person.match()["view"], seconds_left(person)) == (
        False,
        solo["view"],
        60,
    )
    assert harness.play_match([person])["state"] == "finished"


def test_no_other_game_undoes_it(harness, person):
    solo = person.match_id
    practice = person.practise("island-practice")["id"]
    person.match_id = solo
    assert (person.me()["matches"], person.match()["paused"]) == ([practice, solo], True)
    again = person.practise("island-solo-1v1", level="easy")
    assert (again["id"], again["paused"]) == (solo, False)


def test_a_move_resumes_it_with_the_time_that_was_left(harness, person):
    person.look(False)
    harness.advance(3600)
    assert person.move_if_asked()["paused"] is False
    assert seconds_left(person) == 20
