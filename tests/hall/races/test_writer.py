"""A real `Writer`, beside another node whose write is held open."""

import asyncio
import json
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

from ladderhall.core.events import PlayerData
from ladderhall.core.matches.table.inputs import Leave, Tick
from ladderhall.core.refusal import Refusal
from ladderhall.node import writer as writer_module
from ladderhall.node.bots.pool import ThreadBots
from ladderhall.node.bots.scheduler import Bots
from ladderhall.node.threads import Threads
from ladderhall.node.timers import Timers
from ladderhall.node.writer import Writer
from ladderhall.rulebook.tournaments import TournamentRules
from ladderhall.services import timers
from ladderhall.services.accounts import access, attempts, external_players, friends, tokens
from ladderhall.services.batching import Batched
from ladderhall.services.cluster import presence
from ladderhall.services.events import feed
from ladderhall.services.matches import play
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.matchmaking import queues, rooms
from ladderhall.services.tournaments import creation, registration
from ladderhall.store.database import locks
from ladderhall.store.database.engines import WRITERS
from ladderhall.store.database.errors import Unavailable
from ladderhall.store.database.locks import Blocked
from ladderhall.store.events import feed as stored_feed
from tests.fixtures.races import PATIENCE, Held, call, is_waiting
from tests.hall.races.scenes import DUEL, adjust, count, duel, guests

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


@pytest.fixture(autouse=True)
def _patient_on_a_slow_machine(monkeypatch):
    monkeypatch.setattr(writer_module, "PATIENCE_SECONDS", PATIENCE)


@asynccontextmanager
async def writing(node):
    writer = Writer(node.lease)
    try:
        async with asyncio.timeout(PATIENCE):
            yield writer
    finally:
        writer.close()


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.005)


def on_a_ladder(node, ann, bob):
    return call(adjust, ann.id, 1, "cups"), call(adjust, bob.id, 1, "cups")


def on_a_queue(node, ann, bob):
    return call(queues.join, [ann.id], "court-ranked"), call(queues.join, [bob.id], "court-ranked")


def on_a_room(node, ann, bob):
    code = node.write(rooms.create, *guests(node, 1), "court-room").code
    return call(rooms.join, ann, code), call(rooms.join, bob, code)


def on_a_tournament(node, ann, bob):
    made = node.write(
        creation.create,
        TournamentRules(title="Cup", mode="tiles-knockout"),
        node.hall.clock.now() + 86_400_000,
    )
    return call(registration.register, ann, made.id), call(registration.register, bob, made.id)


@pytest.mark.parametrize("scene", [on_a_ladder, on_a_queue, on_a_room, on_a_tournament])
def test_a_write_that_is_held_open_delays_only_those_that_need_what_it_has(cluster, node, scene):
    other, (match, cat, _), (ann, bob, dan) = cluster.start(), duel(node), guests(node, 3)
    held, related = scene(node, ann, bob)
    node.write(tokens.issue, dan.id, cluster.clock.at)

    async def read_due():
        return node.hall.read(timers.due)

    async def run():
        async with writing(node) as writer:
            with Held(other.lease, held).open():
                waiting = writer.run(related)
                await until(lambda: is_waiting(cluster))
                await writer.run(call(queues.join, [dan.id], DUEL))
                await writer.run(call(rooms.create, dan, "tiles-room"))
                await writer.follow(presence.Opening("socket", dan.id))
                assert (await writer.step(TableInput(match, Leave(cat)))).refusal is None
                ticking = asyncio.create_task(
                    Timers(cluster.clock, read_due, writer, Bots(writer, ThreadBots()), None).run_forever()
                )
                await until(lambda: count(cluster, "tokens", player=dan.id) == 1)
                ticking.cancel()
                assert not waiting.done()
            await waiting

    asyncio.run(run())
    assert count(cluster, "results", id=match) == 1


@pytest.mark.parametrize("on_its_row", [False, True])
def test_a_step_that_must_wait_leaves_its_batch(cluster, node, on_its_row):
    other, (match, ann, _), (free, *_) = cluster.start(), duel(node), duel(node)
    held = call(play.apply, [TableInput(match, Tick())]) if on_its_row else call(adjust, ann, 1)

    async def run():
        async with writing(node) as writer:
            with Held(other.lease, held).open():
                inputs = [TableInput(match, Leave(ann)), *[TableInput(free, Tick())] * 7]
                waiting, *others = map(writer.step, inputs)
                await asyncio.gather(*others)
                assert not waiting.done()
            assert (await waiting).refusal is None

    asyncio.run(run())


def test_many_stuck_locks_leave_the_threads_free_and_are_refused_in_the_end(cluster, node, monkeypatch):
    other, people = cluster.start(), [player.id for player in guests(node, 2 * WRITERS)]
    monkeypatch.setattr(locks, "BRIEF_WAIT", 1)

    async def run():
        async with writing(node) as writer:
            with Held(other.lease, call(access.known_players, people)).open():
                waiting = [writer.run(call(access.known_player, player)) for player in people]
                await writer.run(call(access.create_guest, None))
                waits = cluster.sql("SELECT 1 FROM pg_locks WHERE NOT granted")
                assert len(waits) < WRITERS - 1
                monkeypatch.setattr(writer_module, "PATIENCE_SECONDS", 0)
                refusals = await asyncio.gather(*waiting, return_exceptions=True)
                assert {type(refusal) for refusal in refusals} == {Blocked}

    asyncio.run(run())


def test_a_batch_that_fails_is_halved_until_the_job_at_fault_is_alone(cluster, node):
    sizes = []

    def meet(work, names):
        sizes.append(len(names))
        external_players.meet(work, names)
        return names

    async def run():
        async with writing(node) as writer:
            service = Batched(meet)
            jobs = [writer.together(service, name) for name in ("a", "b", "lh_c", *"defgh")]
            return await asyncio.gather(*jobs, return_exceptions=True)

    answers = asyncio.run(run())
    assert isinstance(answers.pop(2), Refusal)
    assert (answers, sizes, count(cluster, "players")) == ([*"abdefgh"], [8, 4, 2, 2, 1, 1, 4], 7)


def test_a_job_that_is_refused_at_the_door_leaves_no_queue_to_wait_for(node):
    def refuse(*_):
        raise Unavailable("Stuck")

    async def run():
        async with writing(node) as writer:
            with patch.object(Threads, "require_progress", refuse), pytest.raises(Unavailable):
                writer.run(lambda _: None)
            await writer.flush()

    asyncio.run(run())


def test_the_feed_has_no_gap_when_the_write_that_began_first_commits_last(cluster, node):
    def happen(work, player):
        feed.record(work, [("player.deleted", PlayerData(player))])

    def numbered():
        node.write(feed.number)
        events = node.hall.read(lambda work: stored_feed.after(work.db, 0, 10))
        return [(event.number, json.loads(event.data)["player"]) for event in events]

    other = cluster.start()
    with Held(other.lease, call(happen, "slow")).open():
        node.write(happen, "quick")
        assert numbered() == [(1, "quick")]
    assert numbered() == [(1, "quick"), (2, "slow")]


def test_two_nodes_number_each_event_once(cluster, node, races):
    for made, race in enumerate(races, 1):
        node.write(feed.record, [("player.deleted", PlayerData("ann"))])
        race(feed.number, feed.number)
        assert cluster.sql("SELECT count(DISTINCT id), max(number) FROM events") == [(made, made)]


def test_a_write_waits_for_nobody_whom_it_only_shows_and_for_no_lapsed_attempt(cluster, node):
    other, (ann, bob, cat) = cluster.start(), (player.id for player in guests(node, 3))
    node.write(friends.add, ann, bob)
    with cluster.database.write() as db:
        db.exec_driver_sql("INSERT INTO attempts VALUES ('lapsed', 1, 0)")

    def signing_in(work):
        attempts.count(work, "here")
        tokens.issue(work, bob)

    with Held(other.lease, signing_in).open():
        node.lease.write(call(friends.add, ann, cat), patience="brief")
        node.lease.write(call(attempts.count, "there"), patience="brief")
