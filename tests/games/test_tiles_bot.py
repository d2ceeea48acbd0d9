from itertools import combinations, pairwise
from statistics import fmean

import pytest
from msgspec.structs import replace

from bench.tiles_bots import ARENAS, TILES, WIN_TARGET
from ladderhall.game import Rng
from ladderhall.games.tiles.bot import expected_best
from ladderhall.games.tiles.model import Move
from ladderhall.games.tiles.regions import gaps
from ladderhall.games.tiles.shapes import SHAPES
from tests.games.test_tiles import after, position, random_round


def choices(level, state):
    """What the bot does at seat 0, however its ties fall."""
    view, moves = TILES.view(state, 0), TILES.moves(state, 0)
    return {TILES.bots[level](view, moves, Rng(seed)) for seed in range(30)}


def points(state, seat, move):
    return TILES.view(TILES.play(state, seat, move, Rng(0)), None).placements[-1].points


def test_the_levels_come_weakest_first():
    assert list(TILES.bots) == ["easy", "medium", "hard"]


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_closes_the_larger_region(level):
    state = after(position(), (1, 3, 6), (1, 4, 10))
    assert choices(level, replace(state, hands=((1, 5, 5),) * 2)) == {Move(1, 5, 8)}


# One region of three tiles and one of one, each with a single way out.
TWO_REGIONS = {(0, 1): 2, (0, 2): 10, (0, 3): 10, (6, 3): 1}


def test_hard_leaves_the_next_player_as_little_as_it_can():
    # A tee scores nothing here. It can give the long region two ways out, or leave it for one tile to close.
    state = position(TWO_REGIONS, hand=(7, 7, 7))
    assert choices("hard", state) == {Move(0, 4, 14)}
    assert len(choices("medium", state)) > 1


def test_hard_fears_no_reply_to_the_last_turn():
    state = replace(position(TWO_REGIONS, hand=(7, 7, 7)), turns=1)
    assert choices("hard", state) == choices("medium", state)


@pytest.mark.parametrize(("players", "baits"), [(2, False), (3, True), (4, False)])
def test_hard_gives_a_small_region_away_when_that_brings_a_large_one_round_to_it(players, baits):
    # The next player closes the small one, the one after narrows the row of five, and the third closes that.
    tiles = {(3, 3): 2} | {(0, column): 10 for column in range(1, 6)}
    state = replace(position(tiles), hands=((7, 5, 5),) + ((1, 1, 1),) * (players - 1), totals=(0,) * players)
    assert {move.row == 0 for move in choices("hard", state)} == {baits}


@pytest.mark.parametrize(("totals", "denies"), [((0, 30, 0, 0), True), ((0, 0, 0, 30), False)])
def test_among_four_hard_denies_the_next_player_only_if_that_is_the_rival_to_beat(totals, denies):
    state = replace(position(TWO_REGIONS), hands=((7, 7, 7),) * 4, totals=totals)
    assert (choices("hard", state) == {Move(0, 4, 14)}) == denies


def test_the_expected_reply_is_the_mean_over_every_hand():
    unseen = (4, 1, 2, 0, 1)
    tiles = [shape for shape, count in zip(SHAPES, unseen, strict=True) for _ in range(count)]
    for state in random_round(2, 5)[:-1]:
        (seat,) = TILES.prompts(state)
        best = {}
        for shape in SHAPES:
            holding = replace(state, hands=((shape,),) * 2)
            best[shape] = max(points(holding, seat, move) for move in TILES.moves(holding, seat))
        mean = fmean(max(map(best.get, hand)) for hand in combinations(tiles, 3))
        assert expected_best(gaps(state.board, 2), unseen, 3) == pytest.approx(mean)


@pytest.mark.parametrize(("below", "level"), list(pairwise(TILES.bots)))
def test_each_level_beats_the_one_below(below, level):
    """A tenth of the benchmark's rounds. The error is about three points, so judge a near miss there."""
    assert ARENAS[2].win_rate(TILES.bots[level], TILES.bots[below], 100, "test").won >= WIN_TARGET


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_beats_a_table_of_easy_bots(level, players):
    assert ARENAS[players].win_rate(TILES.bots[level], TILES.bots["easy"], 24, "test").won >= 0.7
