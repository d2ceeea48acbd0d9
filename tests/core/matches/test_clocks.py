"""The move time and the bank of a player who runs out of both."""

from tests.fixtures.scenario import Scenario


def test_running_out_of_both_makes_a_player_away_and_a_bot_plays_at_once():
    game = Scenario()
    game.advance(29.999)
    assert game.presence(0) == "present"
    game.advance(0.001)
    assert (game.presence(0), game.bank(0)) == ("away", 0)
    game.move(1, 2, 3)
    assert game.played == ["bot", "person", "person", "person", "bot"]


def test_coming_back_restores_the_move_time_and_the_next_round_the_bank():
    game = Scenario()
    game.advance(30)
    game.come_back(0)
    assert game.presence(0) == "present"
    game.move(1, 2, 3)
    assert game.time_left(0) == 10
    game.play_rounds(1)
    assert game.time_left(0) == 30
