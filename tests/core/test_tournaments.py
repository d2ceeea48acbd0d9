from random import Random

import pytest
from ladderhall.core.tournaments.bracket import Facts
from ladderhall.core.tournaments.registration import Tournament, next_start
from msgspec.structs import replace

from ladderhall.core.matches.record import Match, Origin, Seat
from ladderhall.core.tournaments import bracket, corrections
from ladderhall.rulebook.tournaments import Schedule
from tests.fixtures.harness import milliseconds

ENDINGS = [("finished", (1, 2)), ("finished", (2, 1))] * 4 + [
    ("finished", (1, 1)),
    ("abandoned", None),
    ("void", None),
]


def run(entrants, ending, ready=lambda entrant: True, withdraws=lambda: None):
    """Plays a bracket to its end, with the clock jumping to each wake. Gives it and its matches."""
    rounds, now, ended, withdrawn, played = bracket.drawn(entrants), 0, {}, set(), []
    for _ in range(1000):
        withdrawn.add(withdraws())
        facts = Facts(set(filter(ready, range(entrants))), withdrawn, ended, rest=20, no_show=300, now=now)
        rounds, before = [list(pairings) for pairings in bracket.advanced(rounds, facts)], len(played)
        if rounds[-1][0].decision:
            return rounds, played
        for number, pairings in enumerate(rounds):
            for position in [
                n
                for n, p in enumerate(pairings)
                if p.due_by(now) and all(e in facts.ready for e in p.entrants)
            ]:
                pairings[position] = pairing = replace(pairings[position], match=str(len(played)))
                state, places = ending(*pairing.entrants)
                ended[pairing.match] = Match("", "", Origin("tournament"), 0, (), (), state, places=places)
                played.append((number, *pairing.entrants))
        if len(played) == before:
            now = bracket.wake_at(rounds, 300, now)
            assert now is not None, "it has stalled"
    raise AssertionError("it never ends")


def better_wins(first, second):
    return "finished", (1, 2) if first < second else (2, 1)


@pytest.mark.parametrize("entrants", [2, 3, 5, 8, 13, 64, 1000, 1024])
def test_byes_go_to_the_top_seeds_and_the_best_two_meet_in_the_final(entrants):
    rounds, played = run(entrants, better_wins)
    byes = sorted(pairing.winner for pairing in rounds[0] if pairing.decision == "bye")
    assert byes == list(range(2 * len(rounds[0]) - entrants))
    assert (len(played), sorted(rounds[-1][0].entrants), bracket.still_in(rounds)) == (
        entrants - 1,
        [0, 1],
        {0},
    )


@pytest.mark.parametrize("entrants", range(2, 65))
def test_any_absences_and_endings_leave_at_most_one_champion(entrants):
    for seed in range(6):
        random, absent = Random(entrants * 100 + seed), seed / 5
        rounds, played = run(
            entrants,
            lambda *_, random=random: random.choice(ENDINGS),
            lambda _, random=random, absent=absent: random.random() >= absent,
            lambda random=random: random.randrange(entrants * 4),
        )
        champion = rounds[-1][0].winner
        assert all(pairing.decision for pairings in rounds for pairing in pairings)
        assert bracket.still_in(rounds) == {champion} - {None}
        appearances = [(number, entrant) for number, *both in played for entrant in both]
        assert len(appearances) == len(set(appearances))
        assert champion is None or all(
            champion in [pairing.winner for pairing in pairings] for pairings in rounds
        )


@pytest.mark.parametrize("entrants", [2, 3, 6, 8, 21])
def test_changing_any_result_keeps_all_that_did_not_follow_from_it(entrants):
    rounds, _ = run(entrants, better_wins)
    whole = Tournament("t", "", "", None, 1, entrants, 0, 0, 20, 300, "finished", bracket=rounds)
    pairings = {p.match: p for pairings in rounds for p in pairings if p.match}
    for match, pairing in pairings.items():
        places = (2, 1) if pairing.winner == pairing.entrants[0] else (1, 2)
        swapped = Match(match, "", Origin("tournament"), 0, (), (), "finished", places=places)
        correction = corrections.following(whole, swapped)
        later, through = [], pairing
        for following in rounds[correction.spot.round + 1 :]:
            (through,) = (p for p in following if through.winner in p.entrants)
            later.append(through.match)
        after = {p.match: p for pairings in correction.tournament.bracket for p in pairings if p.match}
        assert correction.dropped == later
        assert after.pop(match).winner == max(pairing.entrants)
        assert after == {m: p for m, p in pairings.items() if m not in (match, *later)}
        assert correction.tournament.state == ("running" if later else "finished")
        assert corrections.following(correction.tournament, swapped) is None


def test_after_a_draw_the_better_seed_goes_through():
    assert run(8, lambda *_: ("finished", (1, 1)))[0][-1][0].winner == 0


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


def test_a_forfeit_that_the_server_caused_is_a_walkover_for_the_side_that_stayed():
    seats = (Seat(0, "Best", "a", presence="left"), Seat(1, "Other", "b"))
    void = Match("m", "", Origin("tournament"), 0, seats, (0, 0), "void", ended_by="outage")
    facts = Facts((), (), {"m": void}, rest=20, no_show=300, now=10)
    ((final,),) = bracket.advanced(((bracket.Pairing((0, 1), 0, "m"),),), facts)
    assert (final.decision, final.winner) == ("walkover", 1)
