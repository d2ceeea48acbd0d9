"""The cups that a match of Court is worth."""

import pytest

from tests.fixtures.scenario import Scenario

WIN, LOSS, KORT = (1, 0), (0, 1), (5, 0)


@pytest.mark.parametrize(
    ("results", "totals", "winner", "loser"),
    [
        ([WIN, WIN, WIN], (3, 0), +8, -3),
        ([WIN, LOSS, WIN, WIN], (3, 1), +4, -2),
        ([WIN, LOSS, LOSS, WIN, WIN], (3, 2), +3, -1),
        ([KORT], (5, 0), +10, -5),
        ([LOSS, LOSS, KORT], (5, 2), +5, -3),
        ([(7, 0)], (7, 0), +12, -7),
    ],
)
def test_cups_for_a_whole_match(results, totals, winner, loser):
    game = Scenario(*results)
    game.play_match()
    match = game.match
    assert (match.state, match.ended_by, match.places, match.totals) == ("finished", "score", (1, 2), totals)
    assert [each.points for each in match.rounds] == results
    assert [game.gain(seat) for seat in range(4)] == [winner, loser, winner, loser]
    for awards in map(game.awards, range(4)):
        assert (sum(a.rounds for a in awards), sum(a.matches for a in awards)) == (len(results), 1)
