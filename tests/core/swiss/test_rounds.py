"""What a Swiss promises where FIDE's rules say nothing, or where a large field takes the short cuts."""

from collections import Counter
from itertools import combinations

import pytest

from bench.swiss import positions
from ladderhall.core.tournaments.format import Contender, Field
from ladderhall.core.tournaments.pairing import Pairing
from ladderhall.core.tournaments.swiss import Swiss
from ladderhall.core.tournaments.swiss.history import histories


def played(swiss, size, **conditions):
    *_, field = positions(swiss, size, 1, **conditions)
    return field


def field_of(size, *rounds):
    """The first at each table won, and so on down."""
    pairings = [
        Pairing(
            number, position, t, decision="played" if t[1:] else "bye", places=tuple(range(1, len(t) + 1))
        )
        for number, tables in enumerate(rounds)
        for position, t in enumerate(tables)
    ]
    return Field([Contender(n) for n in range(size)], pairings)


def tables(swiss, field):
    return [pairing.entrants for pairing in swiss.pair(field)]


def repeats(field):
    meetings = Counter(two for pairing in field.pairings for two in combinations(sorted(pairing.present), 2))
    return meetings.total() - len(meetings)


@pytest.mark.parametrize("first_seat", [0, 1, 100])
@pytest.mark.parametrize("size", [64, 201])
def test_seats_are_balanced_even_where_the_first_always_wins(size, first_seat):
    field = played(Swiss(9), size, first_seat=first_seat)

    assert (field.pairings[-1].round, repeats(field)) == (8, 0)
    for history in histories(field).values():
        # The last round may deny a leader.
        seats = "".join(str(outing.seat) for outing in history[:-1] if outing.played)
        assert abs(seats.count("0") - seats.count("1")) <= 2
        assert "000" not in seats
        assert "111" not in seats


def test_a_round_that_needs_a_second_meeting_is_not_paired():
    """Each of 0, 1 and 2 has met each of 3, 4 and 5, which leaves two groups of three."""
    rounds = [(0, 3), (1, 4), (2, 5)], [(4, 0), (5, 1), (3, 2)], [(0, 5), (1, 3), (2, 4)]
    assert tables(Swiss(5), field_of(6, *rounds)) == []


def test_a_seat_gives_way_before_a_round_does():
    field = field_of(6, [(2, 0), (3, 1), (4, 5)], [(3, 0), (4, 1), (2, 5)])
    two_left = Field([Contender(n, active=n < 2) for n in range(6)], field.pairings)
    assert tables(Swiss(5), two_left) == [(0, 1)]


def test_a_late_entrant_joins_with_no_points():
    assert tables(Swiss(3), field_of(6, [(0, 2), (3, 1)])) == [(3, 0), (1, 4), (2, 5)]


@pytest.mark.parametrize(
    ("size", "allowed", "sizes"),
    [
        (9, (4, 3), [3, 3, 3]),
        (10, (4, 3, 2), [4, 3, 3]),
        (5, (4, 3), [4, 1]),
        (10, (4,), [4, 4, 1, 1]),
        (3, (4,), []),
    ],
)
def test_smaller_tables_come_before_byes(size, allowed, sizes):
    assert sorted(map(len, tables(Swiss(3, allowed), field_of(size))), reverse=True) == sizes


def test_nobody_has_a_second_bye_from_larger_tables():
    assert played(Swiss(5, (4,)), 7).pairings[-1].round == 1


def test_the_best_seeds_start_apart_and_the_winners_then_meet():
    first = tables(swiss := Swiss(2, (3,)), field_of(9))
    second = tables(swiss, field_of(9, map(tuple, map(sorted, first))))

    assert list(map(sorted, first)) == [[0, 3, 6], [1, 4, 7], [2, 5, 8]]
    assert list(map(sorted, second)) == [[0, 1, 2], [3, 4, 5], [6, 7, 8]]


@pytest.mark.parametrize(("size", "at_a_table"), [(30, 3), (64, 4), (120, 5)])
def test_larger_tables_have_no_repeats_where_there_is_room_and_share_out_the_seats(size, at_a_table):
    field = played(Swiss(5, (at_a_table,)), size)

    assert repeats(field) == 0
    assert max(max(Counter(o.seat for o in history).values()) for history in histories(field).values()) <= 3


def test_at_a_larger_table_the_opponents_count_by_their_mean():
    best, *_ = Swiss(2, (3,)).standings(field_of(3, [(0, 1, 2)], [(0, 2, 1)]))
    assert (best.entrant, best.points, best.tie_breaks) == (0, 2, (0.5, 1, 1, 2))
