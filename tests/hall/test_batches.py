"""A batch gives what its jobs would give one by one. Both ways are tried, and one is rolled back."""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from ladderhall.core.external import reports
from ladderhall.core.external.results import LineUp, Result
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import DAY, MINUTE
from ladderhall.services import external
from ladderhall.services.accounts import attempts, external_players
from ladderhall.services.batching import Batched, SomeRefused, each
from ladderhall.services.external import WHOLE_RESULT, Sent
from ladderhall.services.matchmaking import cooldowns, parties, queues
from ladderhall.services.matchmaking.new_tickets import Search
from ladderhall.services.timers import HANDLERS
from ladderhall.store.accounts.notices import Notice
from ladderhall.store.events import feed
from ladderhall.store.ladders import editions
from ladderhall.store.matches import seats, tables
from ladderhall.store.matchmaking import tickets
from ladderhall.store.rulebook import versions
from tests.fixtures.game_server import RULEBOOK

DECAY = 'decay = { after = "2d", every = "1d", points = 9, floor = 1000 }'
QUEUES = """
[modes.plain]
title = "Plain"
game = "my-game"
external = { guests = true }
players = [2]
match = { rounds = 1 }
queue = { same = ["room"], avoid_rematch = false }

[modes.checked]
title = "With a ready check"
game = "my-game"
external = { guests = true }
players = [2]
match = { rounds = 1 }
queue = { same = ["room"], accept_within = "1m", cooldown = { steps = ["0s", "5m"] } }
"""
PEOPLE = [f"p{number}" for number in range(24)]
SHAPES = {"duel": (1, 1), "teams": (2, 2), "solo": (1, 0, 0, 0)}
LADDERS = {"duel": "elo", "teams": "cups", "solo": "solo-skill"}


@pytest.fixture
def hall(open_harness):
    return open_harness(rulebook=RULEBOOK.replace("placement = 10", DECAY) + QUEUES).hall


class _RolledBack(Exception):
    pass


def rehearsed(hall, service):
    """What it returns or is refused with. It stores nothing."""
    outcome = None

    def attempt(work):
        nonlocal outcome
        outcome = service(work)
        raise _RolledBack

    with suppress(_RolledBack):
        hall.write(attempt)
    return outcome


def one_by_one(work, service, jobs):
    return [service.do(work, [job])[0] for job in jobs]


def refusal_of(hall, service, jobs):
    """That of the last job, which the others go before."""
    try:
        rehearsed(hall, lambda work: one_by_one(work, service, jobs))
    except Refusal as refusal:
        return refusal.message.code
    except SomeRefused as some:
        return some.refusals[id(jobs[-1])].message.code
    return None


def refusals_in(hall, service, jobs):
    """Those that a batch of them names, each with its job. A batch that names nobody would be halved."""
    try:
        rehearsed(hall, lambda work: service.do(work, jobs))
    except SomeRefused as some:
        return [(job, some.refusals[id(job)].message.code) for job in jobs if id(job) in some.refusals]
    except Refusal:
        pass
    return []


def compare(hall, service, jobs, outcome):
    """Stores those that are not refused, as a batch, and gives them."""
    taken, batch, seen = [], [], set()
    for job in jobs:
        if seen.isdisjoint(subjects := list(service.subjects(job))):
            batch.append(job)
            taken += [] if refusal_of(hall, service, [*taken, job]) else [job]
        seen.update(subjects)
    for job, code in refusals_in(hall, service, batch):
        # They came at once, so it may have been first.
        before = [other for other in taken if batch.index(other) < batch.index(job)]
        assert code in (refusal_of(hall, service, [*before, job]), refusal_of(hall, service, [job]))
        if job in taken:
            return []
    if taken:
        expected = rehearsed(hall, lambda work: outcome(work, one_by_one(work, service, taken)))
        assert hall.write(lambda work: outcome(work, service.do(work, taken))).result == expected
    return taken


def rows(work, query):
    return Counter(map(tuple, work.db.exec_driver_sql(query)))


def events(work):
    while feed.number_some(work.db):
        pass
    return feed.after(work.db, 0, 10_000)


def results_outcome(work, answers):
    """Without row numbers. A receipt's ranks are those of the commit, as is a score that was corrected."""
    query = f"SELECT player FROM entries WHERE cause IS NOT NULL AND at = {work.now}"
    corrected = {player for (player,) in rows(work, query)}
    receipts = [
        (
            [row.entry for row in own.receipt.entries],
            [
                (s.seat, s.score, s.rounds, s.matches, s.lifetime)
                for s in own.receipt.standings
                if own.players[s.seat].id not in corrected
            ],
            own.receipt.rated,
            own.players,
        )
        for own in answers
    ]
    stored = tables.load(work.db, [match for (match,) in rows(work, "SELECT id FROM matches")])
    return {
        "receipts": receipts,
        "tables": {match: own.table for match, own in stored.items()},
        "events": sorted((event.id, event.type, event.data) for event in events(work)),
        "entries": rows(
            work, "SELECT player, ladder, season, match, reason, change, cause, score FROM entries"
        ),
        "standings": rows(work, "SELECT player, ladder, season, score, rounds, matches FROM standings"),
        "seats": rows(work, "SELECT player, match, held, outcome FROM seats"),
        "notices": rows(work, "SELECT player, kind, match, change FROM notices"),
        "pushed": Counter((own.player, own.kind) for own in work.updates if isinstance(own, Notice)),
    }


def whole(match, ladder, sides, ended_at=None, mode=None, **more):
    line_up = LineUp(sides, mode)
    result = Result(line_up, reports.Ended(tuple(range(1, len(sides) + 1)), ended_at=ended_at), **more)
    return Sent(match, WHOLE_RESULT, match, result, line_up, ladder)


class Requests:
    """A game server's, with repeats, late results and mistakes."""

    def __init__(self, seed):
        self.rng, self.sent, self.started, self.made = Random(seed), [], {}, 0

    def next(self, now):
        self.made += 1
        make = self.rng.choice([self.result, self.result, self.start, self.report, self.report, self.repeat])
        return make(now, f"m{self.made:03}") or self.result(now, f"m{self.made:03}")

    def sides(self, mode):
        people = iter(self.rng.sample(PEOPLE, 4))
        return tuple(tuple(next(people) for _ in range(size)) or (None,) for size in SHAPES[mode])

    def result(self, now, match):
        rng, mode = self.rng, self.rng.choice(["duel", "duel", "teams"])
        sides, at = self.sides(mode), rng.choice([None, None, now - MINUTE, now - 3 * DAY, now - 100 * DAY])
        played = (reports.Round((1, 0)),) * rng.randint(0, 3) if mode == "teams" else None
        return whole(
            match, LADDERS[mode], sides, at, mode, rounds=played, left=sides[1][: rng.random() < 0.2]
        )

    def start(self, _, match):
        mode = self.rng.choice(list(SHAPES))
        self.started[match] = line_up = LineUp(self.sides(mode), mode)
        return Sent(match, "start", "", reports.Started(), line_up)

    def report(self, _, report):
        if not (live := [own.match for own in self.sent if own.report == "start"][-4:]):
            return None
        line_up = self.started[match := self.rng.choice(live)]
        order, player = (
            self.rng.sample(range(1, len(line_up.sides) + 1), len(line_up.sides)),
            line_up.people[0],
        )
        said = [reports.Round(tuple(order)), reports.Left(player, for_good=True), reports.Away(player)]
        return Sent(match, report, "", self.rng.choice([*said, *[reports.Ended(tuple(order))] * 2]))

    def repeat(self, *_):
        if own := self.sent and self.rng.choice(self.sent):
            digest = self.rng.choice([own.digest, own.digest, "another"])
            return Sent(own.match, own.report, digest, own.said, own.line_up, own.ladder)
        return None


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.both_databases), 1, 2])
def test_results_and_reports(hall, seed):
    requests = Requests(seed)
    for _ in range(12):
        jobs = [requests.next(hall.clock.at) for _ in range(8)]
        requests.sent += compare(hall, external.TAKING, jobs, results_outcome)
        hall.clock.at += requests.rng.choice([1000, 10 * MINUTE, DAY])
    assert len(requests.sent) > 20


def test_a_receipt_does_not_show_what_its_player_earned_in_another_match_of_the_batch(hall):
    for match, other in ("a", "bob"), ("b", "cat"):
        start = Sent(match, "start", "", reports.Started(), LineUp((("ann",), (other,)), "duel"))
        left = Sent(match, "left", "", reports.Left("ann", for_good=True))
        hall.write(lambda work, jobs=(start, left): one_by_one(work, external.TAKING, jobs))
    ends = [Sent(match, "end", "", reports.Ended((2, 1))) for match in "ba"]
    assert compare(hall, external.TAKING, ends, results_outcome) == ends


def test_a_result_that_undoes_decay_is_not_blamed_on_its_neighbour(hall):
    began = hall.clock.at
    compare(hall, external.TAKING, [whole("first", "elo", (("ann",), ("bob",)))], results_outcome)
    hall.clock.at += 5 * DAY
    hall.write(lambda work: HANDLERS["decay"](work, "elo"))
    late = [
        whole("a", "elo", (("cat",), ("dan",)), began),
        whole("b", "elo", (("ann",), ("bob",)), began + DAY),
    ]
    assert compare(hall, external.TAKING, late, results_outcome) == late


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_rules_that_were_read_before_their_ladder_was_locked_are_read_again(hall):
    def publish(work):
        editions.head(work.db, "elo")
        versions.add_version(work.db, "elo", versions.newest_version(work.db, "elo"))

    def score(work):
        before = versions.versions(work.db, "elo")
        hall.write(publish)
        editions.head(work.db, "elo")
        return len(versions.versions(work.db, "elo")) - len(before)

    assert hall.write(score).result == 1


def tickets_outcome(work, answers):
    """By their players, since ids are drawn at random."""
    found = [tickets.find(work.db, ticket) for (ticket,) in rows(work, "SELECT id FROM tickets")]

    def company(own):
        together = (
            t for t in found if (t.match or t.proposal or t.id) == (own.match or own.proposal or own.id)
        )
        return tuple(sorted(player for ticket in together for player in ticket.players))

    searching = [player for ticket in found if ticket.open for player in ticket.players]
    assert len(set(searching)) == len(searching)
    assert not seats.among_people(work.db, searching)
    told = [(event.type, json.loads(event.data)) for event in events(work)]
    return {
        "answers": [(ticket.players, ticket.mode, ticket.by_server) for ticket in answers],
        "tickets": Counter((t.players, t.mode, t.state, t.by_server, t.cancel_at, company(t)) for t in found),
        "events": Counter((kind, data.get("player"), data["mode"]) for kind, data in told),
        "seats": rows(work, "SELECT player, mode, held FROM seats"),
        "strikes": rows(work, "SELECT player FROM strikes"),
    }


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.both_databases), 1, 2])
def test_tickets(hall, seed):
    """A room has two people, since the matchmaker may choose otherwise among all that arrive together."""
    rng, everyone, made = Random(seed), [], 0
    for turn in range(10):
        everyone += (new := [(f"p{turn}{own}", f"{turn}") for own in "ab"])
        hall.write(lambda work, new=new: external_players.meet(work, [player for player, _ in new]))
        modes = {room: rng.choice(["plain", "checked", "checked"]) for _, room in everyone}
        jobs = [
            Search([player], modes[room], rng.random() < 0.5, {"room": room})
            for player, room in rng.sample(everyone, min(len(everyone), 8))
        ]
        made += len(compare(hall, parties.SEARCHING, jobs, tickets_outcome))
        hall.clock.at += 100
    assert made > 20


def test_only_the_first_to_leave_a_ready_check_has_declined_it(hall):
    for player in "ann", "bob":
        hall.write(lambda work, player=player: queues.join(work, [player], "checked", by_server=True))
    jobs = [Search([player], "plain", by_server=True) for player in ("ann", "bob")]
    assert compare(hall, parties.SEARCHING, jobs, tickets_outcome) == jobs
    assert hall.read(lambda work: rows(work, "SELECT player FROM strikes")) == {("ann",): 1}


def test_a_refused_search_does_not_use_up_its_partys_readiness(open_harness):
    harness = open_harness(rulebook=RULEBOOK.replace("external = {", "external = { guests = true,"))
    ann, bob = harness.guest(), harness.guest()
    bob.post(f"/parties/{ann.post('/parties')['code']}/join")
    harness.hall.write(lambda work: parties.set_ready(work, bob.id, "rated-pairs"))
    harness.hall.write(lambda work: parties.set_ready(work, ann.id, "teams"))
    for ready_check in "ab":
        harness.hall.write(lambda work, own=ready_check: cooldowns.strike(work, [ann.id], "rated-pairs", own))
    jobs = [Search([ann.id], "rated-pairs"), Search([bob.id], "teams")]
    assert compare(harness.hall, parties.SEARCHING, jobs, tickets_outcome) == jobs[1:]


def test_a_refused_guest_does_not_use_up_the_share_of_their_neighbours(hall):
    def admit(work, jobs):
        return each(jobs, lambda shares: attempts.count_guest(work, shares))

    jobs = [{"site": 2, host: 1} for host in ("a", "a", "b")]
    assert [job for job, _ in refusals_in(hall, Batched(admit), jobs)] == [jobs[1]]
