"""Each format through the real services, with anything happening between any two writes, a kill included."""

from collections import Counter
from contextlib import suppress
from itertools import combinations, count
from random import Random

import pytest

from ladderhall.core.external import reports
from ladderhall.core.refusal import Refusal
from ladderhall.core.tournaments import progress
from ladderhall.core.tournaments.format import Field, sheets
from ladderhall.services import external
from ladderhall.services.accounts import access, keys
from ladderhall.services.moderation import actions
from ladderhall.services.tournaments import director, organising, registration
from ladderhall.store.matches import tables
from ladderhall.store.tournaments import entrants, pairings
from tests.fixtures.game_server import sides
from tests.fixtures.knockout import Knockout

RULEBOOK = """
[modes.cup]
game = "my-game"
external = { confirm_within = "10m" }
players = [2, 3, 4]
match = { rounds = 1 }
knockout = { no_show = "1m", rest = "5s" }
ladder = "elo"

[ladders.elo]
model = { kind = "openskill", start = 1500, scale = 30 }
"""
PRIZES = [1000, 300, 120, 60]
FORMATS = {
    "knockout": {"format": "knockout", "best_of": 3},
    "double elimination": {"format": "double_elimination", "rated": True},
    "round robin": {"format": "round_robin", "playoff": 2, "draws": "seed"},
    "swiss": {"format": "swiss", "rounds": 4},
    "swiss and playoff": {"format": "swiss", "rounds": 3, "playoff": 4, "best_of": 2},
    "swiss of fours": {"format": "swiss", "rounds": 3, "table_size": 4},
    "arena": {"format": "arena", "lasts": 90},
}


class Killed(Exception):
    pass


class Run:
    """Its writes go straight to the hall, so that the tournament's timer runs only when it is told to."""

    def __init__(self, harness, settings, size, seed):
        self.harness, self.rng, self.reports = harness, Random(seed), count()
        self.key, _ = self.write(keys.create, None, "Organiser", "admin")
        self.cup = Knockout(harness, 0, "cup", prizes=PRIZES, **settings)
        self.id, self.people = self.cup.id, []
        for _ in range(size):
            self.enter_late()
        harness.advance(3599)
        harness.hall.clock.at += 1000

    def write(self, service, *arguments):
        return self.harness.hall.write(lambda work: service(work, *arguments)).result

    def read(self, query, *arguments):
        return self.harness.hall.read(lambda work: query(work.db, *arguments))

    def live(self):
        ids = [
            id_ for (id_,) in self.harness.sql("SELECT id FROM matches WHERE state IN ('pending', 'playing')")
        ]
        matches = [stored.table.match for stored in self.read(tables.load, sorted(ids)).values()]
        playing = [player for match in matches for player in match.people.values()]
        assert len(playing) == len(set(playing)), "Someone plays twice at once"
        return sorted(matches, key=lambda match: match.id)

    def play_out(self, accidents):
        """Accidents go on after the end, which a correction may undo."""
        kinds = [self.kill, self.kill, self.no_show, self.withdraw, self.come_back, self.enter_late]
        kinds += [self.remove, self.decide, self.decide, self.void, self.amend, self.pause]
        for _ in range(1000):
            live = self.live()
            over = self.harness.hall.read(lambda work: director.show(work, self.id)).over and not live
            if accidents and (over or self.rng.random() < 0.4):
                accidents -= 1
                with suppress(Refusal):
                    self.rng.choice(kinds)()
            elif live and self.rng.random() < 0.7:
                self.finish(self.rng.sample(live, self.rng.randint(1, len(live))))
            elif self.rng.random() < 0.5:
                self.write(director.review, self.id)
            elif over:
                self.harness.advance(0)
                if self.cup.get()["state"] != "running":
                    return
            else:
                self.write(organising.resume, self.key, self.id)
                self.harness.advance(6)
        pytest.fail("It did not end")

    def report(self, *said):
        self.write(
            external.take, [external.Sent(id_, f"r{next(self.reports)}", "", own, None) for id_, own in said]
        )

    def finish(self, matches):
        self.report(*((match.id, reports.Started()) for match in matches))
        self.report(*((match.id, reports.Ended(self.places(len(match.seats)))) for match in matches))

    def places(self, sides):
        drawn = self.rng.choices(range(sides + 1), k=sides)
        return tuple(1 + sum(other < own for other in drawn) for own in drawn)

    def kill(self):
        """In the middle of a write, or just after one."""

        def cut_off(work):
            director.review(work, self.id)
            raise Killed

        if self.rng.random() < 0.5:
            self.write(director.review, self.id)
        with suppress(Killed):
            self.write(cut_off)
        self.harness.restart(after=self.rng.choice([0, 2, 200]))

    def no_show(self):
        for match in self.live()[:1]:
            missing = self.rng.sample(sorted(match.people.values()), self.rng.randint(0, 2))
            self.report((match.id, reports.Failed(tuple(missing))))

    def withdraw(self):
        self.write(
            registration.withdraw, self.write(access.known_player, self.rng.choice(self.people)), self.id
        )

    def come_back(self):
        out = [own for own in self.read(entrants.page, self.id, 0, 1000) if not own.active]
        for own in out[:1]:
            self.write(registration.enter, self.key, self.id, own.players)

    def enter_late(self):
        self.write(registration.enter, self.key, self.id, [player := f"p{len(self.people)}"])
        self.people.append(player)

    def remove(self):
        self.write(organising.remove, self.key, self.id, self.rng.choice(self.people), "Cheating")

    def pause(self):
        self.write(organising.pause, self.key, self.id, "Lunch")

    def decide(self):
        for pairing in self.any_of(self.read(pairings.page, self.id)):
            places = [self.rng.choice([None, 1, 1, 2, 2]) for _ in pairing.entrants]
            self.write(organising.decide, self.key, self.id, pairing.spot, None, places, "Misread")

    def void(self):
        for match in self.any_of(
            [m for pairing in self.read(pairings.page, self.id) for m in pairing.matches]
        ):
            self.write(actions.void, self.key, match, "Cheating")

    def amend(self):
        for game in self.any_of([g for pairing in self.read(pairings.page, self.id) for g in pairing.games]):
            people = [seat["player"] for seat in self.harness.admin.get(f"/matches/{game.match}")["seats"]]
            body = {"sides": sides(*people, places=self.places(len(people))), "reason": "Misread"}
            path = f"/ladders/elo/results/{game.match}/amendments/a{next(self.reports)}"
            assert self.harness.admin.send("PUT", path, json=body).status_code in (200, 409)

    def any_of(self, some):
        return self.rng.sample(some, min(1, len(some)))

    def check(self):
        found = self.harness.hall.read(lambda work: director.show(work, self.id))
        field, drawn = self.read(entrants.page, self.id, 0, 1000), self.read(pairings.page, self.id)
        contenders = [own.contender(found) for own in field]
        assert {own.number: list(own.sheet) for own in field} == sheets(Field(contenders, drawn))
        assert all(pairing.decision for pairing in drawn) or found.format == "arena"
        by_spot = {pairing.spot: pairing for pairing in drawn}
        assert all(by_spot[to.spot].entrants[to.slot] == n for p in drawn for to, n in progress.feeds(p))
        counted = self.harness.sql("SELECT id FROM matches WHERE state = 'finished'")
        assert {id_ for (id_,) in counted} <= {match for pairing in drawn for match in pairing.matches}
        if found.format == "swiss" and found.table_sizes == (2,):
            met = [two for p in drawn if p.section == "main" for two in combinations(sorted(p.present), 2)]
            assert len(met) == len(set(met))

        rows = self.harness.public.get(f"{self.cup.path}/standings", limit=100)["rows"]
        if found.state == "finished" and not found.in_playoff:
            fresh = found.rules.standings(Field(contenders, drawn))
            expected = [(row.points, *row.tie_breaks) for row in fresh if not field[row.entrant].struck]
            shown = [pytest.approx((row["points"], *row["tie_breaks"]), abs=1e-4) for row in rows]
            assert shown == expected[:100]

        ledger = self.harness.sql("SELECT player, prize FROM coin_entries ORDER BY id")
        paid, sharing = Counter(), Counter(row["rank"] for row in rows)
        for player, coins in ledger:
            paid[player] += coins
        took_part = {own.players[0] for own in field if own.took_part and found.state == "finished"}
        owed = {
            row["players"][0]: sum(PRIZES[row["rank"] - 1 :][: sharing[row["rank"]]]) // sharing[row["rank"]]
            for row in rows
            if row["players"][0] in took_part
        }
        assert paid == Counter(owed)

        self.kill()
        self.write(director.review, self.id)
        assert self.harness.sql("SELECT player, prize FROM coin_entries ORDER BY id") == ledger


@pytest.mark.parametrize(("size", "seed"), [(2, 0), (3, 1), (6, 2), (9, 3)])
@pytest.mark.parametrize("name", FORMATS)
def test_it_ends_nobody_plays_twice_at_once_and_prizes_are_paid_once(open_harness, name, size, seed):
    run = Run(open_harness(rulebook=RULEBOOK, seed=seed), FORMATS[name], size, f"{name} {seed}")
    run.play_out(accidents=6 + size)
    run.check()


@pytest.mark.parametrize("name", ["double elimination", "swiss"])
def test_so_too_where_a_round_takes_many_writes(open_harness, name):
    run = Run(open_harness(rulebook=RULEBOOK), FORMATS[name], 70, name)
    run.play_out(accidents=20)
    run.check()
