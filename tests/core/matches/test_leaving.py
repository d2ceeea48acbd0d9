"""What leaving costs, and when a bot plays for whoever left."""

import pytest

from tests.fixtures.scenario import Scenario


@pytest.fixture
def game():
    return Scenario()


@pytest.mark.parametrize(("seat", "change"), [(0, 1), (1, -1)])
def test_a_leaver_gets_the_result_of_that_round_only_and_pays_once(game, seat, change):
    game.leave(seat, seat)
    game.play_match()
    assert game.changes(seat) == [("round", change), ("leave", -2)]


def test_leaving_between_rounds_misses_the_next_round(game):
    game.play_round()
    game.leave(0)
    game.play_match()
    assert [award.round for award in game.awards(0)] == [1, None]


def test_a_round_counts_for_whoever_comes_back_during_it_however_briefly(game):
    game.leave(3)
    game.play_rounds(1)
    game.come_back(3)
    game.leave(3)
    game.play_match()
    assert [award.round for award in game.awards(3)] == [1, 2, None]


def test_whoever_comes_back_and_finishes_pays_nothing_and_keeps_the_bonus(game):
    game.leave(2)
    game.play_rounds(2)
    game.come_back(2)
    game.play_match()
    assert game.changes(2) == [("round", 1), ("round", 1), ("win", 2), ("sweep", 3)]


def test_returning_without_a_socket_lasts_only_five_seconds(game):
    game.disconnect(3)
    game.advance(6)
    game.come_back(3)
    game.advance(4.999)
    assert game.presence(3) == "present"
    game.advance(0.001)
    assert game.presence(3) == "left"


def test_no_penalty_when_the_opponents_are_bots():
    game = Scenario(bots=(1, 3))
    game.leave(0)
    assert game.cost_of_leaving(0) == 0
    game.play_match()
    assert game.reasons(0) == ["round"]


def test_an_away_opponent_is_at_the_table():
    game = Scenario(bots=(2, 3))
    game.advance(30)
    assert game.presence(0) == "away"
    game.leave(1)
    assert game.cost_of_leaving(1) == -2


@pytest.mark.parametrize(("first", "second"), [(0, 1), (1, 0)])
def test_of_two_who_drop_in_one_instant_the_first_pays(first, second):
    game = Scenario(bots=(2, 3))
    game.disconnect(first, second)
    game.advance(600)
    assert ("leave" in game.reasons(first), "leave" in game.reasons(second)) == (True, False)


@pytest.mark.parametrize("opponents_there_at_last", [True, False])
def test_the_latest_leave_is_the_one_judged(game, opponents_there_at_last):
    for there in (not opponents_there_at_last, opponents_there_at_last):
        game.come_back(0)
        game.come_back(1, 3) if there else game.leave(1, 3)
        game.leave(0)
    game.play_match()
    assert ("leave" in game.reasons(0)) == opponents_there_at_last


def test_the_bot_waits_out_the_move_time_once_after_each_leave(game):
    game.advance(4)
    game.leave(0)
    game.advance(5.999)
    assert game.played == []
    game.advance(0.001)
    assert (game.played, game.bank(0)) == (["bot"], 20)
    game.move(1, 2, 3)
    assert game.played == ["bot", "person", "person", "person", "bot"]
    game.play_rounds(1)
    assert game.played == ["bot"]
    game.come_back(0)
    game.leave(0)
    game.move(1, 2, 3)
    game.advance(9.999)
    assert len(game.played) == 4
    game.advance(0.001)
    assert len(game.played) == 5


def test_leaving_and_returning_buys_no_time(game):
    game.advance(8)
    game.leave(0)
    game.come_back(0)
    assert game.time_left(0) == 22


def test_a_return_to_an_empty_table_starts_the_next_round(game):
    game.leave(0, 1, 2, 3)
    game.advance(150)
    game.come_back(0)
    assert game.table.round == 2
    game.play_match()
    assert (game.match.state, game.gain(0)) == ("finished", 8)


def test_a_round_that_bots_finish_can_decide_the_match():
    game = Scenario((5, 0))
    game.leave(0, 1, 2, 3)
    game.advance(40)
    assert (game.match.state, game.changes(0)) == ("finished", [("round", 5), ("leave", -2)])
