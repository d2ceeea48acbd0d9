"""The pure rules that every format shares, and the formats other than Swiss."""

from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from ladderhall.core.matches.record import Match, Origin, Seat
from ladderhall.core.tournaments import progress
from ladderhall.core.tournaments.arena import Arena, on_streak
from ladderhall.core.tournaments.elimination import Elimination
from ladderhall.core.tournaments.entrant import Entrant
from ladderhall.core.tournaments.format import Contender, Field
from ladderhall.core.tournaments.pairing import Line, Pairing, Spot
from ladderhall.core.tournaments.round_robin import RoundRobin
from ladderhall.core.tournaments.tournament import Tournament, next_start
from ladderhall.rulebook.tournaments import Schedule
from tests.fixtures.harness import milliseconds

CUP = Tournament("t", "Cup", "duel", None, 1, 1024, 0, 0, rest=20, no_show=300, state="running", round=0)
ENTRANTS = {number: Entrant(number, (str(number),)) for number in range(1024)}
FIRST, SECOND, DRAW = (1, 2), (2, 1), (1, 1)


def field(size, pairings=()):
    return Field([Contender(number) for number in range(size)], pairings)


def played_out(rules, size, winner=min):
    """A bracket's pairings. Each feeds only later ones, so one pass in order is enough."""
    pairings = {pairing.spot: pairing for pairing in rules.pair(field(size))}
    for spot in sorted(pairings):
        pairing = progress.scheduled(CUP, pairings[spot], ENTRANTS, 0)
        if not pairing.decision:
            places = FIRST if winner(pairing.entrants) == pairing.entrants[0] else SECOND
            pairing = replace(pairing, decision="played", places=places)
        pairings[spot] = pairing
        for feed, entrant in progress.feeds(pairing):
            pairings[feed.spot] = progress.fed(pairings[feed.spot], feed.slot, entrant, True)
    return list(pairings.values())


def series(*results, section="winners", **settings):
    """Each result is by entrant, whatever its seat."""
    tournament, pairing = replace(CUP, **settings), Pairing(0, 0, (1, 0), section, due_at=0)
    for number, result in enumerate(results):
        assert not pairing.decision
        seated = progress.seating(pairing, ENTRANTS)
        assert seated == ((1, 0) if number % 2 else (0, 1))
        places = result and tuple(result[slot] for slot in seated)
        match = Match(f"m{number}", "", Origin("tournament"), 0, (), (), "finished", places=places)
        pairing = progress.ended(
            tournament, replace(pairing, match=match.id, seated=seated), match, ENTRANTS, 0
        )
    return progress.scheduled(tournament, pairing, ENTRANTS, 0)


def sheet(*shares, against=9):
    return [Line(Spot(0, n), n % 2, (against,), "played", share, False) for n, share in enumerate(shares)]


@pytest.mark.parametrize("size", [2, 3, 5, 8, 13, 64, 1000])
def test_byes_go_to_the_top_seeds_and_the_best_two_meet_in_the_final(size):
    pairings = played_out(Elimination(), size)
    byes = sorted(pairing.winner for pairing in pairings if pairing.decision == "bye")
    assert byes == list(range(len(pairings) + 1 - size))
    assert (len(pairings) - len(byes), sorted(pairings[-1].entrants)) == (size - 1, [0, 1])


@pytest.mark.parametrize("size", [2, 3, 4, 6, 8, 13, 32, 100])
@pytest.mark.parametrize("winner", [min, max, lambda pair: pair[1]])
def test_in_double_elimination_all_but_the_champion_lose_twice(size, winner):
    pairings = played_out(rules := Elimination(double=True), size, winner)
    losses = Counter(p.entrants[p.places.index(2)] for p in pairings if p.decision == "played")
    champion = pairings[-1].winner
    assert losses.pop(champion, 0) == (pairings[-1].decision == "played")
    assert losses == dict.fromkeys(set(range(size)) - {champion}, 2)
    standings = rules.standings(field(size, pairings))
    assert [(row.entrant == champion, row.rank) for row in standings[:2]] == [(True, 1), (False, 2)]


@pytest.mark.parametrize("size", [2, 3, 6, 9, 20])
@pytest.mark.parametrize("cycles", [1, 2])
def test_in_a_round_robin_all_meet_and_the_seats_are_even(size, cycles):
    rules, pairings = RoundRobin(cycles), []
    while drawn := rules.pair(field(size, pairings)):
        assert len({entrant for pairing in drawn for entrant in pairing.entrants}) == size - size % 2
        pairings += drawn
    met = Counter(tuple(sorted(pairing.entrants)) for pairing in pairings)
    assert met == dict.fromkeys(combinations(range(size), 2), cycles)
    firsts = Counter(pairing.entrants[0] for pairing in pairings)
    assert all(abs(2 * firsts[entrant] - cycles * (size - 1)) <= cycles % 2 for entrant in range(size))


def test_a_round_robins_tie_goes_to_whoever_won_their_own_game():
    wins = [(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)]
    pairings = [Pairing(n, 0, pair, decision="played", places=FIRST) for n, pair in enumerate(wins)]
    rows = RoundRobin().standings(field(4, pairings))
    assert [(row.entrant, row.rank, row.points) for row in rows] == [
        (1, 1, 2),
        (0, 2, 2),
        (2, 3, 1),
        (3, 4, 1),
    ]
    assert rows[0].tie_breaks == (1, 3, 2)


@pytest.mark.parametrize(
    ("results", "settings", "places"),
    [
        ([DRAW], {}, ()),
        ([DRAW, FIRST], {}, FIRST),
        ([None, DRAW, DRAW], {}, ()),
        ([DRAW] * 4, {}, SECOND),
        ([DRAW], {"draws": "seed"}, SECOND),
        ([DRAW], {"section": "main"}, DRAW),
        ([FIRST, FIRST], {"best_of": 3}, FIRST),
        ([FIRST, DRAW], {"best_of": 3}, ()),
        ([FIRST, SECOND, DRAW, FIRST], {"best_of": 3}, FIRST),
        ([FIRST, SECOND], {"best_of": 2, "section": "main"}, DRAW),
    ],
)
def test_a_series_ends_as_soon_as_it_is_decided_and_a_draw_follows_the_rule(results, settings, places):
    pairing = series(*results, **settings)
    assert (pairing.places, pairing.waiting) == (places, not places)


def test_a_draw_that_is_left_to_the_organiser_has_no_deadline():
    pairing = series(DRAW, draws="organiser")
    assert (pairing.decision, pairing.due_at) == (None, None)


def test_voiding_one_match_of_a_series_leaves_the_others():
    pairing = progress.annulled(replace(CUP, best_of=3), series(FIRST, FIRST, best_of=3), "m0", ENTRANTS)
    assert (pairing.decision, pairing.matches, progress.scores(pairing)) == (None, ["m1"], [1, 0])


def test_a_forfeit_that_the_server_caused_is_a_walkover_for_the_side_that_stayed():
    seats = (Seat(0, "Best", "a", presence="left"), Seat(1, "Other", "b"))
    void = Match("m", "", Origin("tournament"), 0, seats, (0, 0), "void", ended_by="outage")
    live = Pairing(0, 0, (0, 1), "winners", match="m", seated=(0, 1), due_at=0)
    final = progress.scheduled(CUP, progress.ended(CUP, live, void, ENTRANTS, 10), ENTRANTS, 10)
    assert (final.decision, final.winner) == ("walkover", 1)


@pytest.mark.parametrize(
    ("shares", "points", "streak"),
    [((1, 1), 4, True), ((1, 1, 1), 8, True), ((1, 1, 0.5, 1), 8, False), ((1, 0, 1, 0.5), 5, False)],
)
def test_an_arena_doubles_the_points_after_two_wins_in_a_row(shares, points, streak):
    assert (Arena().tally(sheet(*shares)).points, on_streak(sheet(*shares))) == (points, streak)


def test_an_arena_pairs_neighbours_but_not_those_who_have_just_met():
    def tables(*entrants):
        return sorted(sorted(pairing.entrants) for pairing in Arena().pair(Field(entrants)))

    by_wins = [Contender(n, sheet=sheet(*[1] * wins), waited=n) for n, wins in enumerate((3, 5, 0, 4, 1))]
    assert tables(*by_wins) == [[1, 3], [2, 4]]
    met = [Contender(n, sheet=sheet(0.5, against=n ^ 1)) for n in range(4)]
    assert tables(*met) == [[0, 2], [1, 3]]
    assert tables(*met[:2]) == []
    assert tables(*(Contender(n, sheet=met[n].sheet, waited=4000) for n in range(2))) == [[0, 1]]


@pytest.mark.parametrize(
    ("every", "after", "start"),
    [
        ("day", "2026-10-24T16:59:59Z", "2026-10-24T17:00:00Z"),
        ("day", "2026-10-24T17:00:00Z", "2026-10-25T18:00:00Z"),
        ("saturday", "2026-10-24T17:00:00Z", "2026-10-31T18:00:00Z"),
        ("monday", "2026-10-24T17:00:00Z", "2026-10-26T18:00:00Z"),
    ],
)
def test_a_schedule_keeps_to_its_zones_wall_clock(every, after, start):
    schedule = Schedule(title="Evening", mode="any", every=every, at="18:00", zone="Europe/London")
    assert next_start(schedule, milliseconds(after)) == milliseconds(start)
