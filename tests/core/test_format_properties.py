"""Each format, played out on the pure protocol with draws, no-shows, withdrawals and corrections."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from ladderhall.core.tournaments import progress
from ladderhall.core.tournaments.arena import NEXT_REMATCH_AFTER
from ladderhall.core.tournaments.entrant import Entrant
from ladderhall.core.tournaments.format import Contender, Field, sheets
from ladderhall.core.tournaments.tournament import Tournament

SIZES = [*range(2, 14), 16, 17, 33, 64, 101, 200]
FORMATS = {
    "knockout": {"format": "knockout"},
    "double elimination": {"format": "double_elimination"},
    "round robin": {"format": "round_robin"},
    "twice round": {"format": "round_robin", "cycles": 2},
    "swiss": {"format": "swiss", "rounds": 9},
    "swiss of fours": {"format": "swiss", "rounds": 5, "table_sizes": (4, 3, 2)},
}


def tournament(**settings):
    return Tournament("cup", "Cup", "duel", None, 1, 200, 0, 0, 0, 0, state="running", **settings)


class Run:
    def __init__(self, cup, size, seed, mischief):
        self.cup, self.rng, self.mischief = cup, Random(seed), mischief
        self.entrants, self.pairings = {n: Entrant(n, (str(n),)) for n in range(size)}, {}

    def field(self):
        entrants = [Contender(own.number, own.active) for own in self.entrants.values()]
        return Field(entrants, [*self.pairings.values()])

    def play_out(self):
        for _ in range(2 * len(self.entrants) + 10):
            if not (drawn := self.cup.rules.pair(self.field())):
                return self.field()
            assert not self.pairings.keys() & {pairing.spot for pairing in drawn}
            self.pairings |= {pairing.spot: pairing for pairing in drawn}
            for _ in range(100):
                if not (ready := [p for p in (self.pairings[p.spot] for p in drawn) if self.is_open(p)]):
                    break
                self.play(ready)
            assert all(self.pairings[pairing.spot].decision for pairing in drawn)
        pytest.fail("It did not end")

    def is_open(self, pairing):
        return not (pairing.decision or pairing.unfed)

    def play(self, ready):
        playing = [entrant for pairing in ready for entrant in pairing.present]
        assert len(playing) == len(set(playing)), "Someone plays twice at once"
        for pairing in ready:
            self.put(self.decided(pairing))
        if self.happens(8):
            own = self.rng.choice([*self.entrants.values()])
            self.entrants[own.number] = replace(own, withdrawn=own.active or not self.cup.come_and_go)
        if self.cup.come_and_go and self.happens(8):
            self.entrants[len(self.entrants)] = Entrant(len(self.entrants), ("late",))
        old = self.rng.choice([*self.pairings.values()])
        if self.happens(6) and old.decision and len(old.present) == len(old.entrants) > 1:
            self.put(progress.ruled(old, self.places(old)))

    def decided(self, pairing):
        absent = tuple(slot for slot in range(len(pairing.entrants)) if self.happens(1))
        pairing = progress.scheduled(self.cup, replace(pairing, absent=absent), self.entrants, 0)
        return pairing if pairing.decision else progress.ruled(pairing, self.places(pairing))

    def places(self, pairing):
        slots = range(len(pairing.entrants))
        return (self.rng.choices if pairing.section == "main" else self.rng.sample)(slots, k=len(slots))

    def put(self, pairing):
        self.pairings[pairing.spot] = pairing
        for feed, entrant in progress.feeds(pairing):
            target = self.pairings[feed.spot]
            if (fed := progress.fed(target, feed.slot, entrant, bool(pairing.decision))) != target:
                self.put(fed)

    def happens(self, often):
        return self.rng.random() < often * self.mischief


def meetings(field):
    return Counter(two for pairing in field.pairings for two in combinations(sorted(pairing.present), 2))


@pytest.mark.parametrize("mischief", [0, 0.04])
@pytest.mark.parametrize("name", FORMATS)
def test_it_ends_with_everyone_ranked_and_keeps_its_promises(name, mischief):
    cup = tournament(**FORMATS[name])
    # The largest round robin has 20,000 pairings, so it is played only once.
    for size in SIZES if cup.format != "round_robin" or (mischief and cup.cycles == 1) else SIZES[:-3]:
        field = Run(cup, size, size, mischief).play_out()
        standings, lines = cup.rules.standings(field), sheets(field)

        assert sorted(row.entrant for row in standings) == list(range(len(field.entrants)))
        assert [row.rank for row in standings] == sorted(row.rank for row in standings)
        assert all(row.points == cup.rules.tally(lines[row.entrant]).points for row in standings)
        if cup.format == "round_robin":
            assert meetings(field) == dict.fromkeys(combinations(range(size), 2), cup.cycles)
        elif cup.format == "swiss":
            assert all(sum(not line.opponents for line in sheet) <= 1 for sheet in lines.values())
            assert cup.table_sizes[0] > 2 or set(meetings(field).values()) == {1}
            assert size < 20 or field.pairings[-1].round == cup.rounds - 1
        elif not mischief:
            losses = [sum(not line.share for line in lines[row.entrant]) for row in standings]
            lives = 1 if cup.format == "knockout" else 2
            assert losses[0] < lives
            assert losses[1:] == [lives] * (size - 1)
            assert standings[1].rank == 2


@pytest.mark.parametrize("at_a_table", [2, 3])
@pytest.mark.parametrize("size", [2, 3, 4, 7, 30, 200])
def test_an_arena_seats_each_free_entrant_once_and_keeps_nobody_waiting_for_good(size, at_a_table):
    run, made = Run(tournament(format="arena", table_sizes=(at_a_table,)), size, size, 0.04), 0
    for _ in range(12):
        lines, patient = sheets(run.field()), run.rng.random() < 0.5
        free = [n for n in run.entrants if run.rng.random() < 0.8]
        waited = NEXT_REMATCH_AFTER if patient else 0
        drawn = run.cup.rules.pair(Field([Contender(n, True, 0, lines[n], waited) for n in free], start=made))
        seated = [entrant for pairing in drawn for entrant in pairing.present]

        assert set(seated) <= set(free)
        assert not patient or len(free) - len(seated) < at_a_table
        assert [pairing.position for pairing in drawn] == list(range(made, made + len(drawn)))
        for pairing in [] if patient else drawn:
            latest = {lines[n][-1].spot if lines[n] else n for n in pairing.present}
            assert len(latest) > 1, "A table plays again at once"
        made += len(drawn)
        if drawn:
            run.play(drawn)
