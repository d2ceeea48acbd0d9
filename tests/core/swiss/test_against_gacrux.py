"""Gacrux, an independent program, reads our TRF and works out the same pairings and tie-breaks."""

from datetime import date

import pytest
from gacrux.tiebreak import tiebreak

from bench.swiss import as_trf, compared, positions, read_by_gacrux
from ladderhall.core.tournaments.format import Contender, Field
from ladderhall.core.tournaments.pairing import Pairing
from ladderhall.core.tournaments.swiss import Swiss, trf


@pytest.mark.parametrize(
    ("size", "rounds", "absence"),
    [(5, 4, 0), (8, 6, 0.05), (11, 7, 0.1), (16, 9, 0), (23, 7, 0.03), (45, 5, 0.02)],
)
def test_each_round_has_the_same_tables_seats_and_bye(size, rounds, absence):
    both = list(compared(size, rounds, size, absence))

    assert len(both) > rounds / 2
    assert [ours for ours, _ in both] == [theirs for _, theirs in both]


@pytest.mark.parametrize("seed", range(8))
def test_the_points_tie_breaks_and_ranks_are_the_same(seed):
    *_, field = positions(swiss := Swiss(7), 14 + seed, seed, absence=0.15)
    tournament = read_by_gacrux(as_trf(7, field))
    asked = {"tiebreak": ["PTS", "BH/C1", "BH", "SB", "WIN"], "check": False, "swiss": True}
    rows = tiebreak(tournament, -1, asked).compute_tiebreaks(tournament, asked)["competitors"]

    theirs = {row["cid"] - 1: (row["rank"], *map(float, row["tiebreakScore"])) for row in rows}
    assert {row.entrant: (row.rank, row.points, *row.tie_breaks) for row in swiss.standings(field)} == theirs


def test_no_name_or_rating_moves_a_column():
    names = ["x" * 80, "Two\r\n001 lines\u2028\tand a tab", "Zoe\u0308 李", "🙂 \u202e=1+1"]
    entrants = [Contender(n, rating=rating) for n, rating in enumerate([123_456, -5, 1500, 0])]
    drawn = [Pairing(0, 0, (0, 2), decision="played", places=(1, 1)), Pairing(0, 1, (3, 1))]
    field = Field(entrants, drawn)
    text = trf.report("A\n001 cup", date(2026, 6, 1), 3, field, dict(enumerate(names)), [0, 2, 1, 3])

    rows = [line for line in text.splitlines() if line.startswith("001")]
    assert [(row[14:47].rstrip(), row[48:52], row[80:]) for row in rows] == [
        ("x" * 33, "    ", " 0.5    1     3 w ="),
        ("Two 001 lines and a tab", "    ", " 0.0    3     4 b  "),
        ("Zoë 李", "1500", " 0.5    2     1 b ="),
        ("? ?=1+1", "    ", " 0.0    4     2 w  "),
    ]
    assert len(read_by_gacrux(text)["competitors"]) == 4
