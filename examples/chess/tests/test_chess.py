from pathlib import Path

import pytest
from ladderhall_chess import Chess
from ladderhall_chess.rules import set_up

from ladderhall.game import IllegalMove, Rng
from ladderhall.testing import check_game

GAME = Chess()


def after(moves, *fen):
    state = set_up(*fen)
    for move in moves.split():
        state = GAME.play(state, state.turn, move, Rng(0))
    return state


def test_ladderhall_can_host_it_and_the_games_of_its_releases():
    check_game(Chess, rounds=1, recordings=Path(__file__).with_name("recordings"))


@pytest.mark.parametrize(
    ("fen", "moves", "written", "pieces"),
    [
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "e1g1 e8c8", "O-O-O", "2kr3r/8/8/8/8/8/8/R4RK1"),
        ("4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d7d5 e5d6", "exd6", "4k3/8/3P4/8/8/8/8/4K3"),
        ("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8r", "a8=R+", "R3k3/8/8/8/8/8/8/4K3"),
    ],
)
def test_castling_en_passant_and_promotion(fen, moves, written, pieces):
    state = after(moves, fen)
    assert (state.played[-1], state.fen.split()[0]) == (written, pieces)


@pytest.mark.parametrize("move", ["e1g1", "e1h1", "a7a8", "a7a8k", "0000", "Ke2"])
def test_what_is_not_legal_is_refused(move):
    with pytest.raises(IllegalMove):
        after(move, "4kr2/P7/8/8/8/8/8/4K2R w K - 0 1")


@pytest.mark.parametrize(
    ("state", "ending", "places"),
    [
        (after("f2f3 e7e5 g2g4 d8h4"), "checkmate", (2, 1)),
        (after("g1g6", "7k/8/8/8/8/8/8/K5Q1 w - - 0 1"), "stalemate", (1, 1)),
        (after("e1e2", "4k3/8/8/8/8/8/4r3/4KB2 w - - 0 1"), "material", (1, 1)),
        (after("g1f3 g8f6 f3g1 f6g8 " * 2), "repetition", (1, 1)),
        # The first of these three positions had other castling rights.
        (after("e2e4 e7e5 " + "e1e2 e8e7 e2e1 e7e8 " * 2), None, (1, 1)),
        (after("a1a2", "7k/8/6K1/8/8/8/8/R7 w - - 98 80"), None, (1, 1)),
        (after("a1a2", "7k/8/6K1/8/8/8/8/R7 w - - 99 80"), "fifty_moves", (1, 1)),
        (after("a1a8", "7k/8/6K1/8/8/8/8/R7 w - - 99 80"), "checkmate", (1, 2)),
    ],
)
def test_how_a_game_ends(state, ending, places):
    assert (state.ending, GAME.score(state).places, bool(GAME.prompts(state))) == (ending, places, not ending)


@pytest.mark.parametrize("white", [0, 1])
def test_running_out_of_time_against_a_lone_king_is_a_draw(white):
    state = set_up("7k/8/8/8/8/8/8/KQ6 w - - 0 1", white)
    assert (GAME.timeout_is_draw(state, white), GAME.timeout_is_draw(state, 1 - white)) == (True, False)


def chosen(level, state):
    return GAME.bots[level](GAME.view(state, state.turn), GAME.moves(state, state.turn), Rng(1))


def test_both_bots_mate_and_the_hard_one_leaves_a_defended_pawn():
    assert [chosen(level, after("f2f3 e7e5 g2g4")) for level in GAME.bots] == ["d8h4"] * 2
    state = after("e2e4 e7e5 d1h5 b8c6 a2a3 a7a6")
    assert chosen("hard", state) not in ("h5e5", "h5f7", "h5h7")
