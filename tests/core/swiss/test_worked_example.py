"""The 16-player Swiss of IA Mario Held's "Exercises in Tie-Breaking" (FIDE Technical Commission, 2024).

https://tec.fide.com/2024/03/18/tie-break-exercise/. The cross table and answers are as transcribed in
github.com/marceljuenemann/tiebreak and github.com/20kevit/tiebreak-core.
"""

import pytest

from ladderhall.core.tournaments.swiss import dutch
from ladderhall.core.tournaments.swiss.history import DRAW, WIN, Outing
from ladderhall.core.tournaments.swiss.tie_breaks import NAMES, tie_breaks_of

# The result, then White, Black or Forfeit, then the opponent. `=` alone is a bye that was asked for.
CROSS_TABLE = """
     1  +W9   =B13  =W2   +B15  =W4
     2  +B10  +W7   =B1   +W16  =B3
     3  =W11  +B6   +W8   =B4   =W2
     4  +B12  =     +W13  =W3   =B1
     5  -W13  -B15  +W11  =B7   +W10
     6  -B14  -W3   +     +W10  +B8
     7  +W15  -B2   -B16  =W5   -B11
     8  =B16  +W14  -B3   +W13  -W6
     9  -B1   -W10  =     -F11  +
    10  -W2   +B9   -W15  -B6   -B5
    11  =B3   -W16  -B5   +F9   +W7
    12  -W4   +     +F14  -     -
    13  +B5   =W1   -B4   -B8   -W14
    14  +W6   -B8   -F12  -     +B13
    15  -B7   +W5   +B10  -W1   -B16
    16  =W8   +B11  +W7   -B2   +W15
"""


def outing(cell):
    parts = {"+": WIN, "=": DRAW, "-": 0}[cell[0]]
    if len(cell) == 1:
        return Outing(seat=0 if parts == WIN else None, parts=parts)
    return Outing((int(cell[2:]),), int(cell[1] == "B"), cell[1] != "F", parts)


PAST = {int(n): list(map(outing, cells)) for n, *cells in map(str.split, CROSS_TABLE.strip().splitlines())}


def values(name, players):
    return {player: tie_breaks_of(PAST)[player][NAMES.index(name)] for player in players}


@pytest.mark.parametrize("round_", range(5))
def test_each_round_is_paired_as_it_was_played(round_):
    played = {n: history[round_] for n, history in PAST.items() if history[round_].seat is not None}
    drawn = dutch.pair({n: history[:round_] for n, history in PAST.items()}, played, last=round_ == 4)

    assert {frozenset(table) for table in drawn} == {frozenset([n, *o.opponents]) for n, o in played.items()}
    assert all(played[n].seat == seat for table in drawn for seat, n in enumerate(table) if played[n].played)


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("buchholz", {2: 13, 3: 15.5, 16: 12.5}),
        (
            "buchholz_cut_1",
            {1: 11, 3: 13, 4: 11.5, 5: 7.5, 7: 12.5, 8: 12, 9: 7.5, 13: 12, 14: 9, 15: 11, 16: 11},
        ),
        ("sonneborn_berger", {16: 7.25}),
    ],
)
def test_the_tie_breaks_are_the_published_ones(name, answers):
    assert values(name, answers) == answers


def test_the_answers_that_the_caps_of_2026_have_changed():
    """In 2024 an unplayed round counted as the player's own score: 3.5 for player 4, and 2.5 for 11."""
    half_of_the_rounds, absent_opponent = 2.5, 1.5
    assert values("buchholz", [4]) == {4: 15 - 3.5 + half_of_the_rounds}
    assert values("buchholz_cut_1", [11]) == {11: 12 - 2.5 + absent_opponent}
    assert values("sonneborn_berger", [11]) == {11: 5.75 - 2.5 + absent_opponent}
