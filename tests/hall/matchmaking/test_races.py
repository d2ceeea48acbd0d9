"""Searches, answers, blocks, timers and kills in any order, on two nodes."""

from collections import Counter
from contextlib import suppress
from itertools import permutations
from random import Random

import pytest
from msgspec.json import decode

from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.core.refusal import Refusal
from ladderhall.services.matchmaking import blocks, matching, queues
from ladderhall.services.matchmaking.new_tickets import Search
from ladderhall.store.accounts import players
from ladderhall.store.matchmaking import tickets
from tests.fixtures.cluster import Cluster
from tests.fixtures.matchmaking import is_legal, legal_groups

pytestmark = pytest.mark.both_databases

RULEBOOK = """
[modes.teams]
game = "my-game"
external = { confirm_within = "1h" }
sides = [[0, 2], [1, 3]]
match = { rounds = 1 }
queue = { same = ["version"], prefer = { region = "10s" }, accept_within = "5s" }

[modes.duel]
game = "my-game"
external = { confirm_within = "1h" }
players = [2]
match = { rounds = 1 }
queue = { accept_within = "5s" }
"""


class Killed(Exception):
    pass


class Nodes:
    """Two, which take requests by turns."""

    def __init__(self, database):
        self.cluster = Cluster(database, RULEBOOK)
        self.members = [self.cluster.start(), self.cluster.start()]

    def write(self, service, *arguments):
        self.members.reverse()
        with suppress(Refusal):
            return self.members[0].write(service, *arguments)

    def kill(self, service, *arguments):
        """One dies before it commits this, and another starts in its place."""

        def dying(work):
            service(work, *arguments)
            raise Killed

        with suppress(Killed):
            self.write(dying)
        self.members[0] = self.cluster.start()

    def run(self, seconds):
        self.cluster.run(seconds, *self.members)

    def tickets(self):
        return [
            decode(body, type=Ticket) for (body,) in self.cluster.sql("SELECT body FROM tickets ORDER BY id")
        ]

    def check(self):
        """Nobody is in two places or apart from their party, and no ready check has lost a ticket."""
        live = [ticket for ticket in self.tickets() if ticket.open or ticket.match]
        assert max(Counter(player for ticket in live for player in ticket.players).values(), default=1) == 1
        searching = {(player, ticket.id) for ticket in live if ticket.open for player in ticket.players}
        assert set(map(tuple, self.cluster.sql("SELECT player, ticket FROM searchers"))) == searching
        rows = self.cluster.sql('SELECT player, "match", side FROM seats')
        place = {player: (match, side) for player, match, side in rows}
        assert len(place) == len(rows) == sum(ticket.size for ticket in live if ticket.match)
        for ticket in live:
            if ticket.match:
                assert {place[player] for player in ticket.players} == {
                    (ticket.match, place[ticket.player][1])
                }
            if ticket.proposal:
                assert ticket.waiting == sum(own.size for own in live if own.proposal == ticket.proposal)
        return live


def answer(work, how, player, ticket):
    how(work, players.find(work.db, [player])[player], ticket)


def test_every_order_of_two_acceptances_a_cancel_and_a_kill(database):
    nodes = Nodes(database)
    for number, order in enumerate(permutations(["a accepts", "b accepts", "b cancels", "kill"])):
        a, b = f"a{number}", f"b{number}"
        first, second = (nodes.write(queues.join, [player], "duel", True) for player in (a, b))
        steps = {
            "a accepts": (nodes.write, queues.accept, a, first.id),
            "b accepts": (nodes.write, queues.accept, b, second.id),
            "b cancels": (nodes.write, queues.cancel, b, second.id),
            "kill": (nodes.kill, queues.accept, b, second.id),
        }
        for through, *arguments in map(steps.get, order):
            through(answer, *arguments)
            nodes.check()
        after = {ticket.player: ticket for ticket in nodes.tickets()}
        in_time = [step for step in order if step != "kill"][-1] == "b cancels"
        assert [after[a].state, after[b].state] == (["matched"] * 2 if in_time else ["waiting", "cancelled"])
        assert after[a].created_at == first.created_at
        nodes.write(queues.withdraw_all, [a])


@pytest.mark.parametrize(("seed", "whole_pool"), [(1, 64), (2, 2)], ids=["small pools", "large pools"])
def test_no_order_breaks_a_rule_or_leaves_a_legal_match_waiting(database, monkeypatch, seed, whole_pool):
    # In a pool that counts as large, an arrival is shown no neighbours at all: the worst that they can be.
    monkeypatch.setattr(tickets, "WHOLE_POOL", whole_pool)
    monkeypatch.setattr(tickets, "nearest", lambda db, ticket: [])
    nodes, rng, blocked, seen = Nodes(database), Random(seed), set(), set()
    rules, cluster = nodes.members[0].hall.rulebook.modes["teams"].queue, nodes.cluster
    live = []
    for _ in range(200):
        seated = {player for ticket in live if ticket.match for player in ticket.players}
        free = [name for name in map("p{}".format, range(len(seated) + 12)) if name not in seated]
        asked = [(player, own.id) for own in live if own.proposal for player in own.players]
        through, luck = nodes.kill if rng.random() < 0.05 else nodes.write, rng.random()
        if luck < 0.1:
            nodes.run(rng.choice([1, 1, 6]))
            waiting = [ticket for ticket in nodes.tickets() if ticket.state == "waiting"]
            assert not any(legal_groups(rules, (2, 2), waiting, blocked, cluster.clock.at))
        elif luck < 0.15:
            through(blocks.add, *rng.sample(free, 2), True)
            rows = cluster.sql("SELECT player, other FROM blocks")
            blocked = {pair for one, other in rows for pair in ((one, other), (other, one))}
        elif asked and luck < 0.85:
            through(answer, queues.cancel if luck < 0.2 else queues.accept, *rng.choice(asked))
        else:
            attributes = {"version": rng.choice("11112"), "region": rng.choice("aaab")}
            through(queues.join, rng.sample(free, rng.choice([1, 1, 2])), "teams", True, attributes)
        live = nodes.check()
        for key in {ticket.proposal or ticket.match for ticket in live} - seen - {None}:
            group = [ticket for ticket in live if key in (ticket.proposal, ticket.match)]
            assert is_legal(rules, (2, 2), group, blocked, cluster.clock.at)
            seen.add(key)
    assert len({ticket.match for ticket in live if ticket.match}) >= 3


def test_a_match_beyond_the_neighbours_of_a_large_pool_is_found(database):
    nodes = Nodes(database)

    def search(work, names, region):
        return [queues.join(work, [name], "teams", True, {"region": region or name}) for name in names]

    crowd = [f"p{number}" for number in range(tickets.WHOLE_POOL + 4)]
    nodes.write(search, crowd, None)
    nodes.write(search, ["a", "b", "c", "d"], "eu")
    assert sorted(ticket.player for ticket in nodes.check() if ticket.proposal) == ["a", "b", "c", "d"]
    nodes.run(10.5)
    assert sorted(ticket.player for ticket in nodes.check() if ticket.proposal) == sorted(crowd)


def test_a_sweep_that_finds_more_groups_than_one_write_seats_leaves_none_waiting(database, monkeypatch):
    monkeypatch.setattr(matching, "MOST_SEATED", 8)
    nodes, crowd = Nodes(database), [f"p{number}" for number in range(28)]
    nodes.write(queues.join_each, [Search([name], "teams", True, {"region": name}) for name in crowd])
    nodes.run(10)
    nodes.run(1.5)
    proposed = [ticket for ticket in nodes.check() if ticket.proposal]
    assert sorted(ticket.player for ticket in proposed) == sorted(crowd)


def test_ready_checks_that_end_at_once_are_all_settled(database, monkeypatch):
    monkeypatch.setattr(queues, "_MOST_DUE", 1)
    nodes = Nodes(database)
    made = [nodes.write(queues.join, [name], "teams", True) for name in "abcdefgh"]
    for ticket in made[:3] + made[4:7]:
        nodes.write(answer, queues.accept, ticket.player, ticket.id)
    nodes.run(6)
    assert sorted(ticket.player for ticket in nodes.check()) == list("abcefg")
