"""How a knockout match is decided."""

import pytest

from tests.fixtures.harness import seconds_until
from tests.fixtures.knockout import Knockout
from tests.fixtures.scripted import ScriptedLone


def play(open_harness, *results):
    harness = open_harness(tiles=ScriptedLone(*results))
    cup = Knockout(harness, 2).start()
    table = harness.in_order(cup.people)
    harness.play_rounds(table, 3)
    return harness, cup, table


@pytest.mark.parametrize(
    ("results", "champion"),
    [([(5, 4), (5, 4), (1, 9)], 1), ([(4, 5), (4, 5), (3, 1)], 1), ([(5, 4), (5, 4), (1, 3)], 0)],
)
def test_totals_decide_and_then_round_wins(open_harness, results, champion):
    _, cup, table = play(open_harness, *results)
    assert (table[0].match()["ended_by"], cup.champion()) == ("score", champion)


@pytest.fixture
def tied(open_harness):
    return play(open_harness, (5, 4), (4, 5), (2, 2))


def test_the_whiter_tile_advances_and_no_score_changes(tied):
    _, cup, (first, second) = tied
    match, moves = first.match(), f"/matches/{first.match_id}/moves"
    assert (match["game"], match["deciding"], match["view"]["tiles"]) == ("tile_draw", True, None)
    ask = second.match()["you"]["ask"]
    first.post(moves, ask=match["you"]["ask"], move={"pick": 2})
    assert second.refused("POST", moves, ask=ask, move={"pick": 2}) == (422, "illegal_move")
    assert first.refused("POST", moves, ask=match["you"]["ask"], move={"pick": 3}) == (409, "stale_move")
    end = second.post(moves, ask=ask, move={"pick": 0})
    winner = int(end["view"]["tiles"][0].bit_count() > end["view"]["tiles"][2].bit_count())
    assert (end["ended_by"], end["places"][winner], cup.champion()) == ("tile_draw", 1, winner)
    assert (end["round"], end["totals"], end["rounds"]) == (3, [11, 11], match["rounds"])
    frames = first.get(f"/matches/{first.match_id}/replay")["frames"]
    assert [(frame["game"], frame["totals"]) for frame in frames[-4:]] == [
        ("tiles", [11, 11]),
        *[("tile_draw", [11, 11])] * 3,
    ]


def test_the_server_picks_for_whoever_misses_the_deadline(tied):
    harness, cup, (first, _) = tied
    assert seconds_until(first.match()["you"]["deadline"], first.match()) == 10
    harness.advance(10)
    assert (first.match()["view"]["picks"], cup.get()["state"]) == ([0, 1], "finished")
