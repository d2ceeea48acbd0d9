"""What a crowd costs, counted in statements, rows and what is pushed."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from sqlalchemy import Engine, event

from ladderhall.core.matchmaking import rooms as rules
from ladderhall.services.accounts import access
from ladderhall.services.cluster import presence
from ladderhall.services.tournaments import director, matches, registration
from ladderhall.store.database import bulk
from tests.fixtures.harness import RULEBOOK
from tests.fixtures.knockout import Knockout
from tests.fixtures.sockets import Socket


@pytest.fixture
def harness(open_harness, monkeypatch):
    """Three spectators are a crowd here."""
    monkeypatch.setattr(rules, "MOST_NAMED", 3)
    return open_harness(rulebook=RULEBOOK.replace("max_spectators = 20", "max_spectators = 1000"))


@contextmanager
def counting():
    work = Counter()

    def count(connection, cursor, statement, parameters, context, many):
        # The ids of the rows that it names, without those inside a stored body.
        work.update(statements=1, ids=str(parameters).count("lh_") - str(parameters).count('"lh_'))

    def count_and_run(db, statement, parameters, run=bulk.on_driver):
        count(db, None, statement, parameters, None, None)
        return run(db, statement, parameters)

    event.listen(Engine, "before_cursor_execute", count)
    try:
        with patch.object(bulk, "on_driver", count_and_run):
            yield work
    finally:
        event.remove(Engine, "before_cursor_execute", count)


def crowd(harness, code, size):
    found = []
    for _ in range(size):
        found.append(harness.guest(online=False))
        found[-1].post(f"/rooms/{code}/watch")
        found[-1].connect()
    return found


def ids(players):
    return [player["id"] for player in players]


def test_four_times_the_spectators_cost_about_four_times_as_much(harness):
    def cost(size):
        code, seated = harness.room("tiles-room", 1)
        with counting() as work:
            people = crowd(harness, code, size)
            for person in people:
                person.post(f"/rooms/{code}/leave")
        pushes = [push.room for person in seated + people for push in person.heard]
        return work + Counter(pushes=len(pushes), named=sum(len(room.members) for room in pushes))

    few, many = cost(12), cost(48)
    assert {kind: round(many[kind] / few[kind]) for kind in few if many[kind] > 6 * few[kind]} == {}


def test_a_crowded_room_names_the_first_the_host_and_the_caller_and_lists_the_rest(harness):
    code, (host, _) = harness.room("tiles-room", 2)
    path, people = f"/rooms/{code}", crowd(harness, code, 7)
    first = [person.id for person in people[:3]]
    assert ids(harness.public.get(path)["spectators"]) == first
    assert ids(people[5].post(f"{path}/watch")["spectators"]) == [*first, people[5].id]
    socket = Socket(people[6])
    pushed = socket.take("room")["room"]
    assert (pushed, ids(pushed["spectators"])) == (
        harness.public.get(path, spectator=people[6].id),
        [*first, people[6].id],
    )
    assert (pushed["spectator_count"], host.heard[-1].summary.spectator_count) == (7, 7)
    socket.close()
    page = harness.public.get(f"{path}/spectators", limit=4)
    rest = harness.public.get(f"{path}/spectators", cursor=page["next"])
    assert (ids(page["spectators"] + rest["spectators"]), rest["next"]) == (
        sorted(p.id for p in people),
        None,
    )


def test_a_host_who_watches_from_the_back_of_a_crowd_is_named(harness):
    code, (host,) = harness.room("tiles-room", 1)
    people = crowd(harness, code, 5)
    for person in people[:4]:
        person.disconnect()
    assert host.post(f"/rooms/{code}/leave")["host"] == people[4].id
    assert ids(people[4].post(f"/rooms/{code}/watch")["spectators"]) == [
        p.id for p in (*people[:3], people[4])
    ]


def test_all_of_a_crowd_hear_of_a_start_and_watch_until_they_are_removed(harness):
    code, table = harness.room("tiles-room", 2)
    people = crowd(harness, code, 8)
    match = table[0].post(f"/rooms/{code}/start")["match"]
    assert {person.heard[-1].room.match for person in people} == {match}
    sockets = [Socket(person) for person in people[-2:]]
    for socket in sockets:
        socket.send(type="watch", match=match)
        socket.take("match")
    table[0].call("DELETE", f"/rooms/{code}/players/{people[-1].id}")
    assert people[-1].id not in ids(sockets[1].take("room")["room"]["spectators"])
    crowd(harness, code, 4)
    harness.play_round(harness.in_order(table))
    assert [bool(socket.drain("match")) for socket in sockets] == [True, False]
    for socket in sockets:
        socket.close()


def test_a_room_that_is_no_crowd_tells_everyone_of_each_arrival(harness):
    code, _ = harness.room("tiles-room", 1)
    first, *_ = people = crowd(harness, code, 3)
    assert [push.summary.spectator_count for push in first.heard] == [1, 2, 3]
    people[1].post(f"/rooms/{code}/leave")
    assert first.heard[-1].summary.spectator_count == 2


@pytest.mark.both_databases
def test_opening_part_of_a_round_asks_the_database_about_that_part_alone(harness, monkeypatch):
    monkeypatch.setattr(matches, "MOST_OPENED_AT_ONCE", 2)

    def cost(size):
        cup = Knockout(harness, 0)
        harness.advance(3000)

        def enter(work):
            for _ in range(size):
                player, _ = access.create_guest(work, None)
                presence.follow(work, [presence.Opening(work.new_id(), player.id)])
                registration.register(work, player, cup.id)

        harness.run(harness.node.write(enter))
        harness.hall.clock.at += 600_000
        opened = []
        for _ in range(3):
            with counting() as work:
                harness.hall.write(lambda work: director.review(work, cup.id))
            opened.append(sum(pairing["match"] is not None for pairing in cup.rounds()[0]))
        assert opened == [0, 2, 4]
        return work

    assert cost(16) == cost(64)
