"""A challenge has one outcome, however its answers overlap and wherever a node is killed."""

from contextlib import suppress
from random import Random

import pytest

from ladderhall.core.refusal import Refusal
from ladderhall.services.matchmaking import blocks, challenges
from ladderhall.services.matchmaking.challenges import Wanted
from tests.fixtures.cluster import Cluster
from tests.fixtures.races import call
from tests.fixtures.turns import CHALLENGES
from tests.hall.races.scenes import count, guests

on_postgresql = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


class Killed(BaseException):
    pass


@pytest.fixture
def cluster(database):
    yield (cluster := Cluster(database, CHALLENGES))
    assert cluster.faults() == []


def link(node, mode):
    people = [player.id for player in guests(node, 3)]
    return node.write(challenges.create, Wanted(people[0], mode)).challenge.id, *people


@on_postgresql
def test_of_two_who_accept_one_link_one_plays(cluster, node, races):
    for race in races:
        made, ann, bob, cy = link(node, "blitz")
        outcomes = race(call(challenges.accept, made, bob), call(challenges.accept, made, cy))
        assert outcomes.count("challenge_closed") == 1
        assert count(cluster, "seats", player=ann) == 1


@on_postgresql
def test_a_cancel_that_races_the_accept_either_holds_or_is_refused(cluster, node, races):
    for race in races:
        made, ann, bob, _ = link(node, "days")
        accept, cancel = race(call(challenges.accept, made, bob), call(challenges.cancel, made, ann))
        assert (accept == "challenge_closed") != (cancel == "already_matched")
        assert count(cluster, "seats", player=ann) == (cancel == "already_matched")


@on_postgresql
def test_a_challenge_that_races_a_block_is_not_left_with_whoever_blocked(cluster, node, races):
    for race in races:
        ann, bob = (player.id for player in guests(node, 2))
        race(call(challenges.create, Wanted(ann, "days", bob)), call(blocks.add, bob, ann, False))
        assert node.hall.read(call(challenges.listed, bob)) == []


@pytest.mark.both_databases
def test_any_order_of_answers_kills_and_retries_has_one_outcome(cluster):
    """A kill before the commit undoes the write. One after it loses the reply, so the request comes again."""
    node = cluster.start()
    for seed in range(25):
        rng = Random(seed)
        made, ann, bob, cy = link(node, rng.choice(["blitz", "days"]))
        requests = [(challenges.accept, bob), (challenges.accept, cy)] * 2
        requests += [(challenges.cancel, ann)] * rng.randrange(2)
        told = set()
        while requests:
            service, who = request = requests.pop(rng.randrange(len(requests)))
            kill = rng.choice([None, None, None, "before", "after"])

            def write(work, service=service, who=who, kill=kill, made=made):
                answer = service(work, made, who)
                if kill == "before":
                    raise Killed
                return answer

            with suppress(Killed, Refusal):
                answer = node.write(write)
                told.add((who, answer.table.match.id if service is challenges.accept else None))
            if kill:
                requests.append(request)
                node = cluster.start() if rng.random() < 0.1 else node
        stored = node.hall.read(call(challenges.show, made, None)).challenge
        assert told == {(stored.opponent or ann, stored.match)}, seed
        seated = [count(cluster, "seats", player=player) for player in (ann, bob, cy)]
        assert seated == [bool(stored.match), stored.opponent == bob, stored.opponent == cy], seed
